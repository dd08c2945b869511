import Foundation
import Runnel

/// One list of a ``PagedQueryCache``: its segments, and the requests that extend or replace them.
@MainActor
final class CachedList<Key: Hashable, Row: Identifiable, Cursor>: Resource {
    typealias Entry = RunnelQuery.Entry<Row.ID, Row>
    typealias Segment = RunnelQuery.Segment<Row, Cursor>

    /// The request for the page beyond one end.
    private struct Extension {
        var isWanted: Bool = false
        var work: Work<Page<Row, Cursor>>?
        var log: RowLog<Row.ID, Row>?
        /// What the pager has been asked to remove since the page was asked for.
        var removals: [(Row) -> Bool] = []
        var failure: (any Error)?
    }

    let key: Key
    let table: ListTable<Key, Row, Cursor>
    let rows: ListRows<Row.ID, Row>
    /// Those in memory, in order.
    var segments: [Segment] = []
    /// `nil` until it has loaded.
    var header: ListHeader<Row, Cursor>?
    var edits: ListEdits<Row.ID> = ListEdits()
    var saving: ListSaving<Row, Cursor> = ListSaving()

    private var extensions: Ends<Extension> = Ends(Extension())
    private var reload: ListReload<Row, Cursor>?
    /// Where the user has asked to start again, until that has succeeded.
    private var restart: Cursor?
    private var isJumping: Bool = false
    private var isRestartAsked: Bool = false
    private var isOutdatedByMutation: Bool = false

    init(_ key: Key, in table: ListTable<Key, Row, Cursor>) {
        self.key = key
        self.table = table
        rows = ListRows(order: table.order)
        super.init(.lists, rules: table.rules)
    }

    override var hasValue: Bool { !segments.isEmpty }
    override var reloadStart: Tick? { reload?.start }
    override var activity: QueryActivity {
        (reload?.work ?? extensions.next.work ?? extensions.previous.work)?.activity ?? .idle
    }

    /// Whether the user waits for the rows to be replaced. A poll is not shown as that.
    var isRefreshing: Bool { isRestartAsked && activity == .fetching }
    var isLoading: Bool { activity != .idle }

    func phase(at end: PagedEnd) -> PagerPhase {
        let state = extensions[end]
        if state.isWanted || state.work != nil { return .loading }
        if end == .next, reload != nil, !hasValue || failure != nil || isRefreshing { return .loading }
        if let error = state.failure ?? (end == .next ? failure?.error : nil) { return .failed(error) }
        if edge(end)?.ends[end].isOpen ?? (end == .next) { return .moreToLoad }
        return end == .next && rows.visible.isEmpty && edge(.previous)?.ends.previous.isOpen == false ? .empty : .loaded
    }

    func edge(_ end: PagedEnd) -> Segment? {
        end == .next ? segments.last : segments.first
    }

    // MARK: Calls

    func loadMore(at end: PagedEnd) {
        guard phase(at: end) == .moreToLoad || isRefreshing else { return }
        if hasValue { extensions[end].isWanted = true } else { reloadIfStale() }
        markDirty()
    }

    func retry() {
        for end in PagedEnd.allCases where extensions[end].failure != nil {
            replace(&extensions[end].failure, with: nil)
            extensions[end].isWanted = true
        }
        if failure != nil, reload == nil { restart(from: restart) }
        markDirty()
    }

    func removeFromComingPages(where shouldBeRemoved: @escaping (Row) -> Bool) {
        for end in PagedEnd.allCases where extensions[end].work != nil {
            extensions[end].removals.append(shouldBeRemoved)
        }
    }

    override func refresh() {
        restart(from: table.first)
        isJumping = false
    }

    /// Replaces the pages with the one at `cursor`.
    func jump(to cursor: Cursor) {
        restart(from: cursor)
        isJumping = true
    }

    /// Loads the list again, from `cursor` or else where it is.
    private func restart(from cursor: Cursor?) {
        cancelRequests()
        (restart, isRestartAsked) = (cursor, true)
        super.refresh()
    }

    func outdate(asOf tick: Tick, isByMutation: Bool) {
        if isByMutation { isOutdatedByMutation = true }
        invalidate(asOf: tick)
    }

    /// Forgets the rows, in the file too. Whoever observes the list has it fetched again.
    func forget() {
        cancelRequests()
        removeAllSegments()
        table.file?.remove(self)
        replace(&header, with: nil)
        setFailure(nil)
        (confirmedAt, wantsReload, restart, isRestartAsked) = (Moment(), true, nil, false)
        markDirty()
    }

