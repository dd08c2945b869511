/// A subscriber whose concrete type is hidden, or one made from closures.
@frozen
public struct AnySubscriber<Input, Failure: Error>: Subscriber, CustomStringConvertible {
    @usableFromInline let box: SubscriberBox<Input, Failure>

    init(box: SubscriberBox<Input, Failure>) {
        self.box = box
    }

    /// Wraps `subscriber`, whose identifier and description it keeps.
    @inlinable
    public init<S: Subscriber>(_ subscriber: S) where S.Input == Input, S.Failure == Failure {
        // The size rules out most, which spares unspecialised code the look-up of this type.
        if MemoryLayout<S>.size == MemoryLayout<AnyObject>.size, let erased = exactCast(subscriber, to: Self.self) {
            box = erased.box
        } else {
            box = ConcreteSubscriberBox(subscriber)
        }
    }

    /// Creates a subscriber that sends what it receives to `subject`, which it holds weakly.
    public init<S: Subject>(_ subject: S) where S.Output == Input, S.Failure == Failure {
        self.init(SubjectFeeder(subject))
    }

    /// Creates a subscriber from closures. It requests nothing unless they do.
    @inlinable
    public init(
        receiveSubscription: ((any Subscription) -> Void)? = nil,
        receiveValue: ((Input) -> Subscribers.Demand)? = nil,
        receiveCompletion: ((Subscribers.Completion<Failure>) -> Void)? = nil
    ) {
        self.init(ClosureSubscriber(receiveSubscription, receiveValue, receiveCompletion))
    }

    /// The wrapped subscriber's identifier.
    public var combineIdentifier: CombineIdentifier { box.base.combineIdentifier }

    /// The wrapped subscriber's description, or else the name of its type.
    public var description: String {
        let base = box.base
        return (base as? any CustomStringConvertible)?.description ?? "\(type(of: base))"
    }

    /// Passes the subscription on.
    @inlinable
    public func receive(subscription: any Subscription) {
        box.receive(subscription: subscription)
    }

    /// Passes the value on.
    @inlinable
    public func receive(_ value: Input) -> Subscribers.Demand {
        box.receive(value)
    }

    /// Passes the completion on.
    @inlinable
    public func receive(completion: Subscribers.Completion<Failure>) {
        box.receive(completion: completion)
    }
}

extension AnySubscriber: CustomPlaygroundDisplayConvertible {
    /// The same as ``description``.
    public var playgroundDescription: Any { description }
}

@usableFromInline
struct ClosureSubscriber<Input, Failure: Error>: Subscriber, CustomStringConvertible {
    @usableFromInline let combineIdentifier: CombineIdentifier = CombineIdentifier()
    @usableFromInline let onSubscription: ((any Subscription) -> Void)?
    @usableFromInline let onValue: ((Input) -> Subscribers.Demand)?
    @usableFromInline let onCompletion: ((Subscribers.Completion<Failure>) -> Void)?

    @inlinable
    init(
        _ onSubscription: ((any Subscription) -> Void)?, _ onValue: ((Input) -> Subscribers.Demand)?,
        _ onCompletion: ((Subscribers.Completion<Failure>) -> Void)?
    ) {
        (self.onSubscription, self.onValue, self.onCompletion) = (onSubscription, onValue, onCompletion)
    }

    @inlinable var description: String { "Anonymous AnySubscriber" }

    @inlinable func receive(subscription: any Subscription) { onSubscription?(subscription) }
    @inlinable func receive(_ input: Input) -> Subscribers.Demand { onValue?(input) ?? .none }
    @inlinable func receive(completion: Subscribers.Completion<Failure>) { onCompletion?(completion) }
}
