import Synchronization

/// The subscription of one of a ``Broadcaster``'s subscribers.
///
/// That subscriber hears from senders, and from its own requests when it has fallen behind; the listener's gate keeps
/// the two apart. Once its demand is unlimited it cannot fall behind again, so it *flows*: senders call it directly.
@usableFromInline
final class Listener: CountingSubscription {
    struct Membership {
        let roster: Roster
        let place: Roster.Place
        let subscriber: AnyObject
    }

    private let lock: Lock = Lock()
    /// Set before the listener is seated; from then on the lock guards it.
    @exclusivity(unchecked) var membership: Membership?

    /// Whether the subscriber is known to have its subscription.
    @usableFromInline let isIntroduced: Atomic<Bool> = Atomic(false)
    /// Sends with a higher number than this skip the gate and the counting.
    @usableFromInline let flowsAfter: Atomic<Int64> = Atomic(.max)

    @usableFromInline let gate: Gate = Gate()
    // Guarded by the gate.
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
        membership.roster.requested(membership.roster, self, membership.subscriber)
    }

    @usableFromInline
    override func cancel() {
        close()
    }

    /// Gives up the seat. Returns `true` the first time only.
    @usableFromInline @discardableResult
    func close() -> Bool {
        guard markClosed() else { return false }
        flowsAfter.store(.max, ordering: .relaxed)
        if let membership = lock.withLock({ membership.take() }) { membership.roster.remove(at: membership.place) }
        return true
    }
}