    override func evict() {
        removeAllSegments()
        if table.file == nil || header == nil { table.remove(self) }
    }

    func cancelRequests() {
        reload.take()?.cancel()
        for end in PagedEnd.allCases {
            cancelExtension(at: end)
            Transaction.drop(exchange(&extensions[end], with: Extension()))
        }
    }

    /// Cancels the request for the page beyond `end`. The request is made again when the list next settles.
    func cancelExtension(at end: PagedEnd) {
        guard let work = extensions[end].work.take() else { return }
        work.cancel()
        extensions[end].log.take()?.close()
        extensions[end].isWanted = true
    }

    // MARK: Loading

    override func settle() {
        if isWatchedForData {
            if reload == nil, wantsReload { beginReload() }
            let start = reload?.start
            reload?.advance(if: rules.mayFetch)
            if reload?.start != start { wantsReload = false }
            for end in PagedEnd.allCases { extend(at: end) }
        } else if wantsReload || isLoading {
            cancelRequests()
            (wantsReload, restart, isRestartAsked) = (false, nil, false)
        }
        reorderPlacements()
        edits.settle(isLoading: isLoading)
        splitAndSave()
        markObservers()
        tellObservers(isKept: hasValue && edits.isIdle)
        if watches.isEmpty, !hasValue, edits.isIdle { evict() }
    }

    private func beginReload() {
        var plan = reloadPlan(restartingFrom: restart, isByMutation: exchange(&isOutdatedByMutation, with: false))
        if isJumping, restart != nil { plan.reach = Ends(Reach()) }
        reload = ListReload(plan, for: self, rules: rules, log: RowLog(in: table.rows)) { [table, key] in
            table.request(key, $0)
        }
        reload?.didEnd = { [weak self] in self?.endReload(with: $0) }
    }

    private func endReload(with error: (any Error)?) {
        guard let reload = reload.take() else { return }
        isRestartAsked = false
        setFailure(error)
        if error == nil {
            restart = nil
            let shown = reload.startsOutsideWindow ? Set(segments.flatMap(\.shownIDs)) : nil
            for end in PagedEnd.allCases {
                cancelExtension(at: end)
                replace(&extensions[end].failure, with: nil)
            }
            replaceAll(with: reload.pages, from: Moment(tick: reload.start, time: rules.client.clock.time), reload.log)
            shown.map(trimToWindow(around:))
        } else {
            // A page that waited for the refresh must not hide its failure.
            for end in PagedEnd.allCases { extensions[end].isWanted = false }
        }
        reload.cancel()
    }

    private func extend(at end: PagedEnd) {
        if extensions[end].isWanted, !isRestartAsked, let boundary = edge(end)?.ends[end] {
            extensions[end].isWanted = false
            if boundary.neighbour != nil {
                didExtend(at: end, by: loadSaved(at: end))
            } else if let cursor = boundary.cursor {
                extensions[end].log = RowLog(in: table.rows)
                extensions[end].work = Work(
                    for: self, client: rules.client, retry: rules.retry,
                    make: { [table, key] in table.request(key, cursor) },
                    end: { [weak self] in self?.receive($0, from: cursor, start: $1, at: end) })
            }
        }
        extensions[end].work?.advance(if: rules.mayFetch)
    }

    private func receive(
        _ result: Result<Page<Row, Cursor>, any Error>, from cursor: Cursor, start: Tick, at end: PagedEnd
    ) {
        let state = exchange(&extensions[end], with: Extension(failure: result.failure))
        if case .success(let page) = result {
            for row in page.items where state.removals.contains(where: { $0(row) }) {
                edits.removals[row.id] = QueryClock.tick()
            }
            let segment = add(LoadedPage(page: page, cursor: cursor, start: start, end: end))
            followCandidates(state.log)
            didExtend(at: end, by: segment)
        }
        state.log?.close()
    }

    private func didExtend(at end: PagedEnd, by segment: Segment?) {
        guard let segment else { return }
        reload?.expect(segment.shownIDs, pageCount: segment.pageCount, at: end)
        if trimToWindow(at: end.opposite, sparing: segment) {
            cancelExtension(at: end.opposite)
            Transaction.drop(exchange(&extensions[end.opposite], with: Extension()))
        }
    }
}
