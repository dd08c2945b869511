#if canImport(UIKit)
import UIKit

extension ViewBindings where Base: UIControl {
    /// Publishes each time the control sends one of `events`, on the main actor, and finishes when it is freed.
    public func events(_ events: UIControl.Event) -> AnyPublisher<Void, Never> {
        let control: UIControl = base
        return QueuedPublisher<Void, Never>.onMainActor { [weak control] subscription in
            let action = UIAction.sending(to: subscription)
            // Holding the action itself would keep it past the control's end.
            let identifier = action.identifier
            control?.addAction(action, for: events)
            subscription.cancelWhenClosed(
                AnyCancellable.onMainActor { [weak control] in
                    control?.removeAction(identifiedBy: identifier, for: events)
                }
            )
        }
        .eraseToAnyPublisher()
    }

    /// Lets the control take input, or greys it out.
    public var isEnabled: Binder<Bool, Never> { Binder(base) { control, isEnabled in control.isEnabled = isEnabled } }
}

extension UIAction {
    /// Makes an action that sends to `subscription`, and finishes it when the action is freed.
    fileprivate static func sending(to subscription: QueuedSubscription<Void, Never>) -> UIAction {
        let finishing = AnyCancellable { @Sendable in subscription.send(completion: .finished) }
        return UIAction { _ in withExtendedLifetime(finishing) { subscription.send(()) } }
    }
}
#endif
