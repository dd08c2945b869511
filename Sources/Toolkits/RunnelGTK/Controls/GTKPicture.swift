#if GTK
/// A handle to a `GtkPicture`.
public final class GTKPicture: GTKWidget {
    override class var requiredType: GType { gtk_picture_get_type() }

    /// Shows an image, or nothing.
    public var texture: Binder<GTKTexture?, Never> {
        binder { picture, texture in gtk_picture_set_paintable(OpaquePointer(picture), texture?.pointer) }
    }

    /// Shows the image of the latest source, such as a URL or the item in a recycled row.
    ///
    /// A new source puts up the placeholder at once and cancels the load before it, so the picture never shows the image
    /// of an earlier source. If `load` throws or returns `nil`, the placeholder stays.
    ///
    /// - Parameters:
    ///   - sources: What to show. A repeat of the current source is ignored.
    ///   - placeholder: What to show while there is no image.
    ///   - load: Fetches and decodes an image, off the main actor.
    public func bind<Source: Equatable & Sendable>(
        to sources: some Publisher<Source, Never>,
        placeholder: GTKTexture? = nil,
        load: @escaping @Sendable (Source) async throws -> GTKTexture?
    ) -> AnyCancellable {
        sources.receiveOnMainActor()
            .removeDuplicates()
            .loadLatest { try await load($0) }
            .map { if case .loaded(let texture?) = $0 { texture } else { placeholder } }
            .bind(to: texture)
    }
}
#endif
