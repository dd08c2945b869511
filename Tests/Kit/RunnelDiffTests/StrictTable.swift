import RunnelDiff

struct IllegalBatch: Error, Equatable {
    let reason: String
}

private func require(_ condition: Bool, _ reason: String) throws {
    if !condition { throw IllegalBatch(reason: reason) }
}

/// Makes all changes at once, as a table view does: what arrives takes its place, and what stays fills the gaps.
private func rearrange<Element>(_ old: [Element], removing: [Int], placing: [(Int, Element)]) throws -> [Element] {
    try require(removing.allSatisfy(old.indices.contains), "old index out of range")
    try require(Set(removing).count == removing.count, "old index used twice")
    try require(Set(placing.map(\.0)).count == placing.count, "new index used twice")
    var result = old.indices.filter { !removing.contains($0) }.map { old[$0] }
    for (index, element) in placing.sorted(by: { $0.0 < $1.0 }) {
        try require((0...result.count).contains(index), "new index out of range")
        result.insert(element, at: index)
    }
    return result
}

extension Array {
    fileprivate func at(_ index: Int) throws -> Element {
        try require(indices.contains(index), "index out of range")
        return self[index]
    }
}

/// Applies flat changes, reading from `new` only what is inserted or updated.
func apply<Element>(_ changes: Changeset, to old: [Element], reading new: [Element]) throws -> [Element] {
    var old = old
    for update in changes.updates { old[update.old] = try new.at(update.new) }
    let placed =
        try changes.insertions.map { ($0, try new.at($0)) } + changes.moves.map { ($0.new, try old.at($0.old)) }
    return try rearrange(old, removing: changes.deletions + changes.moves.map(\.old), placing: placed)
}

/// Applies sectioned changes, reading from `new` only what is inserted or updated.
func apply(_ changes: SectionedChangeset, to old: [Group], reading new: [Group]) throws -> [Group] {
    let rows = changes.rows
    var old = old
    for update in changes.sections.updates { old[update.old].header = try new.at(update.new).header }
    for update in rows.updates {
        old[update.old.section].rows[update.old.row] = try new.at(update.new.section).rows.at(update.new.row)
    }

    var structure = changes.sections
    structure.updates = []
    let origins: [Int?] = try apply(structure, to: Array(old.indices), reading: new.map { _ in nil })
    try require(origins.count == new.count, "wrong number of sections")

    let leaving = rows.deletions + rows.moves.map(\.old)
    let arriving =
        try rows.insertions.map { ($0, try new.at($0.section).rows.at($0.row)) }
        + rows.moves.map { ($0.new, try old.at($0.old.section).rows.at($0.old.row)) }
    return try origins.enumerated().map { index, origin in
        let placed = arriving.filter { $0.0.section == index }.map { ($0.0.row, $0.1) }
        var section = origin.map { old[$0] } ?? new[index]
        let removed = origin == nil ? placed.map(\.0) : leaving.filter { $0.section == origin }.map(\.row)
        section.rows = try rearrange(section.rows, removing: removed, placing: placed)
        try require(section.rows.count == new[index].rows.count, "wrong number of rows")
        return section
    }
}

/// A table view that keeps its cells between batches, and rejects every batch that UIKit rejects or mishandles.
struct StrictTable {
    private(set) var shown: [Group]

    mutating func perform(_ changes: SectionedChangeset, dataSource: [Group]) throws {
        let (sections, rows) = (changes.sections, changes.rows)
        try requireUpdatesStandAlone(sections)
        try requireUpdatesStandAlone(rows)

        let busyOld = Set(sections.deletions + (sections.moves + sections.updates).map(\.old))
        let busyNew = Set(sections.insertions + (sections.moves + sections.updates).map(\.new))
        let oldRows = rows.deletions + (rows.moves + rows.updates).map(\.old)
        let newRows = rows.insertions + rows.moves.map(\.new)
        try require(busyOld.isDisjoint(with: oldRows.map(\.section)), "row leaves a changing section")
        try require(busyNew.isDisjoint(with: newRows.map(\.section)), "row enters a changing section")

        shown = try apply(changes, to: shown, reading: dataSource)
        try require(shown == dataSource, "stale cells")
    }

    private func requireUpdatesStandAlone<Position>(_ changes: ListChanges<Position>) throws {
        let vacated = Set(changes.deletions + changes.moves.map(\.old))
        try require(vacated.isDisjoint(with: changes.updates.map(\.old)), "reloaded and moved or deleted")
    }
}
