/// The logic of a ``Pager``. Each end of the list has a cursor and a phase, and they take turns at the one request: an
/// end whose phase is `loading` either has it or is next.
struct PagerMachine<Item, Cursor>: StateMachine {
    typealias Reply = Page<Item, Cursor>
    typealias Loader = @MainActor (Cursor) -> Request<Reply>

    /// What is known of the request in flight.
    private struct Progress {
        let end: PagedEnd
        var edits: ItemEdits<Item>?
        var hasPage: Bool = false
        var hasMore: Bool = false
        var isMoreWanted: Bool = false
    }

    private(set) var state: Versioned<PagerState<Item>>

    /// `nil` in a pager that only shows a state.
    private let first: Cursor?
    /// `nil` while the pager waits for its first query.
    private var loader: Loader?
    private var cursors: [PagedEnd: Cursor] = [:]
    /// Whether the next page is the one at `first`, which replaces all the items.
    private var isAtFirst: Bool = true
    private var showsOldQuery: Bool = false
    private var progress: Progress?
    private var items: PagedItems<Item>

    var key: ItemIdentity<Item>.Key? { items.key }

    init(first: Cursor, key: ItemIdentity<Item>.Key?, loader: Loader?) {
        self.first = first
        self.loader = loader
        state = Versioned(PagerState())
        items = PagedItems(key: key)
    }

    init(showing state: PagerState<Item>) {
        first = nil
        self.state = Versioned(state)
        items = PagedItems(state.items, key: nil)
    }

    // MARK: Loading

    mutating func loadMore(at end: PagedEnd) -> [Action] {
        switch state.value[end] {
        case .moreToLoad: return load(at: end)
        // The view has seen this request's page and wants the one after, but the request has yet to complete.
        case .loading: if progress?.end == end, progress?.hasPage == true { progress?.isMoreWanted = true }
        case .loaded, .empty, .failed: break
        }
        return []
    }

    mutating func retry() -> [Action] {
        guard loader != nil else { return [] }
        if state.value.phase.failure != nil { setRefreshing(isAtFirst && !items.all.isEmpty) }
        return PagedEnd.allCases.flatMap { state.value[$0].failure == nil ? [] : load(at: $0) }
    }

    mutating func refresh() -> [Action] {
        guard loader != nil else { return [] }
        (isAtFirst, progress) = (true, nil)
        if state.value.previousPhase != .loaded { enter(.moreToLoad, at: .previous) }
        setRefreshing(true)
        return load(at: .next)
    }

    mutating func reset() -> [Action] {
        (isAtFirst, progress) = (true, nil)
        removeAllItems()
        enter(.moreToLoad, at: .next)
        setRefreshing(false)
        return [.cancel]
    }

    mutating func restart(keepingItems: Bool, with loader: @escaping Loader) -> [Action] {
        self.loader = loader
        showsOldQuery = keepingItems && !items.all.isEmpty
        return showsOldQuery ? refresh() : reset() + load(at: .next)
    }

    mutating func receive(_ news: RequestNews<Reply>) -> [StateAction<Reply, Never>] {
        switch news {
        case .value(let page, let isLast):
            add(page)
            return isLast ? finish() : []
        case .finished:
            if progress?.hasPage == false { add(Page(items: [])) }
            return finish()
        case .failed(let error):
            return fail(with: error)
        }
    }

    /// Starts the request for `end`, or leaves it to follow the one in flight.
    private mutating func load(at end: PagedEnd) -> [Action] {
        guard let loader, let cursor = end == .next && isAtFirst ? first : cursors[end] else { return [] }
        // Nothing can go before items that are waiting to be replaced.
        guard end == .next || !isAtFirst || progress != nil else { return [] }
        enter(.loading, at: end)
        guard progress == nil else { return [] }
        progress = Progress(end: end)
        return [.start { loader(cursor) }]
    }

    private mutating func loadWaitingEnd() -> [Action] {
        PagedEnd.allCases.flatMap { state.value[$0] == .loading ? load(at: $0) : [] }
    }

    private mutating func add(_ page: Reply) {
        guard let end = progress?.end else { return }
        if progress?.hasPage == true { extend(with: page, at: end) } else { addFirst(page, at: end) }
        showItems()
        setRefreshing(false)
    }

    /// A request's first page replaces whatever lies past its cursor: the old list, or half a failed stream.
    private mutating func addFirst(_ page: Reply, at end: PagedEnd) {
        if isAtFirst { beginList(after: page.previous) } else { items.removeLoose(at: end) }
        extend(with: page, at: end)
        for (item, position) in progress?.edits?.insertions(missingFrom: page.items) ?? [] {
            _ = items.insert(item, near: position)
        }
        progress?.hasPage = true
    }

