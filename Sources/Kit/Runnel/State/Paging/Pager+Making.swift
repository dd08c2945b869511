// Each initialiser has a twin with options. The twin is disfavoured, so that a call without them is never ambiguous.

extension Pager {
    /// Makes a pager whose requests each return one page.
    ///
    /// - Parameters:
    ///   - first: The cursor of the first page to load: a number, a token, a date. It may be in the middle of the list.
    ///   - load: Gets the page at a cursor.
    public convenience init(first: Cursor, load: @escaping @MainActor (Cursor) async throws -> Page<Item, Cursor>) {
        self.init(first: first, uniqueBy: nil, load: load)
    }

    /// Makes a pager that shows an item once, however many pages have it.
    ///
    ///     Pager<Post, Int>(first: 1, uniqueBy: \.id) { number in try await service.page(number) }
    ///
    /// Numbered pages overlap whenever the server gains an item. Of the items with one `key`, the first to load stays.
    @_disfavoredOverload
    public convenience init(
        first: Cursor,
        uniqueBy key: (@MainActor (Item) -> AnyHashable)?,
        load: @escaping @MainActor (Cursor) async throws -> Page<Item, Cursor>
    ) {
        self.init(Machine(first: first, key: key) { cursor in .task { try await load(cursor) } })
    }

    /// Makes a pager whose requests are publishers.
    ///
    /// A request may emit many pages, and is then a stream: each page is shown as it comes, the phase is
    /// ``PagerPhase/loading`` until the request completes, and its last page says whether there is more.
    public convenience init<Load: Publisher>(first: Cursor, load: @escaping @MainActor (Cursor) -> Load)
    where Load.Output == Page<Item, Cursor> {
        self.init(first: first, uniqueBy: nil, load: load)
    }

    /// Makes a pager whose requests are publishers, and that shows only the first item with each `key`.
    @_disfavoredOverload
    public convenience init<Load: Publisher>(
        first: Cursor,
        uniqueBy key: (@MainActor (Item) -> AnyHashable)?,
        load: @escaping @MainActor (Cursor) -> Load
    ) where Load.Output == Page<Item, Cursor> {
        self.init(Machine(first: first, key: key) { .publisher(load($0)) })
    }

    /// Makes a pager for a list that depends on a query, such as a search or a choice of source.
    ///
    /// Each value of `query`, the first included, drops the items and any request in flight and loads the first page.
    public convenience init<Query>(
        first: Cursor,
        query: some Publisher<Query, Never>,
        load: @escaping @MainActor (Query, Cursor) async throws -> Page<Item, Cursor>
    ) {
        self.init(first: first, query: query, keepingItems: false, load: load)
    }

    /// Makes a pager for a list that depends on a query, with options.
    ///
    /// - Parameters:
    ///   - first: The cursor of each query's first page.
    ///   - query: Each value, the first included, drops any request in flight and loads the first page.
    ///   - keepingItems: Whether the old items stay until that page comes, so that the list does not flash empty.
    ///     Meanwhile ``PagerState/isRefreshing`` is true. If the request fails they go, since they answer another query.
    ///   - key: Of the items with one key, only the first to load is shown.
    ///   - load: Gets a query's page at a cursor.
    @_disfavoredOverload
    public convenience init<Query>(
        first: Cursor,
        query: some Publisher<Query, Never>,
        keepingItems: Bool = false,
        uniqueBy key: (@MainActor (Item) -> AnyHashable)? = nil,
        load: @escaping @MainActor (Query, Cursor) async throws -> Page<Item, Cursor>
    ) {
        self.init(Machine(first: first, key: key, loader: nil))
        follow(query, keepingItems: keepingItems) { query, cursor in .task { try await load(query, cursor) } }
    }

    /// Makes a pager for a list that depends on a query, and whose requests are publishers.
    ///
    /// Each value of `query`, the first included, drops the items and any request in flight and loads the first page.
    public convenience init<Query, Load: Publisher>(
        first: Cursor,
        query: some Publisher<Query, Never>,
        load: @escaping @MainActor (Query, Cursor) -> Load
    ) where Load.Output == Page<Item, Cursor> {
        self.init(first: first, query: query, keepingItems: false, load: load)
    }

    /// Makes a pager that depends on a query, and whose requests are publishers, with the options of the `async` form.
    @_disfavoredOverload
    public convenience init<Query, Load: Publisher>(
        first: Cursor,
        query: some Publisher<Query, Never>,
        keepingItems: Bool = false,
        uniqueBy key: (@MainActor (Item) -> AnyHashable)? = nil,
        load: @escaping @MainActor (Query, Cursor) -> Load
    ) where Load.Output == Page<Item, Cursor> {
        self.init(Machine(first: first, key: key, loader: nil))
        follow(query, keepingItems: keepingItems) { .publisher(load($0, $1)) }
    }
}
