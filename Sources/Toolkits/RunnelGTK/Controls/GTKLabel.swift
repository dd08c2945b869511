#if GTK
/// A handle to a `GtkLabel`.
public final class GTKLabel: GTKWidget {
    override class var requiredType: GType { gtk_label_get_type() }

    /// Shows text as it is, never as markup or a mnemonic, whatever the label was set to before. `nil` is empty.
    public var text: Binder<String?, Never> {
        binder { label, text in gtk_label_set_text(OpaquePointer(label), text?.withoutNulls ?? "") }
    }
}
#endif
