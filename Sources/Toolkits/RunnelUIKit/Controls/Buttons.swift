#if canImport(UIKit)
import UIKit

extension ViewBindings where Base: UIButton {
    /// Publishes when the button is pressed, by touch, pointer or keyboard.
    public var taps: AnyPublisher<Void, Never> { events(.primaryActionTriggered) }

    /// Sets the title of the normal state.
    public var title: Binder<String, Never> { Binder(base) { button, title in button.setTitle(title, for: .normal) } }

    /// Executes `command` on each tap, and is enabled only while the command is. The command is held weakly.
    public func bind<Output>(to command: Command<Void, Output>) -> AnyCancellable {
        taps.bind(to: command, enabling: isEnabled)
    }
}
#endif
