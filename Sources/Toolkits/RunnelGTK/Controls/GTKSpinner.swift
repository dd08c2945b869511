#if GTK
/// A handle to a `GtkSpinner`.
public final class GTKSpinner: GTKWidget {
    override class var requiredType: GType { gtk_spinner_get_type() }

    /// Starts or stops the spinner. A stopped one draws nothing, and keeps its place.
    public var isSpinning: Binder<Bool, Never> { property("spinning").binder }
}
#endif
