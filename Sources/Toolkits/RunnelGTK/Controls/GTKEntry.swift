#if GTK
/// A handle to a `GtkEntry`, `GtkSearchEntry`, `GtkPasswordEntry` or any other `GtkEditable`.
public final class GTKEntry: GTKWidget {
    override class var requiredType: GType { gtk_editable_get_type() }

    /// The text. It changes with every keystroke, in a search entry too. Typing over selected text is two edits in GTK,
    /// so a model gets the deletion and then the insertion.
    public var text: ControlProperty<String> { property("text") }

    /// Publishes when the user presses Return. An editable that does not report the key publishes nothing.
    public var returns: AnyPublisher<Void, Never> {
        // A spin button and an editable label leave the signal to the text widget inside them.
        var editable: OpaquePointer? = pointer()
        while let candidate = editable {
            let hasSignal = g_signal_lookup("activate", runnel_type_of(UnsafeMutableRawPointer(candidate))) != 0
            if hasSignal { return GTKObject(candidate).signal("activate") }
            editable = gtk_editable_get_delegate(candidate)
        }
        return lifetime.ending.receiveOnMainActor()
    }
}
#endif
