/// The logic of a ``Pager``. Each end of the list has a cursor and a phase. Only one request is in flight at a time, so an
/// end whose phase is `loading` may be waiting for the other end's request.
struct PagerMachine<Item, Cursor>: StateMachine {
    typealias Reply = [Page<Item, Cursor>]
    typealias Loader = @MainActor (Cursor) -> Request<Page<Item, Cursor>>

    /// What is known of the request in flight.
    private struct Progress {
        let end: PagedEnd
        var edits: PendingEdits<Item>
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

    init(first: Cursor, key: PagedItems<Item>.Key?, loader: Loader?) {
        self.first = first
        self.loader = loader
        state = Versioned(PagerState())
        items = PagedItems(key: key ?? idKey())
    }

    init(showing state: PagerState<Item>) {
        first = nil
        self.state = Versioned(state)
        items = PagedItems(state.items, key: nil)
    }

    mutating func answer(_ call: PagerCall<Item>) -> [Action] {
        switch call {
        case .loadMore(let end): loadMore(at: end)
        case .retry: retry()
        case .refresh: refresh()
        case .reset: reset()
        case .insert(let item, let position): insert(item, near: position)
        case .update(let item, let isOld): update(item, replacing: isOld)
        case .remove(let shouldBeRemoved): remove(where: shouldBeRemoved)
        }
    }

    // MARK: Loading

    private mutating func loadMore(at end: PagedEnd) -> [Action] {
        switch state.value[end] {
        case .moreToLoad: return load(at: end)
        // The view has seen this request's page and wants the one after, but the request has yet to complete.
        case .loading: if progress?.end == end, progress?.hasPage == true { progress?.isMoreWanted = true }
        case .loaded, .empty, .failed: break
        }
        return []
    }

    private mutating func retry() -> [Action] {
        guard loader != nil else { return [] }
        if state.value.phase.failure != nil { setRefreshing(isAtFirst && !items.all.isEmpty) }
        return PagedEnd.allCases.flatMap { state.value[$0].failure == nil ? [] : load(at: $0) }
    }

    private mutating func refresh() -> [Action] {
        guard loader != nil else { return [] }
        (isAtFirst, progress) = (true, nil)
        if state.value.previousPhase != .loaded { enter(.moreToLoad, at: .previous) }
        setRefreshing(true)
        return load(at: .next)
    }

    private mutating func reset() -> [Action] {
        (isAtFirst, progress) = (true, nil)
        removeAllItems()
        enter(.moreToLoad, at: .next)
        setRefreshing(false)
        return [.cancel]
    }

    mutating func restart(keepingPrevious: Bool, with loader: @escaping Loader) -> [Action] {
        self.loader = loader
        showsOldQuery = keepingPrevious && !items.all.isEmpty
        return showsOldQuery ? refresh() : reset() + load(at: .next)
    }

    mutating func receive(_ news: RequestNews<Reply>, from key: SoleRequest) -> [StateAction<SoleRequest, Reply, Never>]
    {
        if case .failed(let error) = news { return fail(with: error) }
        if case .value(let pages, _) = news, !pages.isEmpty { add(pages) }
        guard news.isFinal else { return [] }
        if progress?.hasPage == false { add([Page(items: [])]) }
        return finish()
    }

    /// Starts the request for `end`, or leaves it to follow the one in flight.
    private mutating func load(at end: PagedEnd) -> [Action] {
        guard let loader, let cursor = end == .next && isAtFirst ? first : cursors[end] else { return [] }
        // Nothing can go before items that are waiting to be replaced.
        guard end == .next || !isAtFirst || progress != nil else { return [] }
        enter(.loading, at: end)
        guard progress == nil else { return [] }
        progress = Progress(end: end, edits: PendingEdits(key: items.key))
        items.protected = []
        return [.start { loader(cursor).batched() }]
    }

    private mutating func loadWaitingEnd() -> [Action] {
        PagedEnd.allCases.flatMap { state.value[$0] == .loading ? load(at: $0) : [] }
    }

