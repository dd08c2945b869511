import Synchronization

/// The subscription of one of a ``Broadcaster``'s subscribers, held by that subscriber and by the list.
///
/// It is *counted* at first: the subscriber hears from senders, and from its own requests when it has fallen behind,
/// and this subscription's gate keeps the two apart. Once its demand is unlimited it cannot fall behind again, and is
/// *direct*: senders just call it. Then it is closed. Any thread may request or cancel.
@usableFromInline
final class BroadcastSubscription: CountingSubscription {
    // Its place in the list, which alone may touch these.
    @exclusivity(unchecked) var node: SubscriberList.Node?
    @exclusivity(unchecked) var nodePointer: SubscriberList.Pointer?

    /// Guarded by the lock, and `nil` once it has closed.
    @exclusivity(unchecked) private var list: SubscriberList?

    /// Sends with a higher number than this skip the gate and the counting.
    @usableFromInline let directAfter: Atomic<Int64> = Atomic(.max)

    let gate: DeliveryGate = DeliveryGate()
    // Guarded by the gate, and plain values.
    /// Sends up to this number began before the subscriber came, or reached it by catching up.
    @exclusivity(unchecked) var caughtUpTo: Int64 = 0
    @exclusivity(unchecked) var newestDelivered: Int64 = -1

    /// Whether the subscriber is known to have its subscription.
    @usableFromInline let isHandedOver: Atomic<Bool> = Atomic(false)
    let kind: BroadcastKind
    private let lock: Lock = Lock()

    init(_ kind: BroadcastKind, in list: SubscriberList) {
        self.kind = kind
        self.list = list
    }

    @usableFromInline override var description: String { kind.name.description }

    @usableFromInline
    override func request(_ demand: Subscribers.Demand) {
        if demand == .none { kind.emptyRequest.check(for: kind.name) }
        let demand = if case .objectWillChange = kind { Subscribers.Demand.unlimited } else { demand }
        lock.lock()
        guard let list else { return lock.unlock() }
        if demand == .unlimited { markUnlimited() } else { add(demand) }
        lock.unlock()
        list.serve(self)
    }

    @usableFromInline
    override func cancel() {
        close()
    }

    /// Leaves the list. Returns `true` the first time only.
    @discardableResult
    func close() -> Bool {
        lock.lock()
        markClosed()
        let list = list.take()
        lock.unlock()
        guard let list else { return false }
        directAfter.store(.max, ordering: .relaxed)
        list.remove(self)
        return true
    }
}
