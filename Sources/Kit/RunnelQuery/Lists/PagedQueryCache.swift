import Runnel

/// Paged lists, by key, whose rows are kept in a ``QueryCache`` of their own.
///
///     let lists = PagedQueryCache<Search, Issue, Int>(rows: issues, first: 1) { search, page in
///         try await api.issues(search, page: page)
///     }
///
/// A row is kept once, so every list agrees with its detail, and a detail has its row's data from the start. Edit and
/// delete rows through their cache.
///
/// Lists that are given `contains` and `orderedBy` follow their rows: a push, a reply, an edit or its rollback makes a row
/// join, leave or move, with no request. Other lists are fetched again after each mutation of a row.
@MainActor
public final class PagedQueryCache<Key: Hashable, Row: Identifiable, Cursor> {
    let table: ListTable<Key, Row, Cursor>

    private let rows: QueryCache<Row.ID, Row>
    private let lifetime: AnyCancellable

    /// Makes a cache whose requests are an `async` closure. It has the client of `rows`.
    ///
    /// - Parameters:
    ///   - rows: Where the rows are kept.
    ///   - first: The cursor of each list's first page.
    ///   - contains: Whether a list has a row. It must agree with the server.
    ///   - order: Whether one row goes before another, as on the server. Rows that tie stay in the order that they came.
    ///   - window: About how many rows a list keeps in memory. Loading at one end then drops pages at the other, if they
    ///     can be had again: from a file, or because each page has both cursors.
    ///   - staleAfter: How long a list is fresh. Loading more does not make it younger.
    ///   - expireAfter: How long a list that nobody observes stays in memory.
    ///   - capacity: How many such lists stay.
    ///   - retry: What follows a failed request for a page.
    ///   - load: Gets a list's page at a cursor.
    public convenience init(
        rows: QueryCache<Row.ID, Row>,
        first: Cursor,
        contains: (@MainActor (Key, Row) -> Bool)? = nil,
        orderedBy order: (@MainActor (Row, Row) -> Bool)? = nil,
        window: Int? = nil,
        staleAfter: Duration = .zero,
        expireAfter: Duration = .seconds(300),
        capacity: Int = 100,
        retry: QueryRetry = QueryRetry(),
        load: @escaping @MainActor (Key, Cursor) async throws -> Page<Row, Cursor>
    ) {
        let rules = CacheRules(staleAfter, expireAfter, capacity, retry, rows.client)
        let table = ListTable(
            rows: rows.table, rules: rules, first: first, contains: contains, order: order, window: window
        ) {
            key, cursor in .task { try await load(key, cursor) }
        }
        self.init(table, rows)
    }

    /// Makes a cache whose requests are publishers. The first value of each is its page.
    public convenience init<Load: Publisher>(
        rows: QueryCache<Row.ID, Row>,
        first: Cursor,
        contains: (@MainActor (Key, Row) -> Bool)? = nil,
        orderedBy order: (@MainActor (Row, Row) -> Bool)? = nil,
        window: Int? = nil,
        staleAfter: Duration = .zero,
        expireAfter: Duration = .seconds(300),
        capacity: Int = 100,
        retry: QueryRetry = QueryRetry(),
        load: @escaping @MainActor (Key, Cursor) -> Load
    ) where Load.Output == Page<Row, Cursor> {
        let rules = CacheRules(staleAfter, expireAfter, capacity, retry, rows.client)
        let table = ListTable(
            rows: rows.table, rules: rules, first: first, contains: contains, order: order, window: window
        ) {
            .publisher(load($0, $1))
        }
        self.init(table, rows)
    }

    private init(_ table: ListTable<Key, Row, Cursor>, _ rows: QueryCache<Row.ID, Row>) {
        self.table = table
        self.rows = rows
        lifetime = .all(
            rows.client.events.sink(receiveValue: table.handle),
            AnyCancellable.onMainActor { Transaction.perform(table.close) })
        table.cache = self
    }

    /// Observes the list of `key` for as long as the query or its pager is held, and fetches it unless it is fresh.
    ///
    /// - Parameters:
    ///   - key: The query's first ``PagedQuery/key``.
    ///   - debounce: How long each later key waits for another before it is observed.
    ///   - keepingPrevious: Whether the old key's rows show until the new key's first page comes, or has failed.
    public func query(_ key: Key, debounce: Duration? = nil, keepingPrevious: Bool = false)
        -> PagedQuery<Key, Row, Cursor>
    {
        PagedQuery(
            PagerFeed(KeyFollower(key, debounce, keepingPrevious, rows.client, resource: table.openList), in: self))
    }

    /// Makes the list of `key` stale, and loads its pages again if it is observed.
    public func invalidate(_ key: Key) {
        invalidate { $0 == key }
    }

    /// Invalidates each cached list whose key satisfies `predicate`, which by default is all of them.
    public func invalidate(where predicate: (Key) -> Bool = { _ in true }) {
        let (lists, tick) = (table.all.filter { predicate($0.key) }, QueryClock.tick())
        Transaction.perform {
            for list in lists { list.invalidate(asOf: tick) }
            table.file?.section.invalidateIfUnopened()
        }
    }

    /// The edits that put a row at `index` in each cached list whose key satisfies `predicate`, for a mutation to make.
    /// Lists that follow their rows need none.
    public func insertions(of id: Row.ID, at index: Int = 0, where predicate: (Key) -> Bool = { _ in true })
        -> [QueryEdit]
    {
        guard table.order == nil else { return [] }
        return table.all.map { $0.key }.filter(predicate).map { key in
            QueryEdit { [self] job in table.openList(for: key).insert(id, near: index, for: job) }
        }
    }
}
