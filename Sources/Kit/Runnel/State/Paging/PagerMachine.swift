/// The logic of a ``Pager``.
struct PagerMachine<Item, Cursor>: StateMachine {
    typealias Reply = Page<Item, Cursor>
    typealias Loader = @MainActor (Cursor) -> Request<Reply>

    /// A place in the list from which loading can go on.
    private struct Checkpoint {
        let cursor: Cursor
        /// How many items come before it.
        var itemCount: Int
    }

    /// What is known of the request in flight.
    private struct Progress {
        var hasPage: Bool = false
        var hasMore: Bool = false
        var isMoreWanted: Bool = false
        var edits: ItemEdits<Item> = ItemEdits()
    }

    private(set) var state: Versioned<PagerState<Item>> = Versioned(PagerState())

    private let start: Checkpoint
    /// `nil` while the pager waits for its first query.
    private var loader: Loader?
    private var checkpoint: Checkpoint
    private var progress: Progress = Progress()
    private var spare: SpareItems<Item> = SpareItems()

    private var items: [Item] { state.value.items }
    private var phase: PagerPhase { state.value.phase }

    init(first: Cursor, loader: Loader?) {
        start = Checkpoint(cursor: first, itemCount: 0)
        checkpoint = start
        self.loader = loader
    }

    // MARK: Loading

    mutating func loadMore() -> [Action] {
        switch phase {
        case .moreToLoad: return load(isRefreshing: false)
        // The view has seen this request's page and wants the one after, but the request has yet to complete.
        case .loading: progress.isMoreWanted = progress.hasPage
        case .loaded, .empty, .failed: break
        }
        return []
    }

    mutating func retry() -> [Action] {
        phase.failure == nil ? [] : load(isRefreshing: checkpoint.itemCount == 0 && !items.isEmpty)
    }

    mutating func refresh() -> [Action] {
        checkpoint = start
        return load(isRefreshing: true)
    }

    mutating func reset() -> [Action] {
        (checkpoint, progress, spare) = (start, Progress(), SpareItems())
        if !items.isEmpty { state.value.items = [] }
        enter(.moreToLoad)
        return [.cancel]
    }

    mutating func restart(with loader: @escaping Loader) -> [Action] {
        self.loader = loader
        return reset() + loadMore()
    }

    mutating func receive(_ news: RequestNews<Reply>) -> [StateAction<Reply, Never>] {
        switch news {
        case .value(let page, let isLast):
            add(page)
            return isLast ? finish() : []
        case .finished:
            if !progress.hasPage { add(Page(items: [])) }
            return finish()
        case .failed(let error):
            progress = Progress()
            enter(.failed(error))
            return []
        }
    }

    private mutating func load(isRefreshing: Bool) -> [Action] {
        guard let loader else { return [] }
        progress = Progress()
        enter(.loading, isRefreshing: isRefreshing)
        return [.start { [cursor = checkpoint.cursor] in loader(cursor) }]
    }

    private mutating func add(_ page: Reply) {
        // A request's first page replaces whatever lies past its checkpoint: the old list, or half a failed stream.
        let keptCount = progress.hasPage ? items.count : checkpoint.itemCount
        spare.catchUp(with: items[..<keptCount], adding: progress.edits.applied(to: page.items))
        spare.changePlaces(with: &state.value.items)
        spare.truncate(to: keptCount)
        enter(.loading)
        progress.hasPage = true
        progress.hasMore = page.next != nil
        if let next = page.next { checkpoint = Checkpoint(cursor: next, itemCount: items.count) }
    }

    private mutating func finish() -> [Action] {
        let finished = exchange(&progress, with: Progress())
        enter(finished.hasMore ? .moreToLoad : items.isEmpty ? .empty : .loaded)
        return finished.isMoreWanted ? loadMore() : []
    }

    private mutating func enter(_ newPhase: PagerPhase, isRefreshing: Bool = false) {
        guard newPhase != phase || isRefreshing != state.value.isRefreshing else { return }
        state.value.phase = newPhase
        state.value.isRefreshing = isRefreshing
    }

    // MARK: Editing

    /// Applies the edits that `edit` picks to the items, and later to the reply that is on its way, which is older.
    mutating func editItems(_ edit: (Item) -> ItemEdits<Item>.Edit?) -> [Action] {
        let edits = items.map(edit)
        guard edits.contains(where: { $0 != nil }) else { return [] }
        let isAwaitingReply = phase == .loading && !progress.hasPage
        var (edited, settledCount, isReplyUseless) = ([Item](), 0, false)
        for (index, (item, edit)) in zip(items, edits).enumerated() {
            let isSettled = index < checkpoint.itemCount
            if let edit, isAwaitingReply, !progress.edits.record(edit, of: item), !isSettled { isReplyUseless = true }
            guard let kept = edit.map(\.result) ?? item else { continue }
            edited.append(kept)
            if isSettled { settledCount += 1 }
        }
        state.value.items = edited
        checkpoint.itemCount = settledCount
        spare = SpareItems()
        if edited.isEmpty, phase == .loaded { enter(.empty) }
        // The reply may bring back an item that cannot be recognised, so ask again.
        return isReplyUseless ? load(isRefreshing: state.value.isRefreshing) : []
    }
}