    private mutating func extend(with page: Reply, at end: PagedEnd) {
        items.add(progress?.edits?.applied(to: page.items) ?? page.items, at: end)
        guard let cursor = end == .next ? page.next : page.previous else {
            progress?.hasMore = false
            return
        }
        progress?.hasMore = true
        cursors[end] = cursor
        settle(at: end)
    }

    private mutating func beginList(after previous: Cursor?) {
        let isPreviousWanted = state.value.previousPhase == .loading
        removeAllItems()
        guard let previous else { return }
        cursors[.previous] = previous
        enter(isPreviousWanted ? .loading : .moreToLoad, at: .previous)
    }

    private mutating func finish() -> [Action] {
        guard let finished = progress.take() else { return [] }
        settle(at: finished.end)
        enter(finished.hasMore ? .moreToLoad : .loaded, at: finished.end)
        noteEmptiness()
        return loadWaitingEnd() + (finished.isMoreWanted ? loadMore(at: finished.end) : [])
    }

    private mutating func fail(with error: any Error) -> [Action] {
        guard let failed = progress.take() else { return [] }
        if showsOldQuery { removeAllItems() }
        enter(.failed(error), at: failed.end)
        setRefreshing(false)
        if isAtFirst, state.value.previousPhase == .loading { enter(.failed(error), at: .previous) }
        return loadWaitingEnd()
    }

    private mutating func settle(at end: PagedEnd) {
        items.settle(at: end)
        isAtFirst = false
    }

    // MARK: Editing

    /// Applies the edits that `edit` picks to the items, and later to the reply that is on its way, which is older.
    mutating func editItems(_ edit: (Item) -> ItemEdits<Item>.Edit?) -> [Action] {
        let edits = items.all.map(edit)
        guard edits.contains(where: { $0 != nil }) else { return [] }
        var isReplyUseful = true
        for (index, edit) in edits.enumerated() {
            if let edit, !protect(edit, at: index) { isReplyUseful = false }
        }
        items.replaceEach(with: zip(items.all, edits).map { item, edit in edit.map { $0.result } ?? item })
        showItems()
        return isReplyUseful ? [] : askAgain()
    }

    mutating func insert(_ item: Item, near position: Int) -> [Action] {
        guard let index = items.insert(item, near: position) else {
            return editItems { [key, taken = key?(item)] in key?($0) == taken ? .replace(with: item) : nil }
        }
        showItems()
        return protect(.replace(with: item), at: index, insertedAt: position) ? [] : askAgain()
    }

    /// Keeps the awaited reply from undoing an edit. Returns `false` if it cannot, as the item cannot be recognised.
    private mutating func protect(_ edit: ItemEdits<Item>.Edit, at index: Int, insertedAt position: Int? = nil) -> Bool
    {
        guard let end = progress?.end, progress?.hasPage == false else { return true }
        let willBeReplaced = isAtFirst || items.isLoose(index, at: end)
        var edits = progress?.edits.take() ?? ItemEdits(key: key)
        let isRecorded = edits.record(edit, of: items.all[index], insertedAt: willBeReplaced ? position : nil)
        progress?.edits = edits
        return isRecorded || !willBeReplaced
    }

    private mutating func askAgain() -> [Action] {
        progress.take().map { load(at: $0.end) } ?? []
    }

    // MARK: Showing. Any write to `state` is published, so these write only what differs.

    mutating func show(_ shown: PagerState<Item>) -> [Action] {
        state.value = shown
        return []
    }

    private mutating func removeAllItems() {
        let hadItems = !items.all.isEmpty
        (items, cursors, showsOldQuery) = (PagedItems(key: key), [:], false)
        enter(.loaded, at: .previous)
        if hadItems { showItems() }
    }

    private mutating func showItems() {
        state.value.items = items.all
        noteEmptiness()
    }

    private mutating func noteEmptiness() {
        guard state.value.phase == .loaded || state.value.phase == .empty else { return }
        enter(items.all.isEmpty && state.value.previousPhase == .loaded ? .empty : .loaded, at: .next)
    }

    private mutating func enter(_ phase: PagerPhase, at end: PagedEnd) {
        if state.value[end] != phase { state.value[end] = phase }
    }

    private mutating func setRefreshing(_ isRefreshing: Bool) {
        if state.value.isRefreshing != isRefreshing { state.value.isRefreshing = isRefreshing }
    }
}
