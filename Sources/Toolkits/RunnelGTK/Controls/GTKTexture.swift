#if GTK
import Foundation

/// A decoded image, for ``GTKPicture``. It can be made on any thread.
public final class GTKTexture: @unchecked Sendable {
    /// The data is not an image that can be shown.
    public struct ImageError: LocalizedError {
        /// The cause.
        public let errorDescription: String?
    }

    /// The most pixels that an image may have before it is scaled: a small file can claim gigabytes' worth.
    public static let maximumPixelCount: Int = 50_000_000

    /// The `GdkTexture`, which is immutable and lives at least as long as this object.
    public let pointer: OpaquePointer

    /// Takes over one reference to a `GdkTexture`.
    public init(consuming texture: OpaquePointer) {
        pointer = texture
    }

    /// Decodes a PNG, a JPEG or any other format that gdk-pixbuf knows.
    ///
    /// - Parameters:
    ///   - data: The bytes of an image file.
    ///   - maximumSide: A larger image is scaled down to this many pixels, and keeps its proportions.
    public convenience init(data: Data, maximumSide: Int = .max) throws(ImageError) {
        let loader = gdk_pixbuf_loader_new()
        defer { g_object_unref(loader) }

        var sizing = Sizing(maximumSide: max(maximumSide, 1))
        let isDecoded = withUnsafeMutablePointer(to: &sizing) { sizing in
            g_signal_connect_data(
                loader, "size-prepared", unsafeBitCast(Sizing.callback, to: GCallback.self), sizing, nil,
                GConnectFlags(rawValue: 0))
            let isWritten = data.withUnsafeBytes { bytes in
                !bytes.isEmpty && gdk_pixbuf_loader_write(loader, bytes.baseAddress, gsize(bytes.count), nil) != 0
            }
            return gdk_pixbuf_loader_close(loader, nil) != 0 && isWritten
        }

        guard !sizing.isTooLarge else {
            throw ImageError(errorDescription: "The image has more than \(Self.maximumPixelCount) pixels.")
        }
        guard isDecoded, let pixbuf = gdk_pixbuf_loader_get_pixbuf(loader) else {
            throw ImageError(errorDescription: "The data is not an image in a known format, or is damaged.")
        }
        self.init(consuming: gdk_texture_new_for_pixbuf(pixbuf))
    }

    deinit { g_object_unref(UnsafeMutableRawPointer(pointer)) }
}

/// Chooses the size to decode at, once the loader has read the image's header.
private struct Sizing {
    typealias Callback = @convention(c) (UnsafeMutablePointer<GdkPixbufLoader>, Int32, Int32, gpointer) -> Void

    let maximumSide: Int
    var isTooLarge: Bool = false

    static let callback: Callback = { loader, width, height, sizing in
        let (width, height) = sizing.assumingMemoryBound(to: Sizing.self).pointee.fit(Int(width), Int(height))
        gdk_pixbuf_loader_set_size(loader, Int32(width), Int32(height))
    }

    private mutating func fit(_ width: Int, _ height: Int) -> (Int, Int) {
        isTooLarge = width * height > GTKTexture.maximumPixelCount
        // A size of zero stops the loader before it allocates.
        if isTooLarge { return (0, 0) }
        let side = max(width, height)
        if side <= maximumSide { return (width, height) }
        return (max(width * maximumSide / side, 1), max(height * maximumSide / side, 1))
    }
}
#endif
