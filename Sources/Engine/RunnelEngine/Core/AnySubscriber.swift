/// A subscriber whose concrete type is hidden, or one made from closures.
@frozen
public struct AnySubscriber<Input, Failure: Error>: Subscriber, CustomStringConvertible {
    @usableFromInline let box: SubscriberBox<Input, Failure>

    /// Wraps `subscriber`, whose identifier and description it keeps.
    @inlinable
    public init<S: Subscriber>(_ subscriber: S) where S.Input == Input, S.Failure == Failure {
        box = S.self == Self.self ? unsafeBitCast(subscriber, to: Self.self).box : ConcreteSubscriberBox(subscriber)
    }

    /// Creates a subscriber that sends what it receives to `subject`, which it holds weakly.
    public init<S: Subject>(_ subject: S) where S.Output == Input, S.Failure == Failure {
        self.init(SubjectFeeder(subject))
    }

    /// Creates a subscriber from closures. It requests nothing unless they do.
    public init(
        receiveSubscription: ((any Subscription) -> Void)? = nil,
        receiveValue: ((Input) -> Subscribers.Demand)? = nil,
        receiveCompletion: ((Subscribers.Completion<Failure>) -> Void)? = nil
    ) {
        self.init(
            ClosureSubscriber(
                onSubscription: receiveSubscription, onValue: receiveValue, onCompletion: receiveCompletion))
    }

    /// The wrapped subscriber's identifier.
    public var combineIdentifier: CombineIdentifier { box.unwrap(box).combineIdentifier }

    /// The wrapped subscriber's description, or else the name of its type.
    public var description: String {
        let base = box.unwrap(box)
        return (base as? any CustomStringConvertible)?.description ?? "\(type(of: base))"
    }

    /// Passes the subscription on.
    @inlinable
    public func receive(subscription: any Subscription) {
        box.onSubscription(box, subscription)
    }

    /// Passes the value on.
    @inlinable
    public func receive(_ value: Input) -> Subscribers.Demand {
        box.onValue(box, value)
    }

    /// Passes the completion on.
    @inlinable
    public func receive(completion: Subscribers.Completion<Failure>) {
        box.onCompletion(box, completion)
    }
}

extension AnySubscriber: CustomPlaygroundDisplayConvertible {
    /// The same as ``description``.
    public var playgroundDescription: Any { description }
}

/// A method table written by hand. The compiler does not specialise the virtual methods of a generic class, but it
/// does specialise closures, and these capture nothing, so the box is the only allocation.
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

private struct ClosureSubscriber<Input, Failure: Error>: Subscriber, CustomStringConvertible {
    let combineIdentifier: CombineIdentifier = CombineIdentifier()
    let onSubscription: ((any Subscription) -> Void)?
    let onValue: ((Input) -> Subscribers.Demand)?
    let onCompletion: ((Subscribers.Completion<Failure>) -> Void)?

    var description: String { "Anonymous AnySubscriber" }

    func receive(subscription: any Subscription) { onSubscription?(subscription) }
    func receive(_ input: Input) -> Subscribers.Demand { onValue?(input) ?? .none }
    func receive(completion: Subscribers.Completion<Failure>) { onCompletion?(completion) }
}
