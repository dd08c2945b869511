import Synchronization

/// A subscription that counts its subscriber's unmet demand until it closes. Its whole state is one atomic word, so
/// any thread may use it without a lock.
@usableFromInline
class CountingSubscription: SubscriptionObject {
    private let name: StaticString
    private let emptyRequest: EmptyRequest

    /// The raw value of the unmet demand, or ``closed``.
    @usableFromInline final let unmet: Atomic<UInt> = Atomic(0)
    @inlinable static var closed: UInt { .max }

    @usableFromInline
    init(_ name: StaticString, emptyRequest: EmptyRequest) {
        self.name = name
        self.emptyRequest = emptyRequest
    }

    @usableFromInline override var description: String { name.description }

    @inlinable final var isOpen: Bool { unmet.load(ordering: .acquiring) != CountingSubscription.closed }

    /// The unmet demand, which is none once it has closed.
    @inlinable final var demand: Subscribers.Demand {
        let rawValue = unmet.load(ordering: .acquiring)
        return rawValue == CountingSubscription.closed ? .none : Subscribers.Demand(rawValue: rawValue)
    }

    /// Uses up one unit of demand, if there is any.
    @inlinable
    final func takeDemand() -> Bool {
        demand == .unlimited || changeDemand { $0 == .none ? nil : $0 - 1 }
    }

    /// Counts demand without telling anyone.
    @inlinable
    final func add(_ extra: Subscribers.Demand) {
        if extra != .none { _ = changeDemand { $0 + extra } }
    }

    @inlinable
    final func changeDemand(_ change: (Subscribers.Demand) -> Subscribers.Demand?) -> Bool {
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

    final func validate(_ request: Subscribers.Demand) {
        emptyRequest.check(request, to: name)
    }

    /// Returns `true` the first time only.
    final func markClosed() -> Bool {
        unmet.exchange(CountingSubscription.closed, ordering: .acquiringAndReleasing) != CountingSubscription.closed
    }
}
