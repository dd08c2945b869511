/// A subscription as a single reference, which is several times cheaper to store and copy than `any Subscription`.
///
/// The engine's own subscriptions are subclasses. This class itself does nothing, and is `Subscriptions.empty`.
@usableFromInline
class SubscriptionObject: Subscription, CustomStringConvertible {
    /// It has no state, so every thread can share it.
    nonisolated(unsafe) static let empty: SubscriptionObject = SubscriptionObject()

    @inlinable init() {}

    @usableFromInline var description: String { "Empty" }

    @usableFromInline func request(_ demand: Subscribers.Demand) {}
    @usableFromInline func cancel() {}
}

@usableFromInline
final class BoxedSubscription: SubscriptionObject {
    let base: any Subscription

    @usableFromInline
    init(_ base: any Subscription) {
        self.base = base
    }

    @usableFromInline override var description: String { "\(base)" }

    @usableFromInline override func request(_ demand: Subscribers.Demand) { base.request(demand) }
    @usableFromInline override func cancel() { base.cancel() }
}
