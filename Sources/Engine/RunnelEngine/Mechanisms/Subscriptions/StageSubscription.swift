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

    private let name: StaticString
    private let emptyRequest: EmptyRequest
    private let wasHandedOver: Atomic<Bool> = Atomic(false)
    // Written under the lock, so that a value can usually tell without it that its slot is running.
    /// The serial number of the newest slot, or zero if that has ended.
    @usableFromInline let newestSerial: Atomic<Int> = Atomic(0)
    /// The ``UpstreamSlot/Key/bit`` of each slot that has ended.
    @usableFromInline let endedSlots: Atomic<Int> = Atomic(0)

    let lock: Lock = Lock()
    /// Guarded by the lock.
    @exclusivity(unchecked) var upstreams: UpstreamTable = UpstreamTable()
    /// Set these before the hand-over; from then on the lock guards them.
    @usableFromInline @exclusivity(unchecked) var handlers: Handlers = Handlers()

    @usableFromInline
    init(_ name: StaticString, emptyRequest: EmptyRequest = .allowed) {
        self.name = name
        self.emptyRequest = emptyRequest
    }

    @usableFromInline override var description: String { lock.withLock { handlers }.describe?() ?? name.description }
    @usableFromInline var isHandedOver: Bool { wasHandedOver.load(ordering: .relaxed) }
    @usableFromInline var runningUpstreams: Int { lock.withLock { upstreams.count } }

    /// Returns `true` the first time only.
    @usableFromInline
    func claimHandOver() -> Bool {
        !isHandedOver && !wasHandedOver.exchange(true, ordering: .relaxed)
    }

    @usableFromInline
    override func request(_ demand: Subscribers.Demand) {
        if demand == .none { emptyRequest.check(for: name) }
        grant(demand, skipping: nil)
    }

    /// Counts `demand` and passes it to every follower but `sender`, which gets it as a return value instead.
    @usableFromInline
    func grant(_ demand: Subscribers.Demand, skipping sender: UpstreamSlot.Key?) {
        // Counting under the lock means that a follower that attaches now is asked exactly once.
        lock.lock()
        add(demand)
        let (followers, handlers) = (upstreams.followers(except: sender), handlers)
        lock.unlock()
        followers.request(demand)
        handlers.request?(demand)
    }

    func askChildren(for demand: Subscribers.Demand) {
        lock.withLock { upstreams.select(.child) }.request(demand)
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
        lock.lock()
        let wasOpen = isOpen
        markClosed()
        newestSerial.store(0, ordering: .relaxed)
        endedSlots.store(~0, ordering: .relaxed)
        let upstreams = exchange(&upstreams, with: UpstreamTable())
        let handlers = exchange(&handlers, with: Handlers())
        lock.unlock()
        handlers.close?()
        upstreams.cancelAll()
        _ = consume upstreams
        releaseHere(handlers)
        return wasOpen
    }
}
