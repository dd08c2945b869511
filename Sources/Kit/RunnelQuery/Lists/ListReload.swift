import Runnel

/// A page as it came.
struct LoadedPage<Row, Cursor> {
    let page: Page<Row, Cursor>
    let cursor: Cursor
    /// When it was asked for.
    let start: Tick
    /// The end at which it extends the pages before it.
    let end: PagedEnd
}

/// How far a reload has to go in one direction.
struct Reach<ID: Hashable> {
    /// How many pages with none of the old rows a reload goes through in search of them.
    private static var searchLimit: Int { 20 }

    var pageCount: Int = 0
    /// Whether the old rows must be found, however many new ones have come before them.
    var isSearching: Bool = false

    private var unseen: Set<ID> = []
    private var total: Int = 0
    private var outermost: ID?
    private var pagesWithoutOldRows: Int = 0
    private var didFindAny: Bool = false

    /// Adds rows that were showing, and that the reload should find. The outermost comes last.
    mutating func expect(_ ids: [ID]) {
        unseen.formUnion(ids)
        total += ids.count
        outermost = ids.last ?? outermost
    }

    mutating func see(_ ids: [ID]) {
        let count = unseen.count
        unseen.subtract(ids)
        didFindAny = unseen.count < count
    }

    /// Whether to ask for another page, which it then counts.
    mutating func goesOn() -> Bool {
        pageCount -= 1
        guard pageCount < 0 else { return true }
        let isMostFound = unseen.count * 2 <= total
        if unseen.isEmpty || (isMostFound && outermost.map(unseen.contains) == false) { return false }
        if didFindAny { return true }
        pagesWithoutOldRows += 1
        return isSearching && !isMostFound && pagesWithoutOldRows <= Self.searchLimit
    }
}

/// Loads a list's pages again, outwards from one of them. Nobody sees them until the last has come.
@MainActor
final class ListReload<Row: Identifiable, Cursor> {
    struct Plan {
        let origin: Cursor
        var reach: Ends<Reach<Row.ID>>
        let followsRows: Bool
        var startsOutsideWindow: Bool = false
    }

    let log: RowLog<Row.ID, Row>
    /// Whether it began at a page that the window had dropped.
    let startsOutsideWindow: Bool
    var didEnd: ((any Error)?) -> Void = { _ in }
    private(set) var pages: [LoadedPage<Row, Cursor>] = []
    private(set) var work: Work<Page<Row, Cursor>>?

    private unowned let owner: Node
    private let rules: CacheRules
    private let request: (Cursor) -> Request<Page<Row, Cursor>>
    private let followsRows: Bool
    private var reach: Ends<Reach<Row.ID>>
    private var cursors: Ends<Cursor?> = Ends(nil)

    /// When its first page was asked for.
    var start: Tick { pages.first?.start ?? work?.start ?? .max }

    init(
        _ plan: Plan, for owner: Node, rules: CacheRules, log: RowLog<Row.ID, Row>,
        request: @escaping (Cursor) -> Request<Page<Row, Cursor>>
    ) {
        self.owner = owner
        self.rules = rules
        self.log = log
        self.request = request
        (reach, followsRows, startsOutsideWindow) = (plan.reach, plan.followsRows, plan.startsOutsideWindow)
        load(plan.origin, at: .next)
    }

    func advance(if isAllowed: Bool) {
        work?.advance(if: isAllowed)
    }

    /// Extends the reload by a page that the list has loaded meanwhile.
    func expect(_ ids: [Row.ID], pageCount: Int, at end: PagedEnd) {
        reach[end].pageCount = max(reach[end].pageCount, 0) + pageCount
        if followsRows { reach[end].expect(end == .next ? ids : ids.reversed()) }
    }

    func cancel() {
        work?.cancel()
        log.close()
        Transaction.drop(self)
    }

    private func load(_ cursor: Cursor, at end: PagedEnd) {
        work = Work(
            for: owner, client: rules.client, retry: rules.retry, make: { [request] in request(cursor) },
            end: { [weak self] result, start in
                switch result {
                case .success(let page): self?.take(LoadedPage(page: page, cursor: cursor, start: start, end: end))
                case .failure(let error): self?.didEnd(error)
                }
            })
    }

    private func take(_ loaded: LoadedPage<Row, Cursor>) {
        if pages.isEmpty { cursors.previous = loaded.page.previous }
        cursors[loaded.end] = loaded.page[loaded.end]
        pages.append(loaded)
        let ids = loaded.page.items.map { $0.id }
        for end in PagedEnd.allCases { reach[end].see(ids) }
        for end in [PagedEnd.next, .previous] {
            if let cursor = cursors[end].take(), reach[end].goesOn() { return load(cursor, at: end) }
        }
        didEnd(nil)
    }
}

extension CachedList {
    /// The end at which the window has dropped the page that was loaded first, if no cursor leads back there.
    private var endWithNoCursor: PagedEnd? {
        let end: PagedEnd = header?.growsBackwards == true ? .next : .previous
        let hasWayBack = segments.contains { $0.id == header?.anchor || $0.ends[end].cursor != nil }
        return hasWayBack || edge(end)?.ends[end].neighbour == nil ? nil : end
    }

    /// A reload that the user asked for has as many pages as there were. Any other also keeps the rows that were showing.
    func reloadPlan(restartingFrom restart: Cursor?, isByMutation: Bool) -> ListReload<Row, Cursor>.Plan {
        var reach = Ends(Reach<Row.ID>())
        if restart == nil, let header, let end = endWithNoCursor {
            // The saved pages are the only way back to that end, and are about to be replaced. So it starts there.
            let run = end == .previous ? segments : segments.reversed()
            reach[end.opposite].pageCount = run.reduce(savedPageCount(beyond: end)) { $0 + $1.pageCount } - 1
            reach[end.opposite].isSearching = true
            reach[end.opposite].expect(run.flatMap { end == .previous ? $0.shownIDs : $0.shownIDs.reversed() })
            return .init(origin: header.origin, reach: reach, followsRows: true, startsOutsideWindow: true)
        }
        let anchor = segments.firstIndex { $0.id == header?.anchor }
        guard let start = anchor ?? segments.firstIndex(where: { $0.cursor != nil }), let header else {
            return .init(origin: restart ?? header?.origin ?? table.first, reach: reach, followsRows: false)
        }
        for (end, run) in [(PagedEnd.next, Array(segments[start...])), (.previous, segments[...start].reversed())] {
            let ownPages = end == .next ? 1 : segments[start].pageCount
            reach[end].pageCount = max(run.reduce(0) { $0 + $1.pageCount } - ownPages, 0)
            reach[end].isSearching = isByMutation
            guard restart == nil else { continue }
            for segment in run { reach[end].expect(end == .next ? segment.shownIDs : segment.shownIDs.reversed()) }
        }
        let origin = anchor == nil ? segments[start].cursor ?? header.origin : header.origin
        return .init(origin: restart ?? origin, reach: reach, followsRows: restart == nil)
    }
}

extension Segment {
    /// The rows that show and that the server has, by rank.
    var shownIDs: [Row.ID] {
        members.filter { $0.row != nil && $0.entry.confirmed != nil }.sorted { $0.rank < $1.rank }.map { $0.entry.key }
    }
}
