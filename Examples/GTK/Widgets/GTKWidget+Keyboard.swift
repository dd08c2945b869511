#if GTK
import Foundation
import RunnelGTK

extension GTKWidget {
    /// Publishes when `keys`, such as `<Control>f`, are pressed anywhere in the window while the widget is showing.
    func shortcut(_ keys: String) -> AnyPublisher<Void, Never> {
        typealias Presses = PassthroughSubject<Void, Never>
        let presses = Presses()
        let action = gtk_callback_action_new(
            { _, _, presses in
                Unmanaged<Presses>.fromOpaque(presses!).takeUnretainedValue().send()
                return 1
            },
            Unmanaged.passRetained(presses).toOpaque(),
            { Unmanaged<Presses>.fromOpaque($0!).release() })
        let controller = gtk_shortcut_controller_new()
        gtk_shortcut_controller_set_scope(controller, GTK_SHORTCUT_SCOPE_GLOBAL)
        gtk_shortcut_controller_add_shortcut(
            controller, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action))
        gtk_widget_add_controller(widget, controller)
        return presses.eraseToAnyPublisher()
    }

    func onShortcut(_ keys: String, action: @escaping @MainActor () -> Void) -> Self {
        shortcut(keys).sink { action() }.store(in: bag)
        return self
    }

    /// Takes the keyboard focus each time the widget comes on screen, so that typing needs no click first.
    func focusedWhenShown() -> Self {
        // On the next turn, because a stack or a window moves the focus itself after showing its content.
        binding(
            signal("map").receive(on: DispatchQueue.main), to: binder { _, _ in gtk_widget_grab_focus(self.widget) })
    }
}
#endif
