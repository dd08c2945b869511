import Synchronization

/// The subscription of one of a ``Broadcaster``'s subscribers, held by that subscriber and by its node in the list.
///
/// It is *counted* at first: the subscriber hears from senders, and from its own requests when it has fallen behind,
/// and this subscription's gate keeps the two apart. Once its demand is unlimited it cannot fall behind again, and is
/// *direct*: senders just call it. Then it is closed. Any thread may request or cancel.
@usableFromInline
final class BroadcastSubscription: CountingSubscription {
    struct Membership {
        let list: SubscriberList
        let node: SubscriberList.Pointer
        let subscriber: AnyObject
    }

    private let lock: Lock = Lock()
    /// Set before the subscription is listed; from then on the lock guards it.
    var membership: Membership?

    /// Whether the subscriber is known to have its subscription.
    @usableFromInline let isHandedOver: Atomic<Bool> = Atomic(false)
    /// Sends with a higher number than this skip the gate and the counting.
    @usableFromInline let directAfter: Atomic<Int64> = Atomic(.max)

    @usableFromInline let gate: DeliveryGate = DeliveryGate()
    // Guarded by the gate, and plain values.
    /// Sends up to this number began before the subscriber came, or reached it by catching up.
    @usableFromInline @exclusivity(unchecked) var caughtUpTo: Int64 = 0
    @usableFromInline @exclusivity(unchecked) var newestDelivered: Int64 = -1

    @usableFromInline
    override init(_ name: StaticString, emptyRequest: EmptyRequest) {
        super.init(name, emptyRequest: emptyRequest)
    }

    @usableFromInline
    override func request(_ demand: Subscribers.Demand) {
        validate(demand)
        add(demand)
        guard let membership = lock.withLock({ membership }) else { return }
        membership.list.requested(membership.list, self, membership.subscriber)
    }

    @usableFromInline
    override func cancel() {
        close()
    }

    /// Gives up the node. Returns `true` the first time only.
    @usableFromInline @discardableResult
    func close() -> Bool {
        guard markClosed() else { return false }
        directAfter.store(.max, ordering: .relaxed)
        if let membership = lock.withLock({ membership.take() }) { membership.list.remove(at: membership.node) }
        return true
    }
}
