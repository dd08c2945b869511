import Synchronization

/// A subscription that counts its subscriber's unmet demand until it closes. Its whole state is one atomic word, so
/// any thread may use it without a lock.
@usableFromInline
class CountingSubscription: SubscriptionObject {
    /// The raw value of the unmet demand, or ``closed``.
    @usableFromInline final let unmet: Atomic<UInt> = Atomic(0)
    @inlinable static var closed: UInt { .max }

    @inlinable override init() {}

    @inlinable final var isOpen: Bool { unmet.load(ordering: .acquiring) != CountingSubscription.closed }

    /// The unmet demand, which is none once it has closed.
    @inlinable final var demand: Subscribers.Demand {
        let rawValue = unmet.load(ordering: .acquiring)
        return rawValue == CountingSubscription.closed ? .none : Subscribers.Demand(rawValue: rawValue)
    }

    /// Uses up one unit of demand, if there is any.
    @inlinable @inline(__always)
    final func takeDemand() -> Bool {
        demand == .unlimited ? true : takeLimitedDemand()
    }

    @usableFromInline
    final func takeLimitedDemand() -> Bool {
        changeDemand { $0 == .none ? nil : $0 - 1 }
    }

    /// Counts demand without telling anyone.
    @inlinable @inline(__always)
    final func add(_ extra: Subscribers.Demand) {
        if extra != .none, demand != .unlimited { addToLimitedDemand(extra) }
    }

    @usableFromInline
    final func addToLimitedDemand(_ extra: Subscribers.Demand) {
        _ = changeDemand { $0 + extra }
    }

    private func changeDemand(_ change: (Subscribers.Demand) -> Subscribers.Demand?) -> Bool {
        while true {
            let old = unmet.load(ordering: .acquiring)
            guard old != CountingSubscription.closed, let new = change(Subscribers.Demand(rawValue: old)) else {
                return false
            }
            if unmet.compareExchange(expected: old, desired: new.rawValue, ordering: .acquiringAndReleasing).exchanged {
                return true
            }
        }
    }

    /// The caller holds the lock under which it closes, and has seen it open.
    final func markUnlimited() {
        unmet.store(Subscribers.Demand.unlimited.rawValue, ordering: .releasing)
    }

    /// The caller holds a lock, which settles who closes it.
    final func markClosed() {
        unmet.store(CountingSubscription.closed, ordering: .releasing)
    }
}
