import Synchronization

/// One subscriber of a ``Broadcaster``.
///
/// It hears from senders, and from its own requests when it has fallen behind; its gate keeps the two apart. Once its
/// demand is unlimited it cannot fall behind again, so it *flows*: senders call the subscriber directly.
@usableFromInline
final class Listener<Output, Failure: Error> {
    @usableFromInline typealias Source = Broadcaster<Output, Failure>

    @usableFromInline let subscriber: AnySubscriber<Output, Failure>
    @usableFromInline let link: Link
    @usableFromInline let broadcaster: Source
    @usableFromInline let owner: AnyObject?
    @usableFromInline let suppliers: Suppliers?
    @usableFromInline let gate: Gate = Gate()

    /// Sends with a higher number than this skip the gate and the counting.
    @usableFromInline let flowsAfter: Atomic<Int64> = Atomic(.max)
    /// Whether the subscriber is known to have its subscription.
    @usableFromInline let isIntroduced: Atomic<Bool> = Atomic(false)

    @usableFromInline @exclusivity(unchecked) var place: Roster.Place?

    // Guarded by the gate.
    /// Sends up to this number began before the subscriber came, or reached it by catching up.
    @usableFromInline @exclusivity(unchecked) var caughtUpTo: Int64 = 0
    @usableFromInline @exclusivity(unchecked) var newestDelivered: Int64 = -1

    @inlinable
    init(
        _ subscriber: AnySubscriber<Output, Failure>,
        link: Link,
        broadcaster: Source,
        owner: AnyObject?,
        suppliers: Suppliers?
    ) {
        self.subscriber = subscriber
        self.link = link
        self.broadcaster = broadcaster
        self.owner = owner
        self.suppliers = suppliers
    }

    @inlinable
    func requested(_ demand: Subscribers.Demand) {
        if broadcaster.manner == .ignoringDemand { link.add(.unlimited) }
        catchUp()
        suppliers?.open()
    }

    @inlinable
    func leave() {
        flowsAfter.store(.max, ordering: .relaxed)
        if let place { broadcaster.remove(at: place) }
    }

    /// Delivers a value that is being sent, if there is demand for it.
    @inlinable @inline(never)
    func offer(_ sent: Source.Numbered) {
        guard link.demand != .none else { return }
        gate.pass {
            if sent.number > caughtUpTo, link.take() { deliver(sent) }
        } errand: {
            catchUp()
        }
    }

    /// Delivers the completion or the kept value, if the subscriber has missed it.
    @inlinable
    func catchUp() {
        gate.whenFree {
            guard flowsAfter.load(ordering: .relaxed) == .max else { return }
            let (ending, kept) = broadcaster.lock.withLock {
                isIntroduced.store(true, ordering: .relaxed)
                // Inside a `@Published` callback, the property's own thread still sees the old value.
                let isBeforeStore = broadcaster.stored != nil && broadcaster.gate.isOwnedByCurrentThread
                return (broadcaster.completion, isBeforeStore ? broadcaster.stored : broadcaster.latest)
            }
            if let ending { return complete(ending) }
            if let kept, kept.number > newestDelivered, link.take() {
                caughtUpTo = max(caughtUpTo, kept.number)
                deliver(kept)
            }
            if link.demand == .unlimited && broadcaster.manner != .single {
                flowsAfter.store(caughtUpTo, ordering: .releasing)
            }
        }
    }

    @inlinable
    func deliver(_ sent: Source.Numbered) {
        newestDelivered = max(newestDelivered, sent.number)
        let extra = subscriber.receive(sent.value)
        if broadcaster.manner == .single {
            complete(.finished)
        } else if extra != .none {
            link.add(extra)
            catchUp()
        }
    }

    @inlinable
    func complete(_ completion: Source.Completion) {
        guard link.close() else { return }
        gate.pass {
            subscriber.receive(completion: completion)
        } errand: {
        }
    }
}
