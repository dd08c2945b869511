import Runnel

/// The lists of a ``PagedQueryCache``.
///
/// - Owner: the cache, which closes it when it is freed, since the lists hold it too.
@MainActor
final class ListTable<Key: Hashable, Row: Identifiable, Cursor> {
    typealias List = CachedList<Key, Row, Cursor>

    let rows: EntryTable<Row.ID, Row>
    let rules: CacheRules
    let first: Cursor
    let contains: (@MainActor (Key, Row) -> Bool)?
    let order: (@MainActor (Row, Row) -> Bool)?
    let window: Int?
    let request: (Key, Cursor) -> Request<Page<Row, Cursor>>

    /// What an unfinished mutation keeps alive.
    weak var cache: AnyObject?
    var file: ListFile<Key, Row, Cursor>?
    /// Oldest first. A saved list stays here without its segments, so that it can note the rows that join it.
    private(set) var all: [List] = []

    private var lists: [Key: List] = [:]
    private var lastOutdating: Tick = Moment.doubtful

    init(
        rows: EntryTable<Row.ID, Row>, rules: CacheRules, first: Cursor, contains: (@MainActor (Key, Row) -> Bool)?,
        order: (@MainActor (Row, Row) -> Bool)?, window: Int?,
        request: @escaping (Key, Cursor) -> Request<Page<Row, Cursor>>
    ) {
        require((contains == nil) == (order == nil), "A list follows its rows only with both contains and orderedBy.")
        require(window ?? 1 > 0, "A window must have room for a row.")
        self.rows = rows
        self.rules = rules
        self.first = first
        self.contains = contains
        self.order = order
        self.window = window
        self.request = request
        rows.followers.append(
            RowFollower(
                owner: ObjectIdentifier(self), rowDidChange: follow, outdate: outdate, doubtsDidChange: saveStaleness,
                reset: reset))
    }

    /// The key's list, which is made if need be. A saved one is not opened.
    func list(for key: Key) -> List {
        if let list = lists[key] { return list }
        let list = List(key, in: self)
        lists[key] = list
        all.append(list)
        list.markDirty()
        return list
    }

    func openList(for key: Key) -> List {
        let list = list(for: key)
        list.open()
        return list
    }

    func remove(_ list: List) {
        guard lists[list.key] === list else { return }
        Transaction.drop(list)
        lists[list.key] = nil
        all.removeAll { $0 === list }
    }

    func handle(_ event: ClientEvent) {
        // A reset comes through the rows.
        if event != .reset { rules.handle(event, for: all.filter { $0.isWatchedForData }) }
    }

    func close() {
        rows.followers.removeAll { $0.owner == ObjectIdentifier(self) }
        rules.retention.removeAll()
        for list in all {
            list.splitAndSave()
            list.cancelRequests()
            list.removeAllSegments()
        }
        file = nil
        rows.setFile(nil, for: self)
        Transaction.drop((exchange(&all, with: []), exchange(&lists, with: [:])))
    }

    private func follow(_ entry: Entry<Row.ID, Row>) {
        guard order != nil || !entry.members.isEmpty else { return }
        if order != nil { file?.section.invalidateIfUnopened() }
        for list in all { list.follow(entry) }
    }

    private func outdate(asOf tick: Tick, isByMutation: Bool) {
        // A mutation of many rows calls this for each, with the same tick.
        guard order == nil || !isByMutation, exchange(&lastOutdating, with: tick) != tick else { return }
        file?.section.invalidateIfUnopened()
        for list in all { list.outdate(asOf: tick, isByMutation: isByMutation) }
    }

    private func saveStaleness() {
        for list in all where file != nil { list.markDirty() }
    }

    private func reset() {
        rules.isSuspended = true
        for list in all {
            for placement in exchange(&list.edits, with: ListEdits()).placements { placement.job?.cancel() }
            list.forget()
        }
        file?.formerRows?.section.erase()
        file?.section.erase()
    }
}
