#if GTK
/// A handle to a `GtkButton`.
public final class GTKButton: GTKWidget {
    override class var requiredType: GType { gtk_button_get_type() }

    /// Publishes when the button is pressed, by pointer or keyboard.
    public var clicks: AnyPublisher<Void, Never> { signal("clicked") }

    /// Shows text as it is, never as a mnemonic.
    public var title: Binder<String, Never> {
        binder { _, title in
            self.set("use-underline", to: false)
            self.set("label", to: title)
        }
    }

    /// Executes `command` on each click, and is enabled only while the command is. The command is held weakly.
    public func bind<Output>(to command: Command<Void, Output>) -> AnyCancellable {
        clicks.bind(to: command, enabling: isEnabled)
    }
}
#endif
