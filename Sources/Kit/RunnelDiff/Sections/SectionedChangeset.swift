/// What turns one list of sections into another.
///
/// A table view cannot take all of this in one batch; ``stages(from:to:)`` splits it into batches that it can.
public struct SectionedChangeset: Hashable, Sendable {
    /// The changes to the sections. An update is a change of header. A section that moves takes its rows along.
    public var sections: Changeset

    /// The changes to the rows, within and across sections.
    ///
    /// Rows that go with a deleted section, or come with an inserted one, are not listed. Rows that move out of the one
    /// or into the other are.
    public var rows: ListChanges<RowPath>

    /// Creates a changeset from its parts.
    @inlinable
    public init(sections: Changeset = Changeset(), rows: ListChanges<RowPath> = ListChanges()) {
        self.sections = sections
        self.rows = rows
    }

    /// The number of changes to sections and rows together.
    public var count: Int { sections.count + rows.count }

    /// Whether nothing changed.
    public var isEmpty: Bool { count == 0 }
}

extension SectionedChangeset {
    /// Finds the changes between two lists of sections.
    ///
    /// As for a flat ``Changeset``, moves are as few as possible and ids may repeat. A row is looked for in its own
    /// section first, so one that is shown in two sections does not jump between them.
    ///
    /// - Complexity: O(*n* log *n*) in the number of rows and sections.
    @inlinable
    public init<ID, Header, Row>(from old: [ListSection<ID, Header, Row>], to new: [ListSection<ID, Header, Row>]) {
        typealias Pair = ListChanges<RowPath>.Pair
        let sections = Changeset(from: old, to: new) { $0.header == $1.header }
        let origins = sections.origins(newCount: new.count)

        // First each section on its own. What leaves one may yet arrive in another.
        var rows = ListChanges<RowPath>()
        var departures = sections.deletions.flatMap { section in
            old[section].rows.indices.map { RowPath(section: section, row: $0) }
        }
        var arrivals: [RowPath] = []
        for (section, origin) in origins.enumerated() {
            guard let origin else {
                arrivals += new[section].rows.indices.map { RowPath(section: section, row: $0) }
                continue
            }
            let changes = Changeset(from: old[origin].rows, to: new[section].rows)
                .map(old: { RowPath(section: origin, row: $0) }, new: { RowPath(section: section, row: $0) })
            departures += changes.deletions
            arrivals += changes.insertions
            rows.moves += changes.moves
            rows.updates += changes.updates
        }

        var candidates = Candidates(departures.sorted()) { old[$0.section].rows[$0.row].id }
        for path in arrivals {
            let row = new[path.section].rows[path.row]
            if let origin = candidates.take(row.id) {
                rows.moves.append(Pair(old: origin, new: path))
                if old[origin.section].rows[origin.row] != row { rows.updates.append(Pair(old: origin, new: path)) }
            } else if origins[path.section] != nil {
                rows.insertions.append(path)
            }
        }
        let deletedSections = Set(sections.deletions)
        rows.deletions = candidates.remaining.filter { !deletedSections.contains($0.section) }
        rows.moves.sort { $0.new < $1.new }
        rows.updates.sort { $0.new < $1.new }
        self.init(sections: sections, rows: rows)
    }
}
