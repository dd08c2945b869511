import Runnel

/// One screen's view of one key of a ``QueryCache``, which it observes for as long as it is held.
///
///     let issue = issues.query(7)
///     issue.pollInterval = .seconds(10)
///
/// A view model of either kind can own it. Its properties change together, and an equal reply changes only
/// ``activity``. As a publisher it gives ``state``, and a subscription holds it. Any call is safe from any callback.
@MainActor
public final class Query<Key: Hashable, Value>: ObservableObject {
    typealias Machine = QueryMachine<Key, Value>

    /// Emits before any property changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// What to show. Set it, or bind a control to a part of it, to follow an input.
    @DidSetPublished public var key: Key
    /// How long after each reply the key is fetched again, in the foreground. `nil`, the default, is never. Stale
    /// data is fetched as soon as polling begins.
    ///
    /// - Precondition: It is above zero.
    @DidSetPublished public var pollInterval: Duration? = nil

    /// The server's last value, with the pending edits. A failure does not take it away.
    @DidSetPublished public private(set) var value: Value? = nil
    /// Why the last fetch failed, after its retries. The next value clears it.
    @DidSetPublished public private(set) var failure: (any Error)? = nil
    /// Whether the key is being fetched.
    @DidSetPublished public private(set) var activity: QueryActivity = .fetching
    /// Those three as one value. It stays `loaded` while good data is fetched again, and is `idle` after a deletion.
    @DidSetPublished public private(set) var state: Loadable<Value> = .idle

    let runner: StateRunner<Machine>
    /// Runs in each change, once the machine is up to date with the cache.
    var didShow: () -> Void = {}

    private let cache: QueryCache<Key, Value>
    private var watches: [KeyWatch<Key, Value>] = []
    private var pollCondition: AnyCancellable?
    private var isBehindCache: Bool = false

    init(_ key: Key, in cache: QueryCache<Key, Value>, debounce: Duration?, keepingPrevious: Bool) {
        weak var query: Query?
        let machine = Machine(key: key, keepsPrevious: keepingPrevious, debounce: debounce, clock: cache.client.clock)
        self.cache = cache
        _key = DidSetPublished(wrappedValue: key)
        runner = StateRunner(machine, willChange: objectWillChange) { _ in query?.follow() }
        query = self
        runner.publish({ $0.key }, as: _key)
        runner.publish({ $0.pollInterval }, as: _pollInterval)
        runner.publish({ $0.value }, as: _value)
        runner.publish({ $0.failure }, as: _failure)
        runner.publish({ $0.snapshot.activity }, as: _activity)
        runner.publish({ $0.state }, as: _state)
        runner.published.didStore = { query?.catchUp() }
        _key.writeHandler = { [weak runner] key in runner?.send { $0.setKey(key) } }
        _pollInterval.writeHandler = { [weak runner] interval in
            require(
                interval.map { $0 > .zero } ?? true, "A poll interval must be above zero. To stop polling, set nil.")
            runner?.send { $0.setPollInterval(interval) }
        }
        runner.send { _ in [.share(.follow)] }
    }

    /// Sets ``pollInterval`` to `interval` whenever `condition` is true, and to `nil` whenever it is not.
    ///
    ///     issue.poll(every: .seconds(15), while: navigator.isOnTop)
    public func poll(every interval: Duration, while condition: some Publisher<Bool, Never>) {
        pollCondition = condition.map { @Sendable in $0 ? interval : nil }.bind(to: self, \.pollInterval)
    }

    /// Fetches the key again, however fresh it is, which is also how to retry.
    public func refresh() {
        inOneStep {
            cache.update(runner.machine.key) { $0.refresh() }
            runner.send { $0.endDebounce() }
        }
    }

    /// Returns the key's value, after fetching it unless it is fresh. See ``QueryCache/fetch(_:)``.
    @discardableResult
    public func fetch() async throws -> Value {
        runner.send { $0.endDebounce() }
        return try await cache.fetch(runner.machine.key)
    }

    /// Makes all that `body` does one change, which this query is part of.
    func inOneStep(_ body: () -> Void) {
        StateChange.make(to: runner.published, body)
    }

    /// Takes hold of the new keys before it lets go of the old, which may share their entries.
    private func follow() {
        let machine = runner.machine
        var wanted: [(key: Key, attention: Attention)] = []
        if !machine.isDebouncing { wanted.append((machine.key, .fetching(pollInterval: machine.pollInterval))) }
        if let key = machine.previousKey, key != wanted.first?.key { wanted.append((key, .showing)) }
        watches = wanted.map { key, attention in
            let watch =
                watches.first { $0.key == key } ?? KeyWatch(key, in: cache) { [weak self] in self?.fallBehind() }
            watch.pay(attention)
            return watch
        }
        fallBehind()
    }

    /// The cache is read once, when all that a change does to it has been done.
    private func fallBehind() {
        inOneStep { isBehindCache = true }
    }

    private func catchUp() {
        guard exchange(&isBehindCache, with: false) else { return didShow() }
        let current = runner.machine.isDebouncing ? KeySnapshot() : cache.snapshot(of: runner.machine.key)
        let previous = runner.machine.previousKey.map(cache.snapshot)
        runner.send { $0.show(current, previous: previous) }
    }
}

extension Query: Publisher {
    /// The current ``state``, then each new one, on the main actor.
    public typealias Output = Loadable<Value>
    /// A failure is a state.
    public typealias Failure = Never

    /// Attaches `subscriber`, and keeps the query alive until it cancels.
    public nonisolated func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Never {
        QueuedPublisher<Output, Never>.onMainActor(keepingNewest: 1) { [self] subscription in
            subscription.cancelWhenClosed(AnyCancellable.onMainActor { withExtendedLifetime(self) {} })
            subscription.forwardAll($state)
        }
        .receive(subscriber: subscriber)
    }
}
