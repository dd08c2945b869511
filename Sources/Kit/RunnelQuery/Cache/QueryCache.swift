import Runnel

/// Values from a server, by key, shared by every screen that shows them.
///
///     let issues = QueryCache<Int, Issue>(staleAfter: .seconds(30)) { id in try await api.issue(id) }
///     let query = issues.query(7)
///
/// Any number of observers of a key share one request. Stale data shows at once while it is fetched again. A query or an
/// unfinished mutation keeps its cache alive. Any call is safe from any callback.
@MainActor
public final class QueryCache<Key: Hashable, Value> {
    /// Where the app says that it is offline or in the background.
    public let client: QueryClient

    @usableFromInline let table: EntryTable<Key, Value>
    private let lifetime: AnyCancellable

    /// Makes a cache whose requests are an `async` closure.
    ///
    /// - Parameters:
    ///   - staleAfter: How long data is fresh, and so causes no request.
    ///   - expireAfter: How long an entry that nobody observes stays in memory.
    ///   - capacity: How many such entries stay. The least recently used goes first.
    ///   - retry: What follows a failed request.
    ///   - client: What it shares with the app's other caches. Without one, it has its own.
    ///   - version: Gives a value's version, such as a revision or a date. The higher one then wins, however it came,
    ///     while the key is in memory or in a file.
    ///   - draftKey: Gives what a new row shares with its draft, such as a nonce that the server sends back. A push or a
    ///     page that has the row then replaces the draft, even before the creation's reply.
    ///   - load: Gets a key's value. Its task is cancelled when nobody wants the reply any more.
    public convenience init(
        staleAfter: Duration = .zero,
        expireAfter: Duration = .seconds(300),
        capacity: Int = 1000,
        retry: QueryRetry = QueryRetry(),
        client: QueryClient? = nil,
        versionedBy version: (@MainActor (Value) -> any Comparable)? = nil,
        draftsMatchedBy draftKey: (@MainActor (Value) -> AnyHashable?)? = nil,
        load: @escaping @MainActor (Key) async throws -> Value
    ) {
        let rules = CacheRules(staleAfter, expireAfter, capacity, retry, client ?? QueryClient())
        self.init(
            EntryTable(rules: rules, version: version, draftKey: draftKey) { key in .task { try await load(key) } })
    }

    /// Makes a cache whose requests are publishers. The first value of each is its reply.
    public convenience init<Load: Publisher>(
        staleAfter: Duration = .zero,
        expireAfter: Duration = .seconds(300),
        capacity: Int = 1000,
        retry: QueryRetry = QueryRetry(),
        client: QueryClient? = nil,
        versionedBy version: (@MainActor (Value) -> any Comparable)? = nil,
        draftsMatchedBy draftKey: (@MainActor (Value) -> AnyHashable?)? = nil,
        load: @escaping @MainActor (Key) -> Load
    ) where Load.Output == Value {
        let rules = CacheRules(staleAfter, expireAfter, capacity, retry, client ?? QueryClient())
        self.init(EntryTable(rules: rules, version: version, draftKey: draftKey) { .publisher(load($0)) })
    }

    private init(_ table: EntryTable<Key, Value>) {
        self.table = table
        client = table.rules.client
        lifetime = .all(
            client.events.sink(receiveValue: table.handle),
            AnyCancellable.onMainActor { Transaction.perform(table.close) })
        table.cache = self
    }

    /// Observes `key` for as long as the query is held, and fetches it unless it is fresh.
    ///
    /// - Parameters:
    ///   - key: The query's first ``Query/key``.
    ///   - debounce: How long each later key waits for another before it is observed.
    ///   - keepingPrevious: Whether the old key's value shows until the new key has one, or has failed.
    public func query(_ key: Key, debounce: Duration? = nil, keepingPrevious: Bool = false) -> Query<Key, Value> {
        Query(KeyFollower(key, debounce, keepingPrevious, client) { [table] in table.entry(for: $0) }, in: self)
    }

    /// The value that a query of `key` would show now, pending edits included. It fetches and observes nothing.
    @inlinable
    public func value(for key: Key) -> Value? {
        if let entry = table.entries[key], !entry.needsReplay { entry.shown } else { computeValue(for: key) }
    }

    /// Returns the value of `key`, after fetching it unless it is fresh.
    ///
    /// - Throws: The error of the last retry; `CancellationError` if the task is cancelled or the cache is reset;
    ///   `MissingValueError` if the value has been deleted.
    @discardableResult
    public func fetch(_ key: Key) async throws -> Value {
        try Task.checkCancellation()
        client.didSignIn()
        return try await awaitValue(for: key)
    }

    /// Takes `value` as the server's latest word, as from a push. No reply that is on its way replaces it.
    ///
    /// If an edit of the key is on its way, the value shows when that has ended: it may have the edit already.
    /// After the client's reset it does nothing until someone has signed in.
    public func setValue(_ value: Value, for key: Key) {
        guard !client.session.isSignedOut else { return }
        Transaction.perform { table.entry(for: key, receiving: value).push(value) }
    }

    /// Takes the server's word that `key` has no value any more. The row leaves every list, and no reply that is on its
    /// way brings it back. After the client's reset it does nothing until someone has signed in.
    public func removeValue(for key: Key) {
        guard !client.session.isSignedOut else { return }
        Transaction.perform { table.entry(for: key).push(nil) }
    }

    /// Makes `key` stale, and fetches it again if it is observed.
    ///
    /// A request that has begun goes on and its reply shows, and then there is one more.
    public func invalidate(_ key: Key) {
        Transaction.perform { invalidate([table.entry(for: key)]) }
    }

    /// Invalidates each key in memory that satisfies `predicate`, which by default is all of them, and all that are only in
    /// a file.
    public func invalidate(where predicate: (Key) -> Bool = { _ in true }) {
        let entries = table.all.filter { predicate($0.key) }
        Transaction.perform {
            invalidate(entries)
            for file in table.files { file.section.invalidate() }
        }
    }

    /// Forgets everything of this cache and its lists: the values, what is saved, the replies on their way and the
    /// unfinished mutations, which end as cancelled. Nothing is fetched until ``QueryClient/didSignIn()`` or a new query.
    public func reset() {
        Transaction.perform(table.reset)
    }

    @usableFromInline
    func computeValue(for key: Key) -> Value? {
        guard let entry = table.entries[key] else { return table.saved(key)?.value }
        return entry.edits.replay(over: entry.confirmed)
    }

    func awaitValue(for key: Key) async throws -> Value {
        let waiter = Waiter<Value>()
        Transaction.perform { table.entry(for: key).addCaller(waiter) }
        // A cancelled caller is removed only once its task resumes, so that a task which replaces it can share its
        // request.
        defer {
            if Task.isCancelled, let entry = table.entries[key] {
                entry.callers.removeAll { $0.waiter === waiter }
                entry.markDirty()
            }
        }
        return try await waiter.value()
    }

    private func invalidate(_ entries: [Entry<Key, Value>]) {
        let tick = QueryClock.tick()
        for entry in entries { entry.invalidate(asOf: tick) }
        table.outdateLists(asOf: tick, isByMutation: false)
    }
}

/// The key of a cache that has one value, such as the list of all projects.
public struct NoKey: Hashable, Codable, Sendable {
    /// Makes the key.
    public init() {}
}

extension QueryCache where Key == NoKey {
    /// Observes the one value for as long as the query is held.
    public func query() -> Query<NoKey, Value> {
        query(NoKey())
    }
}
