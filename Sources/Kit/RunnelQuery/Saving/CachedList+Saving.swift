import Foundation
import Runnel

/// How far a list's records are behind it.
struct ListSaving<Row: Identifiable, Cursor> {
    /// The segments that have changed in this transaction.
    var segments: [Segment<Row, Cursor>] = []
    /// Whether the list's header has changed in this transaction.
    var isUnsaved: Bool = false
    var isSavedAsStale: Bool = false
    /// When its rows last changed, in seconds since 1970. It expires from then, so a list that pushes keep current stays.
    var savedAt: Double = 0
    var revision: Tick = 0
}

extension CachedList {
    /// About how many rows a saved list opens with.
    private static var openingSize: Int { 50 }
    /// How many rows may wait for segments that are only in the file, before they are put there.
    private static var strayLimit: Int { 32 }

    /// Whether the next launch must fetch it again.
    var isStaleInFile: Bool { isInvalid || table.rows.hasDoubts }

    /// Loads the first rows of a list that is only in the file.
    func open() {
        guard segments.isEmpty, let anchor = header?.anchor else { return }
        markDirty()
        guard load(anchor, at: .next) != nil else { return forget() }
        for end in PagedEnd.allCases {
            while rows.visible.count < Self.openingSize, loadSaved(at: end) != nil {}
        }
        // A row that was saved as stale was being changed, and may have left the list.
        if rows.visible.contains(where: { $0.entry.isInvalid }) { invalidate(asOf: QueryClock.tick()) }
        saving.revision = rows.output.revision
    }

    /// Loads the segment beyond an end from the file. If that has gone, the list is fetched again.
    func loadSaved(at end: PagedEnd) -> Segment? {
        guard let edge = edge(end), let id = edge.ends[end].neighbour else { return nil }
        if !segments.contains(where: { $0.id == id }), let segment = load(id, at: end) { return segment }
        edge.ends[end].neighbour = nil
        invalidate(asOf: QueryClock.tick())
        return nil
    }

    /// How many pages beyond an end are only in the file.
    func savedPageCount(beyond end: PagedEnd) -> Int {
        var (count, next, visited): (Int, Int?, Set<Int>) = (0, edge(end)?.ends[end].neighbour, [])
        while let id = next, visited.insert(id).inserted, let saved = table.file?.segment(id, of: self) {
            count += saved.likelyPageCount
            next = saved.ends[end].neighbour
        }
        return count
    }

    /// Call it before the list gets another file. A list that is partly in the old file is forgotten, and so fetched
    /// again.
    func forgetSavedSegments() {
        guard table.file != nil,
            segments.isEmpty || PagedEnd.allCases.contains(where: { edge($0)?.ends[$0].neighbour != nil })
        else { return }
        let file = table.file.take()
        forget()
        table.file = file
    }

    /// Splits the segments that have grown too long, and writes those that this transaction has changed.
    func splitAndSave() {
        if segments.isEmpty, header?.strays.count ?? 0 >= Self.strayLimit, saving.isUnsaved { open() }
        saving.segments.forEach(split)
        let changed = exchange(&saving.segments, with: [])
        for segment in changed { segment.isUnsaved = false }
        guard let file = table.file, header != nil else { return }
        for segment in changed {
            let members = segment.members.filter { !$0.isProvisional && $0.entry.confirmed != nil }
            let saved = SavedSegment(
                ids: members.map { $0.entry.key }, ranks: members.map { $0.rank }, ends: segment.ends,
                cursor: segment.cursor, pageCount: segment.pageCount)
            file.write(saved, as: segment.id, of: self)
        }
        if saving.isUnsaved { fileStrays(in: file) }
        let now = Date().timeIntervalSince1970
        let isEdited = exchange(&saving.revision, with: rows.output.revision) != rows.output.revision && hasValue
        let isRenewed =
            exchange(&saving.isUnsaved, with: false) || !changed.isEmpty || (isEdited && now > saving.savedAt + 60)
        if isRenewed { saving.savedAt = now }
        if exchange(&saving.isSavedAsStale, with: isStaleInFile) != isStaleInFile || isRenewed {
            file.write(self, savedAt: saving.savedAt)
        }
    }

    private func load(_ id: Int, at end: PagedEnd) -> Segment? {
        guard let saved = table.file?.segment(id, of: self) else { return nil }
        let segment = makeSegment(id: id, tick: Moment.saved)
        (segment.ends, segment.cursor) = (saved.ends, saved.cursor)
        segment.pageCount = saved.likelyPageCount
        // While this is set, adding its rows does not queue the segment to be written again.
        segment.isUnsaved = true
        attach(segment, at: end)
        let entries = saved.ids.map { table.rows.entry(for: $0, isKept: true) }
        if !entries.allSatisfy({ $0.isKnown }) { invalidate(asOf: QueryClock.tick()) }
        admit(zip(entries, saved.ranks).filter { $0.0.confirmed != nil }.map { ($0, $1) }, to: segment, at: end)
        segment.isUnsaved = false
        if segment.members.count != saved.ids.count { segment.markUnsaved() }
        takeStrays()
        followCandidates(nil)
        return segment
    }

    /// Moves the header's ``ListHeader/strays`` into the records of their segments, so that the header stays quick to
    /// save. That may read every segment, so a long list lets more strays gather first.
    private func fileStrays(in file: ListFile<Key, Row, Cursor>) {
        guard let header, header.strays.count >= max(Self.strayLimit, header.segmentCount / 4), hasValue else { return }
        var strays = header.strays.compactMap { table.rows.entry(for: $0, isKept: true).confirmed }.filter(contains)
        for end in PagedEnd.allCases {
            guard let boundary = edge(end)?.ends[end], let bound = boundary.row else { continue }
            var waiting = strays.filter { isBeyond($0, bound, at: end) }.sorted { isBeyond($1, $0, at: end) }[...]
            strays.removeAll { isBeyond($0, bound, at: end) }
            var (next, visited): (Int?, Set<Int>) = (boundary.neighbour, [])
            while !waiting.isEmpty, let id = next, visited.insert(id).inserted, var saved = file.segment(id, of: self) {
                let own = waiting.prefix { row in saved.ends[end].row.map { !isBeyond(row, $0, at: end) } ?? true }
                waiting.removeFirst(own.count)
                next = saved.ends[end].neighbour
                guard !own.isEmpty else { continue }
                saved.ids += own.map { $0.id }
                saved.ranks += own.map { _ in nextRank(at: .next) }
                file.write(saved, as: id, of: self)
            }
        }
        self.header?.strays = strays.map { $0.id }
    }

    private func takeStrays() {
        guard let strays = header?.strays, !strays.isEmpty else { return }
        header?.strays = []
        for entry in strays.map({ table.rows.entry(for: $0, isKept: true) }) {
            follow(entry, isExpected: true)
            noteStray(entry)
        }
        saving.isUnsaved = true
    }
}
