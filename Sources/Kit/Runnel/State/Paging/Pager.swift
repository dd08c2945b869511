/// Loads a long list one page at a time, with one request in flight at most.
///
///     feed = Pager(first: 0) { number in try await service.page(number) }
///     feed.loadMore()
///
/// Nothing is requested until ``loadMore()`` or ``refresh()``. Freeing the pager cancels its request. Adding a page
/// costs time in proportion to the page, not to the list, even while a view holds on to the latest items. Any call is
/// safe from any callback.
@MainActor
public final class Pager<Item, Cursor>: ObservableObject {
    private typealias Machine = PagerMachine<Item, Cursor>

    /// Emits before ``state`` changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// The items and the phase. `$state` publishes it after each change.
    @DidSetPublished public private(set) var state: PagerState<Item> = PagerState()

    /// Everything loaded so far.
    public var items: [Item] { shownItems.value }
    /// What to show after the items.
    public var phase: PagerPhase { shownPhase.value }

    // Apart from `state`, so that Observation tracks each by itself.
    private let shownItems: DidSetPublished<[Item]> = DidSetPublished(wrappedValue: [])
    private let shownPhase: DidSetPublished<PagerPhase> = DidSetPublished(wrappedValue: .moreToLoad)
    private let runner: StateRunner<Machine>
    private var queries: AnyCancellable?

    /// Makes a pager whose requests each return one page.
    ///
    /// - Parameters:
    ///   - first: The cursor of the first page: a number, a token, a date.
    ///   - load: Gets the page at a cursor.
    public convenience init(first: Cursor, load: @escaping @MainActor (Cursor) async throws -> Page<Item, Cursor>) {
        self.init(first: first, request: { cursor in .task { try await load(cursor) } })
    }

    /// Makes a pager whose requests are publishers.
    ///
    /// A request may emit many pages, and is then a stream: each page is shown as it comes, the phase is
    /// ``PagerPhase/loading`` until the request completes, and its last page says whether there is more.
    public convenience init<Load: Publisher>(first: Cursor, load: @escaping @MainActor (Cursor) -> Load)
    where Load.Output == Page<Item, Cursor> {
        self.init(first: first, request: { .publisher(load($0)) })
    }

    /// Makes a pager for a list that depends on a query, such as a search or a choice of source.
    ///
    /// Each value of `query`, the first included, drops the items and any request in flight and loads the first page.
    public convenience init<Query>(
        first: Cursor,
        query: some Publisher<Query, Never>,
        load: @escaping @MainActor (Query, Cursor) async throws -> Page<Item, Cursor>
    ) {
        self.init(first: first, request: nil)
        follow(query) { query, cursor in .task { try await load(query, cursor) } }
    }

    /// Makes a pager for a list that depends on a query, and whose requests are publishers.
    ///
    /// Each value of `query`, the first included, drops the items and any request in flight and loads the first page.
    public convenience init<Query, Load: Publisher>(
        first: Cursor,
        query: some Publisher<Query, Never>,
        load: @escaping @MainActor (Query, Cursor) -> Load
    ) where Load.Output == Page<Item, Cursor> {
        self.init(first: first, request: nil)
        follow(query) { .publisher(load($0, $1)) }
    }

    private init(first: Cursor, request: Machine.Loader?) {
        let machine = Machine(first: first, loader: request)
        runner = StateRunner(machine, willChange: objectWillChange, mergesImmediateReplies: true)
        runner.publish(elements: { $0.state.value.items }, as: shownItems)
        runner.publish({ $0.state.value.phase }, as: shownPhase)
        runner.publish({ $0.state }, as: _state)
    }

    /// Loads the next page, if there is one. Call it as often as the end of the list comes into view.
    ///
    /// It does nothing while that page is on its way, or after a failure.
    public func loadMore() {
        runner.send { $0.loadMore() }
    }

    /// Repeats the request that failed. No item appears twice, even if a stream failed half-way.
    public func retry() {
        runner.send { $0.retry() }
    }

    /// Loads the list again from its first page, dropping any request in flight. The items stay until that page comes.
    public func refresh() {
        runner.send { $0.refresh() }
    }

    /// Drops the items and any request in flight, and goes back to how the pager started.
    public func reset() {
        runner.send { $0.reset() }
    }

    /// Puts `item` in place of the loaded item with its id, as after an edit. One that has not loaded is ignored.
    ///
    /// A reply that is already on its way does not undo the edit.
    public func update(_ item: Item) where Item: Identifiable {
        runner.send { $0.editItems { $0.id == item.id ? .replace(with: item) : nil } }
    }

    /// Removes the loaded items that satisfy `shouldBeRemoved`. Loading goes on from the same cursor.
    ///
    /// A reply that is already on its way does not bring them back. They are recognised in it by their ids, or else by
    /// `==`; if they are neither `Identifiable` nor `Equatable`, the request is made again.
    public func removeAll(where shouldBeRemoved: (Item) -> Bool) {
        guard runner.isInTransition else {
            return withoutActuallyEscaping(shouldBeRemoved) { remove(where: $0) }
        }
        // The call has to wait its turn, and the predicate cannot.
        let doomed = Set(items.filter(shouldBeRemoved).compactMap(ItemIdentity.init))
        remove { ItemIdentity($0).map(doomed.contains) ?? false }
    }

    private func remove(where shouldBeRemoved: @escaping (Item) -> Bool) {
        runner.send { $0.editItems { shouldBeRemoved($0) ? .remove : nil } }
    }

    private func follow<Query>(
        _ query: some Publisher<Query, Never>,
        request: @escaping @MainActor (Query, Cursor) -> Request<Page<Item, Cursor>>
    ) {
        queries = query.bind(to: runner) { runner, query in runner.send { $0.restart { request(query, $0) } } }
    }
}
