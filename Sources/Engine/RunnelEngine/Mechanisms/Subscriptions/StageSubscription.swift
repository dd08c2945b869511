import Synchronization

/// The subscription that a ``Stage`` hands to its subscriber. It counts that subscriber's demand, and holds the
/// subscriptions to the upstreams, each in an ``UpstreamSlot``.
///
/// It is made, then handed over, then closed by a cancel or a completion. The subscriber and the stage both hold it,
/// and any thread may call it. Closing cancels the upstreams and drops the handlers, so a subscriber that keeps a
/// closed subscription keeps nothing else alive.
@usableFromInline
final class StageSubscription: CountingSubscription {
    /// A struct, because a bare closure is wrapped in a new allocation each time it passes through generic code.
    @usableFromInline
    struct Handlers {
        /// Hears each request after it has been counted, and `.none` from ``repeatRequestHandler()``.
        @usableFromInline var request: ((Subscribers.Demand) -> Void)?
        @usableFromInline var close: (() -> Void)?
        /// Replaces the name while the subscription is open.
        @usableFromInline var describe: (() -> String)?
    }

    private let wasHandedOver: Atomic<Bool> = Atomic(false)
    /// The ``UpstreamSlot/Key/bit`` of each slot that has ended. Written under the lock.
    @usableFromInline let endedSlots: Atomic<UInt64> = Atomic(0)

    private let lock: Lock = Lock()
    /// Guarded by the lock.
    @exclusivity(unchecked) private var upstreams: UpstreamTable = UpstreamTable()
    /// Set these before the hand-over; from then on the lock guards them.
    @usableFromInline @exclusivity(unchecked) var handlers: Handlers = Handlers()

    @usableFromInline
    override init(_ name: StaticString, emptyRequest: EmptyRequest = .allowed) {
        super.init(name, emptyRequest: emptyRequest)
    }

    @usableFromInline override var description: String { lock.withLock { handlers }.describe?() ?? super.description }
    @usableFromInline var isHandedOver: Bool { wasHandedOver.load(ordering: .relaxed) }
    @usableFromInline var runningUpstreams: Int { withUpstreams { $0.count } }

    /// Returns `true` the first time only.
    @usableFromInline
    func claimHandOver() -> Bool {
        !isHandedOver && !wasHandedOver.exchange(true, ordering: .relaxed)
    }

    /// Runs `body` under the lock, so it must call nobody.
    @inline(__always)
    func withUpstreams<Result>(_ body: (inout UpstreamTable) -> Result) -> Result {
        lock.withLock { body(&upstreams) }
    }

    @usableFromInline
    override func request(_ demand: Subscribers.Demand) {
        validate(demand)
        grant(demand, skipping: nil)
    }

    /// Counts `demand` and passes it to every follower but `sender`, which gets it as a return value instead.
    @usableFromInline
    func grant(_ demand: Subscribers.Demand, skipping sender: UpstreamSlot.Key?) {
        // Counting under the lock means that a follower that attaches now is asked exactly once.
        let (followers, handlers) = lock.withLock {
            add(demand)
            return (upstreams.followers(except: sender), self.handlers)
        }
        followers.request(demand)
        handlers.request?(demand)
    }

    func askChildren(for demand: Subscribers.Demand) {
        withUpstreams { $0.select(.child) }.request(demand)
    }

    /// Serves a request that found the stage's gate taken.
    @usableFromInline
    func repeatRequestHandler() {
        lock.withLock { handlers }.request?(.none)
    }

    @usableFromInline
    override func cancel() {
        close()
    }

    /// Cancels the upstreams that are still running. Returns `true` the first time only.
    @usableFromInline @discardableResult
    func close() -> Bool {
        guard markClosed() else { return false }
        let (upstreams, handlers) = lock.withLock {
            endedSlots.store(.max, ordering: .relaxed)
            return (exchange(&self.upstreams, with: UpstreamTable()), exchange(&self.handlers, with: Handlers()))
        }
        handlers.close?()
        upstreams.cancelAll()
        releaseHere((upstreams, handlers))
        return true
    }
}
