import Synchronization

/// The subscription that a source or an operator hands to its subscriber.
///
/// It counts that subscriber's demand, and holds the subscriptions to any upstreams. Closing it cancels those and
/// drops the handlers, so a subscriber that keeps a closed link keeps nothing else alive.
@usableFromInline
final class Link: Subscription, CustomStringConvertible {
    /// What `request(.none)` does. Combine differs from one operator to the next.
    @usableFromInline
    enum EmptyRequest {
        case traps, allowed
    }

    private let name: StaticString
    private let emptyRequest: EmptyRequest
    private let wasHandedOver: Atomic<Bool> = Atomic(false)

    /// The raw value of the unmet demand, or ``closed``.
    @usableFromInline let unmet: Atomic<UInt> = Atomic(0)
    @inlinable static var closed: UInt { .max }

    let lock: Lock = Lock()
    @exclusivity(unchecked) var inlets: InletTable = InletTable()

    // Set these before the link is handed over; from then on the lock guards them.
    /// Hears each request after it has been counted, and `.none` from ``nudge()``.
    @usableFromInline @exclusivity(unchecked) var onRequest: ((Subscribers.Demand) -> Void)?
    @usableFromInline @exclusivity(unchecked) var onClose: (() -> Void)?
    /// Replaces the name while the link is open.
    @usableFromInline @exclusivity(unchecked) var describe: (() -> String)?

    @usableFromInline
    init(_ name: StaticString, emptyRequest: EmptyRequest) {
        self.name = name
        self.emptyRequest = emptyRequest
    }

    @usableFromInline var description: String { lock.withLock { describe }?() ?? name.description }

    @usableFromInline var isHandedOver: Bool { wasHandedOver.load(ordering: .relaxed) }

    /// Returns `true` the first time only.
    @usableFromInline
    func claimHandOver() -> Bool {
        !isHandedOver && !wasHandedOver.exchange(true, ordering: .relaxed)
    }

    /// How many inlets are running.
    @usableFromInline var inletCount: Int { lock.withLock { inlets.count } }

    // MARK: Demand

    @inlinable var isOpen: Bool { unmet.load(ordering: .acquiring) != Link.closed }

    /// The unmet demand, which is none once the link has closed.
    @inlinable var demand: Subscribers.Demand {
        let rawValue = unmet.load(ordering: .acquiring)
        return rawValue == Link.closed ? .none : Subscribers.Demand(rawValue: rawValue)
    }

    /// Uses up one unit of demand, if there is any.
    @inlinable
    func take() -> Bool {
        demand == .unlimited || changeDemand { $0 == .none ? nil : $0 - 1 }
    }

    /// Counts demand without telling anyone.
    @inlinable
    func add(_ extra: Subscribers.Demand) {
        if extra != .none { _ = changeDemand { $0 + extra } }
    }

    @inlinable
    func changeDemand(_ change: (Subscribers.Demand) -> Subscribers.Demand?) -> Bool {
        while true {
            let old = unmet.load(ordering: .acquiring)
            guard old != Link.closed, let new = change(Subscribers.Demand(rawValue: old)) else { return false }
            if unmet.compareExchange(expected: old, desired: new.rawValue, ordering: .acquiringAndReleasing).exchanged {
                return true
            }
        }
    }

    @usableFromInline
    func request(_ demand: Subscribers.Demand) {
        if demand == .none && emptyRequest == .traps { trapOnEmptyRequest(to: name) }
        grant(demand, skipping: nil)
    }

    /// Counts `demand` and passes it to every follower but `sender`, which gets it as a return value instead.
    @usableFromInline
    func grant(_ demand: Subscribers.Demand, skipping sender: Inlet.Key?) {
        // Counting under the lock means that a follower that attaches now is asked exactly once.
        let (followers, handler) = lock.withLock {
            add(demand)
            return (inlets.hasFollowers ? inlets.subscriptions(as: .follower, except: sender) : [], onRequest)
        }
        for follower in followers { follower.request(demand) }
        handler?(demand)
    }

    /// Runs the request handler again, for a request that found the gate taken.
    @usableFromInline
    func nudge() {
        lock.withLock { onRequest }?(.none)
    }

    // MARK: Ending

    @usableFromInline
    func cancel() {
        close()
    }

    /// Cancels the upstreams that are still running. Returns `true` the first time only.
    @usableFromInline @discardableResult
    func close() -> Bool {
        guard unmet.exchange(Link.closed, ordering: .acquiringAndReleasing) != Link.closed else { return false }
        let held = lock.withLock {
            (
                inlets: exchange(&inlets, with: InletTable()), onClose: onClose.take(),
                others: (onRequest.take(), describe.take())
            )
        }
        held.onClose?()
        held.inlets.cancelAll()
        letGo(held)
        return true
    }
}

func trapOnEmptyRequest(to name: StaticString) -> Never {
    fatalError("\(name) was asked for no values. A request must be for at least one.")
}
