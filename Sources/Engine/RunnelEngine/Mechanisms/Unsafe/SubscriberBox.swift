/// What an `AnySubscriber` holds. It is abstract, and every one is a ``ConcreteSubscriberBox``.
///
/// The compiler does not specialise the virtual methods of a generic class. So in a release build, events go through
/// closures, which it does specialise. They capture nothing, so the box is the only allocation. Their casts are sound
/// because each is only ever passed the box that holds it. A debug build specialises neither, and methods cost less.
@usableFromInline
class SubscriberBox<Input, Failure: Error> {
    @usableFromInline typealias Completion = Subscribers.Completion<Failure>

    var base: any Subscriber { fatalError("Only a ConcreteSubscriberBox holds a subscriber.") }

    @usableFromInline func receive(subscription: any Subscription) {}

    #if DEBUG
    @usableFromInline func receive(_ value: Input) -> Subscribers.Demand { .none }
    @usableFromInline func receive(completion: Completion) {}
    #else
    @usableFromInline final let onValue: (SubscriberBox, Input) -> Subscribers.Demand
    @usableFromInline final let onCompletion: (SubscriberBox, Completion) -> Void

    @inlinable
    init(
        onValue: @escaping (SubscriberBox, Input) -> Subscribers.Demand,
        onCompletion: @escaping (SubscriberBox, Completion) -> Void
    ) {
        self.onValue = onValue
        self.onCompletion = onCompletion
    }

    @inlinable @inline(__always) final func receive(_ value: Input) -> Subscribers.Demand { onValue(self, value) }
    @inlinable @inline(__always) final func receive(completion: Completion) { onCompletion(self, completion) }
    #endif
}

@usableFromInline
final class ConcreteSubscriberBox<Base: Subscriber>: SubscriberBox<Base.Input, Base.Failure> {
    @usableFromInline let subscriber: Base

    override var base: any Subscriber { subscriber }

    @usableFromInline
    override func receive(subscription: any Subscription) { subscriber.receive(subscription: subscription) }

    #if DEBUG
    @usableFromInline init(_ subscriber: Base) { self.subscriber = subscriber }

    @usableFromInline override func receive(_ value: Base.Input) -> Subscribers.Demand { subscriber.receive(value) }
    @usableFromInline override func receive(completion: Completion) { subscriber.receive(completion: completion) }
    #else
    @inlinable
    init(_ subscriber: Base) {
        self.subscriber = subscriber
        super.init(
            onValue: { knownCast($0, to: ConcreteSubscriberBox.self).subscriber.receive($1) },
            onCompletion: { knownCast($0, to: ConcreteSubscriberBox.self).subscriber.receive(completion: $1) })
    }
    #endif
}

// The casts are sound because only a broadcaster adds to its list, and only boxes of its own types.
extension Broadcaster {
    /// The caller is inside the gate.
    @inlinable @inline(__always)
    final func forEachSubscriber(_ visit: (BroadcastSubscription, Recipient) -> Void) {
        forEachNode { visit($0, knownCast($1, to: Recipient.self)) }
    }

    /// A subscription closes before it is unlisted, so an open one still has its subscriber. The caller holds the lock,
    /// unless the subscription was never listed.
    final func subscriber(of subscription: BroadcastSubscription) -> Recipient? {
        guard subscription.isOpen, let node = subscription.nodePointer else { return nil }
        return knownCast(node.pointee.subscriber, to: Recipient.self)
    }
}

/// `object as! Target`, for a caller that knows. Each form is the one that costs nothing in its kind of build: the
/// bit cast would retain the object in a release build, and the downcast would look up the type in a debug build.
/// There `@_transparent` inlines only within a file, which is why its hot caller is in this one.
@usableFromInline @_transparent
func knownCast<Target: AnyObject>(_ object: AnyObject, to type: Target.Type) -> Target {
    #if DEBUG
    unsafeBitCast(object, to: type)
    #else
    unsafeDowncast(object, to: type)
    #endif
}
