#if canImport(UIKit)
import UIKit

extension ViewBindings where Base: UIControl {
    /// Publishes each time the control sends one of `events`, on the main actor, and finishes when it is freed.
    public func events(_ events: UIControl.Event) -> AnyPublisher<Void, Never> {
        let control: UIControl = base
        return AnyPublisher(connectingOnMainActor: { [weak control] subject in
            let action = UIAction.sending(to: subject)
            // Holding the action itself would keep it past the control's end.
            let identifier = action.identifier
            control?.addAction(action, for: events)
            return AnyCancellable { [weak control] in control?.removeAction(identifiedBy: identifier, for: events) }
        })
    }

    /// Lets the control take input, or greys it out.
    public var isEnabled: Binder<Bool, Never> { Binder(base) { control, isEnabled in control.isEnabled = isEnabled } }
}

extension UIAction {
    /// Makes an action that sends to `subject`, and finishes it when the action is freed.
    fileprivate static func sending(to subject: PassthroughSubject<Void, Never>) -> UIAction {
        let finishing = AnyCancellable.onMainActor { subject.send(completion: .finished) }
        return UIAction { _ in withExtendedLifetime(finishing) { subject.send() } }
    }
}
#endif
