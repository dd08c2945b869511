import Runnel

/// A value for each end of a list.
struct Ends<Value> {
    var previous: Value
    var next: Value

    init(_ value: Value) {
        (previous, next) = (value, value)
    }

    subscript(end: PagedEnd) -> Value {
        get { end == .next ? next : previous }
        set { if end == .next { next = newValue } else { previous = newValue } }
    }
}

extension Ends: Codable where Value: Codable {}

extension PagedEnd {
    var opposite: PagedEnd { self == .next ? .previous : .next }
}

extension Page {
    subscript(end: PagedEnd) -> Cursor? { end == .next ? next : previous }
}

/// Where a segment ends, and how the list goes on from there.
struct Boundary<Row, Cursor> {
    /// In an ordered list, the outermost row that the server gave. A row that sorts beyond it does not join the
    /// segment.
    var row: Row?
    var cursor: Cursor?
    /// The id of the segment beyond, which may be only in the file.
    var neighbour: Int?

    var isOpen: Bool { cursor != nil || neighbour != nil }
}

extension Boundary: Codable where Row: Codable, Cursor: Codable {}

/// A run of a list's rows: a page, or a part of a long one. It is what a window drops, and what a file has one record for.
@MainActor
final class Segment<Row: Identifiable, Cursor>: MemberGroup<Row.ID, Row> {
    let id: Int
    /// When it was asked for. An older reply cannot add a row to it.
    let tick: Tick
    var ends: Ends<Boundary<Row, Cursor>> = Ends(Boundary())
    /// What it was asked for with. If a page is split, only one of its parts keeps the cursor and ``pageCount``.
    var cursor: Cursor?
    var pageCount: Int = 0
    var isUnsaved: Bool = false

    private let didChange: (Segment) -> Void

    init(id: Int, tick: Tick, didChange: @escaping (Segment) -> Void) {
        self.id = id
        self.tick = tick
        self.didChange = didChange
    }

    override func markUnsaved() {
        if !exchange(&isUnsaved, with: true) { didChange(self) }
    }
}

/// What a list knows beside its segments. A file has it even for a list that is not in memory.
struct ListHeader<Row: Identifiable, Cursor> {
    /// Names this load of the list, which its segments belong to.
    var generation: String
    /// The cursor of the page that was loaded first, and the segment that has it. A saved list opens there.
    var origin: Cursor
    var anchor: Int = 0
    /// Whether new rows come after that page and old ones before it, as in a chat.
    var growsBackwards: Bool = false
    var segmentCount: Int = 0
    var ranks: Ends<Double> = Ends(0)
    /// The outermost rows of all its segments, at the ends that are open.
    var extent: Ends<Row?> = Ends(nil)
    /// The rows that have joined a part of the list that is only in the file. They are added to it when it is read.
    var strays: [Row.ID] = []
}

extension ListHeader: Codable where Row: Codable, Row.ID: Codable, Cursor: Codable {}
