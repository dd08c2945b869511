/// Loads a long list one page at a time, with one request in flight at most.
///
///     feed = Pager(first: 0) { number in try await service.page(number) }
///     feed.loadMore()
///
/// Nothing is requested until ``loadMore()`` or ``refresh()``. Freeing the pager cancels its request. Adding a page
/// costs time in proportion to the page, not to the list, even while a view holds on to the latest items.
@MainActor
public final class Pager<Item, Cursor>: ObservableObject {
    private typealias Loader = @MainActor (Cursor) -> Request<Page<Item, Cursor>>

    /// A place in the list from which loading can go on.
    private struct Checkpoint {
        let cursor: Cursor
        /// How many items come before it.
        let itemCount: Int
    }

    /// What is known of the request in flight.
    private struct Progress {
        var hasPage: Bool = false
        var hasMore: Bool = false
        var isMoreWanted: Bool = false
    }

    /// Emits before ``state`` changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// The items and the phase. `$state` publishes it after each change.
    @DidSetPublished public private(set) var state: PagerState<Item> = PagerState()

    /// Everything loaded so far.
    public var items: [Item] { _state.value.items }
    /// What to show after the items.
    public var phase: PagerPhase { _state.value.phase }

    private let start: Checkpoint
    /// `nil` while the pager waits for its first query.
    private var request: Loader?
    private var queries: AnyCancellable?
    private let slot: RequestSlot = RequestSlot()
    private var checkpoint: Checkpoint
    private var progress: Progress = Progress()
    private var spare: SpareItems<Item> = SpareItems()
    /// Tells a request that was waiting for its turn that it is no longer wanted.
    private var generation: Int = 0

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

    private init(first: Cursor, request: Loader?) {
        start = Checkpoint(cursor: first, itemCount: 0)
        checkpoint = start
        self.request = request
    }

    /// Loads the next page, if there is one. Call it as often as the end of the list comes into view.
    ///
    /// It does nothing while that page is on its way, or after a failure.
    public func loadMore() {
        switch phase {
        case .moreToLoad: load(isRefreshing: false)
        // The view has seen this request's page and wants the one after, but the request has yet to complete.
        case .loading: progress.isMoreWanted = progress.hasPage
        case .loaded, .empty, .failed: break
        }
    }

    /// Repeats the request that failed. No item appears twice, even if a stream failed half-way.
    public func retry() {
        if case .failed = phase { load(isRefreshing: checkpoint.itemCount == 0 && !items.isEmpty) }
    }

    /// Loads the list again from its first page, dropping any request in flight. The items stay until that page comes.
    public func refresh() {
        checkpoint = start
        load(isRefreshing: true)
    }

    /// Drops the items and any request in flight, and goes back to how the pager started.
    public func reset() {
        stageReset()
        _state.publish()
    }

    /// Puts `item` in place of the loaded item with its id, as after an edit. One that has not loaded is ignored.
    public func update(_ item: Item) where Item: Identifiable {
        editItems { $0.id == item.id ? item : $0 }
    }

    /// Removes the loaded items that satisfy `shouldBeRemoved`. Loading goes on from the same cursor.
    public func removeAll(where shouldBeRemoved: (Item) -> Bool) {
        editItems { shouldBeRemoved($0) ? nil : $0 }
    }

    private func editItems(_ transform: (Item) -> Item?) {
        objectWillChange.send()
        var state = _state.value
        let settled = state.items[..<checkpoint.itemCount].compactMap(transform)
        state.items = settled + state.items[checkpoint.itemCount...].compactMap(transform)
        if state.items.isEmpty, state.phase == .loaded { state.phase = .empty }
        checkpoint = Checkpoint(cursor: checkpoint.cursor, itemCount: settled.count)
        spare = SpareItems()
        _state.stage(state)
        _state.publish()
    }

    private func follow<Query>(
        _ query: some Publisher<Query, Never>,
        request: @escaping @MainActor (Query, Cursor) -> Request<Page<Item, Cursor>>
    ) {
        queries = query.bind(to: self) { pager, query in
            pager.request = { request(query, $0) }
            pager.stageReset()
            pager.loadMore()
        }
    }

    private func stageReset() {
        checkpoint = start
        abandonRequest()
        spare = SpareItems()
        objectWillChange.send()
        _state.stage(PagerState())
    }

    private func abandonRequest() {
        generation += 1
        progress = Progress()
        slot.cancel()
    }

    private func load(isRefreshing: Bool) {
        guard let request else { return }
        abandonRequest()
        let expected = generation
        objectWillChange.send()
        _state.stageInPlace { state in
            state.phase = .loading
            state.isRefreshing = isRefreshing
        }
        // Taking turns keeps the stack flat when pages come at once and a subscriber asks for more on each.
        _state.afterPublishing { [self] in
            guard generation == expected else { return }
            slot.start({ [checkpoint] in request(checkpoint.cursor) }, onEvent: { [weak self] in self?.handle($0) })
        }
    }

    private func handle(_ event: RequestSlot.Event<Page<Item, Cursor>>) {
        let expected = generation
        objectWillChange.send()
        guard generation == expected else { return }
        switch event {
        case .value(let page, let isLast):
            add(page)
            if isLast { finish() }
        case .finished:
            if !progress.hasPage { add(Page(items: [])) }
            finish()
        case .failed(let error):
            _state.stageInPlace { state in
                state.phase = .failed(error)
                state.isRefreshing = false
            }
        }
        if progress.isMoreWanted, case .moreToLoad = phase { loadMore() } else { _state.publish() }
    }

    private func add(_ page: Page<Item, Cursor>) {
        // A request's first page replaces whatever lies past its checkpoint: the old list, or half a failed stream.
        let keptCount = progress.hasPage ? items.count : checkpoint.itemCount
        spare.catchUp(with: items[..<keptCount], adding: page.items)
        _state.stageInPlace { state in
            spare.changePlaces(with: &state.items)
            state.isRefreshing = false
        }
        spare.truncate(to: keptCount)
        progress.hasPage = true
        progress.hasMore = page.next != nil
        if let next = page.next { checkpoint = Checkpoint(cursor: next, itemCount: items.count) }
    }

    private func finish() {
        let phase: PagerPhase = progress.hasMore ? .moreToLoad : items.isEmpty ? .empty : .loaded
        _state.stageInPlace { $0.phase = phase }
    }
}
