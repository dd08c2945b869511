#if GTK
/// A handle to a `GtkEntry`, `GtkSearchEntry`, `GtkPasswordEntry` or any other `GtkEditable`.
public final class GTKEntry: GTKWidget {
    override class var requiredType: GType { gtk_editable_get_type() }

    /// The text. It changes with every keystroke, in a search entry too.
    public var text: ControlProperty<String> { property("text") }

    /// Publishes when the user presses Return.
    public var returns: AnyPublisher<Void, Never> { signal("activate") }
}
#endif
