import Foundation
import Runnel

/// The stored form of a list, without its segments. Every later release must read it.
struct SavedList<Key, Row: Identifiable, Cursor> {
    let key: Key
    let header: ListHeader<Row, Cursor>
    /// In seconds since 1970.
    let fetchedAt: Double
    let isStale: Bool
}

extension SavedList: Codable where Key: Codable, Row: Codable, Row.ID: Codable, Cursor: Codable {}

/// The stored form of a segment. Its rows are in their own cache's records.
struct SavedSegment<Row: Identifiable, Cursor> {
    var ids: [Row.ID]
    var ranks: [Double]
    var ends: Ends<Boundary<Row, Cursor>>
    let cursor: Cursor?
    let pageCount: Int

    /// The count is only a guide to how much to refresh, and a damaged one must do no harm.
    var likelyPageCount: Int { min(max(pageCount, 0), 1_000) }
}

extension SavedSegment: Codable where Row: Codable, Row.ID: Codable, Cursor: Codable {}

/// Where a cache's lists are saved: a record for each, and one for each of its segments.
@MainActor
final class ListFile<Key: Hashable, Row: Identifiable, Cursor> {
    typealias List = CachedList<Key, Row, Cursor>

    let section: FileSection
    let rows: EntryFile<Row.ID, Row>
    /// The lists' own place for rows, if they use that of the rows' cache. An earlier version of the app may have saved
    /// only the lists, and so its calls there.
    let formerRows: EntryFile<Row.ID, Row>?

    private let listCoder: Coder<SavedList<Key, Row, Cursor>>
    private let segmentCoder: Coder<SavedSegment<Row, Cursor>>

    init(_ section: FileSection, rows: EntryFile<Row.ID, Row>, formerRows: EntryFile<Row.ID, Row>?)
    where Key: Codable, Row: Codable, Row.ID: Codable, Cursor: Codable {
        self.section = section
        self.rows = rows
        self.formerRows = formerRows
        (listCoder, segmentCoder) = (Coder(), Coder())
    }

    /// Gives `table` the saved lists that it lacks, without their segments, and saves those that it has.
    func restore(into table: ListTable<Key, Row, Cursor>) {
        for list in table.all {
            list.saving.isUnsaved = list.header != nil
            for segment in list.segments { segment.markUnsaved() }
        }
        let records = section.file.unchangedRecords(named: section.options.name, kind: .list)
        for (generation, record) in records.sorted(by: { $0.record.savedAt > $1.record.savedAt }) {
            guard record.savedAt >= section.cutoff, let saved = section.decode(record, listCoder) else { continue }
            let list = table.list(for: saved.key)
            guard list.header == nil else {
                if list.header?.generation != generation { remove(generation) }
                continue
            }
            list.header = saved.header
            list.confirmedAt = section.moment(fetchedAt: saved.fetchedAt, isStale: saved.isStale)
            (list.saving.savedAt, list.saving.isSavedAsStale) = (record.savedAt, list.isInvalid)
            guard !list.watches.isEmpty || !list.edits.isIdle else { continue }
            list.open()
            list.replayPlacements(after: Moment.saved)
            if list.failure != nil { list.reloadIfStale() }
        }
    }

    func write(_ list: List, savedAt: Double) {
        guard let header = list.header else { return }
        let saved = SavedList(
            key: list.key, header: header, fetchedAt: section.date(of: list.confirmedAt), isStale: list.isStaleInFile)
        section.write(
            saved, .list, header.generation, listCoder, savedAt: savedAt, owner: header.generation,
            keeps: rows.keeping(header.strays))
    }

    func remove(_ list: List) {
        list.header.map { remove($0.generation) }
    }

    func segment(_ id: Int, of list: List) -> SavedSegment<Row, Cursor>? {
        list.header.flatMap { section.read(.segment, "\($0.generation) \(id)", segmentCoder) }?.value
    }

    func write(_ segment: SavedSegment<Row, Cursor>, as id: Int, of list: List) {
        guard let generation = list.header?.generation else { return }
        section.write(
            segment, .segment, "\(generation) \(id)", segmentCoder, owner: generation, keeps: rows.keeping(segment.ids))
    }

    /// Tells a segment that is not in memory which one comes before it now.
    func link(_ id: Int, after previous: Int, in list: List) {
        guard var saved = segment(id, of: list) else { return }
        saved.ends.previous.neighbour = previous
        write(saved, as: id, of: list)
    }

    private func remove(_ generation: String) {
        section.file.write(nil, for: section.id(.list, generation))
        section.file.dropSegments(of: generation)
    }
}
