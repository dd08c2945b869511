/// What an `AnySubscriber` holds: a method table written by hand. The compiler does not specialise the virtual methods
/// of a generic class, but it does specialise closures, and these capture nothing, so the box is the only allocation.
///
/// The downcasts are sound because only ``ConcreteSubscriberBox`` calls the initialiser, with its own type, and each
/// closure is only ever passed the box that holds it.
@usableFromInline
class SubscriberBox<Input, Failure: Error> {
    @usableFromInline final let onSubscription: (SubscriberBox, any Subscription) -> Void
    @usableFromInline final let onValue: (SubscriberBox, Input) -> Subscribers.Demand
    @usableFromInline final let onCompletion: (SubscriberBox, Subscribers.Completion<Failure>) -> Void
    @usableFromInline final let unwrap: (SubscriberBox) -> any Subscriber

    @inlinable
    init<S: Subscriber>(for type: S.Type) where S.Input == Input, S.Failure == Failure {
        typealias Concrete = ConcreteSubscriberBox<S>
        onSubscription = { unsafeDowncast($0, to: Concrete.self).subscriber.receive(subscription: $1) }
        onValue = { unsafeDowncast($0, to: Concrete.self).subscriber.receive($1) }
        onCompletion = { unsafeDowncast($0, to: Concrete.self).subscriber.receive(completion: $1) }
        unwrap = { unsafeDowncast($0, to: Concrete.self).subscriber }
    }
}

@usableFromInline
final class ConcreteSubscriberBox<Base: Subscriber>: SubscriberBox<Base.Input, Base.Failure> {
    @usableFromInline let subscriber: Base

    @inlinable
    init(_ subscriber: Base) {
        self.subscriber = subscriber
        super.init(for: Base.self)
    }
}
