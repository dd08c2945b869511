import Synchronization

/// The subscription that a source or an operator hands to its subscriber.
///
/// It counts that subscriber's demand, and holds the subscriptions to any upstreams. Closing it cancels those and
/// drops the handlers, so a subscriber that keeps a closed link keeps nothing else alive.
@usableFromInline
final class Link: CountingSubscription {
    /// A struct, because a bare closure is wrapped in a new allocation each time it passes through generic code.
    @usableFromInline
    struct Handlers {
        /// Hears each request after it has been counted, and `.none` from ``nudge()``.
        @usableFromInline var request: ((Subscribers.Demand) -> Void)?
        @usableFromInline var close: (() -> Void)?
        /// Replaces the name while the link is open.
        @usableFromInline var describe: (() -> String)?
    }

    private let wasHandedOver: Atomic<Bool> = Atomic(false)
    /// A bit for each inlet that has ended, by its index modulo 64. Written under the lock.
    @usableFromInline let endedInlets: Atomic<UInt64> = Atomic(0)
    let lock: Lock = Lock()
    @exclusivity(unchecked) var inlets: InletTable = InletTable()

    /// Set these before the link is handed over; from then on the lock guards them.
    @usableFromInline @exclusivity(unchecked) var handlers: Handlers = Handlers()

    @usableFromInline
    override init(_ name: StaticString, emptyRequest: EmptyRequest) {
        super.init(name, emptyRequest: emptyRequest)
    }

    @usableFromInline override var description: String { lock.withLock { handlers }.describe?() ?? super.description }

    @usableFromInline var isHandedOver: Bool { wasHandedOver.load(ordering: .relaxed) }

    /// Returns `true` the first time only.
    @usableFromInline
    func claimHandOver() -> Bool {
        !isHandedOver && !wasHandedOver.exchange(true, ordering: .relaxed)
    }

    /// How many inlets are running.
    @usableFromInline var inletCount: Int { lock.withLock { inlets.count } }

    // MARK: Demand

    @usableFromInline
    override func request(_ demand: Subscribers.Demand) {
        validate(demand)
        grant(demand, skipping: nil)
    }

    /// Counts `demand` and passes it to every follower but `sender`, which gets it as a return value instead.
    @usableFromInline
    func grant(_ demand: Subscribers.Demand, skipping sender: Inlet.Key?) {
        // Counting under the lock means that a follower that attaches now is asked exactly once.
        let (followers, handlers) = lock.withLock {
            add(demand)
            return (inlets.followers(except: sender), self.handlers)
        }
        followers.request(demand)
        handlers.request?(demand)
    }

    /// Runs the request handler again, for a request that found the gate taken.
    @usableFromInline
    func nudge() {
        lock.withLock { handlers }.request?(.none)
    }

    // MARK: Ending

    @usableFromInline
    override func cancel() {
        close()
    }

    /// Cancels the upstreams that are still running. Returns `true` the first time only.
    @usableFromInline @discardableResult
    func close() -> Bool {
        guard markClosed() else { return false }
        let (inlets, handlers) = lock.withLock {
            endedInlets.store(.max, ordering: .relaxed)
            return (exchange(&self.inlets, with: InletTable()), exchange(&self.handlers, with: Handlers()))
        }
        handlers.close?()
        inlets.cancelAll()
        letGo((inlets, handlers))
        return true
    }
}
