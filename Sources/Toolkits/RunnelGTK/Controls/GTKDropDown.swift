#if GTK
/// A handle to a `GtkDropDown` that offers a choice of values.
public final class GTKDropDown<Option: Equatable>: GTKWidget {
    private let options: [Option]

    override class var requiredType: GType { gtk_drop_down_get_type() }

    /// Fills the drop-down at `pointer` with `options`, of which there must be at least one.
    public init(_ pointer: UnsafeMutableRawPointer, options: [Option], title: (Option) -> String) {
        guard !options.isEmpty else { fatalError("A drop-down needs at least one option.") }
        self.options = options
        super.init(pointer)
        let titles = gtk_string_list_new(nil)
        for option in options { gtk_string_list_append(titles, title(option).withoutNulls) }
        gtk_drop_down_set_model(OpaquePointer(pointer), titles)
        g_object_unref(UnsafeMutableRawPointer(titles))
    }

    /// The chosen option. Writing a value that is not among the options leaves the choice as it is.
    public var selection: ControlProperty<Option> { property("selected", as: Int.self).choosing(from: options) }
}
#endif
