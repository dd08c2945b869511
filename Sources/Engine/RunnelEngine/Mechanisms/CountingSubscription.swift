import Synchronization

/// A subscription that counts its subscriber's unmet demand, without a lock, until it closes.
@usableFromInline
class CountingSubscription: SubscriptionObject {
    /// What `request(.none)` does. Combine differs from one operator to the next.
    @usableFromInline
    enum EmptyRequest {
        case traps, allowed
    }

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
    final func take() -> Bool {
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
        if request == .none && emptyRequest == .traps { trapOnEmptyRequest(to: name) }
    }

    /// Returns `true` the first time only.
    final func markClosed() -> Bool {
        unmet.exchange(CountingSubscription.closed, ordering: .acquiringAndReleasing) != CountingSubscription.closed
    }
}

func trapOnEmptyRequest(to name: StaticString) -> Never {
    fatalError("\(name) was asked for no values. A request must be for at least one.")
}