    private mutating func add(_ pages: Reply) {
        guard let end = progress?.end else { return }
        for page in pages {
            if progress?.hasPage == true { extend(with: page, at: end) } else { addFirst(page, at: end) }
        }
        showItems()
        setRefreshing(false)
    }

    /// A request's first page replaces whatever lies past its cursor: the old list, or half a failed stream.
    private mutating func addFirst(_ page: Page<Item, Cursor>, at end: PagedEnd) {
        if isAtFirst { beginList(with: page) } else { items.removeLoose(at: end) }
        extend(with: page, at: end)
        progress?.edits.dropPredicates()
        progress?.hasPage = true
    }

    private mutating func extend(with page: Page<Item, Cursor>, at end: PagedEnd) {
        items.add(progress?.edits.applied(to: page.items) ?? page.items, at: end)
        guard let cursor = end == .next ? page.next : page.previous else {
            progress?.hasMore = false
            return
        }
        progress?.hasMore = true
        cursors[end] = cursor
        settle(at: end)
    }

    private mutating func beginList(with page: Page<Item, Cursor>) {
        let isPreviousWanted = state.value.previousPhase == .loading
        let kept = items.keepingProtected(for: page.items, hasPrevious: page.previous != nil)
        removeAllItems()
        items = kept
        guard let previous = page.previous else { return }
        cursors[.previous] = previous
        enter(isPreviousWanted ? .loading : .moreToLoad, at: .previous)
    }

    private mutating func finish() -> [Action] {
        guard let finished = progress.take() else { return [] }
        settle(at: finished.end)
        if !finished.hasMore { items.close(finished.end) }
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

    private mutating func insert(_ item: Item, near position: Int) -> [Action] {
        progress?.edits.set(item, to: item)
        let isAtRisk = progress.map { !$0.hasPage && (isAtFirst || items.hasLoose(at: $0.end)) } ?? false
        guard items.insert(item, near: position, isProtected: isAtRisk, isOpen: state.value.isOpen) else {
            return replace(where: { [key = items.key, taken = items.key?(item)] in key?($0) == taken }, with: item)
        }
        showItems()
        guard isAtRisk, items.key == nil, !(Item.self is any Equatable.Type), let end = progress.take()?.end else {
            return []
        }
        // Nothing would tell whether the reply has the item, so a newer reply is asked for.
        return load(at: end)
    }

    private mutating func update(_ item: Item, replacing isOld: (Item) -> Bool) -> [Action] {
        let isRemoved = progress?.edits.applied(to: [item]).isEmpty ?? false
        if !isRemoved { progress?.edits.set(item, to: item) }
        return replace(where: isOld, with: item)
    }

    private mutating func remove(where shouldBeRemoved: @escaping (Item) -> Bool) -> [Action] {
        let actions = replace(where: shouldBeRemoved, with: nil)
        if progress?.hasPage == false { progress?.edits.removeUnloaded(where: shouldBeRemoved, sparing: items.all) }
        return actions
    }

    private mutating func replace(where isPicked: (Item) -> Bool, with replacement: Item?) -> [Action] {
        let picks = items.all.map { (item: $0, isPicked: isPicked($0)) }
        guard picks.contains(where: { $0.isPicked }) else { return [] }
        for pick in picks where pick.isPicked { progress?.edits.set(pick.item, to: replacement) }
        items.replaceEach(with: picks.map { $0.isPicked ? replacement : $0.item })
        showItems()
        return []
    }

    // MARK: Showing. Any write to `state` is published, so these write only what differs.

    private mutating func removeAllItems() {
        let hadItems = !items.all.isEmpty
        (items, cursors, showsOldQuery) = (PagedItems(key: items.key), [:], false)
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

/// The `id`, if `Item` is `Identifiable`. An overload could not do this: generic code that makes a pager would miss it.
@MainActor
private func idKey<Item>() -> PagedItems<Item>.Key? {
    func key<Row: Identifiable>(of _: Row.Type) -> Any { { $0.id } as PagedItems<Row>.Key }
    return (Item.self as? any Identifiable.Type).flatMap { key(of: $0) as? PagedItems<Item>.Key }
}
