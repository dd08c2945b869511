/// The index arithmetic of staging, which needs none of the data.
///
/// Rows can only move between sections that are both there. So they move in an interim list, which has all the new
/// sections and also the deleted ones that rows have yet to leave.
@usableFromInline
struct StagePlan {
    /// A section of the interim list.
    @usableFromInline
    enum Slot {
        case kept(old: Int, new: Int)
        case inserted(new: Int, arrivingRows: Set<Int>)
        case lingering(old: Int, leavingRows: Set<Int>)
    }

    @usableFromInline let slots: [Slot]

    /// The changes of the four stages, empty ones included.
    @usableFromInline let batches: [SectionedChangeset]

    @usableFromInline
    init(_ changes: SectionedChangeset, oldCount: Int, newCount: Int) {
        slots = Self.slots(for: changes, newCount: newCount)

        var slotOfOld = [Int](repeating: 0, count: oldCount)
        var slotOfNew = [Int](repeating: 0, count: newCount)
        var lingering: [Changeset.Pair] = []
        for (index, slot) in slots.enumerated() {
            switch slot {
            case .kept(let old, let new):
                slotOfOld[old] = index
                slotOfNew[new] = index
            case .inserted(let new, _):
                slotOfNew[new] = index
            case .lingering(let old, _):
                slotOfOld[old] = index
                lingering.append(Changeset.Pair(old: old, new: index))
            }
        }

        let rowUpdates = ListChanges<RowPath>(
            updates: changes.rows.updates.map(\.old).sorted().map { .init(old: $0, new: $0) })

        let deletedLater = Set(lingering.map(\.old))
        var sectionChanges = changes.sections.map(old: { $0 }, new: { slotOfNew[$0] })
        sectionChanges.deletions.removeAll(where: deletedLater.contains)
        sectionChanges.updates = []

        var rowChanges = changes.rows.map(
            old: { RowPath(section: slotOfOld[$0.section], row: $0.row) },
            new: { RowPath(section: slotOfNew[$0.section], row: $0.row) }
        )
        rowChanges.deletions.sort()
        rowChanges.updates = []

        let lastChanges = Changeset(
            deletions: lingering.map(\.new),
            updates: changes.sections.updates.map { Changeset.Pair(old: slotOfOld[$0.old], new: $0.new) }
        )

        batches = [
            SectionedChangeset(rows: rowUpdates), SectionedChangeset(sections: sectionChanges),
            SectionedChangeset(rows: rowChanges), SectionedChangeset(sections: lastChanges),
        ]
    }

    private static func slots(for changes: SectionedChangeset, newCount: Int) -> [Slot] {
        let leaving = Dictionary(grouping: changes.rows.moves.map(\.old), by: \.section)
        let arriving = Dictionary(grouping: changes.rows.moves.map(\.new), by: \.section)
        let moved = Set(changes.sections.moves.map(\.old))
        var lingering = changes.sections.deletions.filter { leaving[$0] != nil }[...]
        var slots: [Slot] = []

        // A lingering section keeps its place among those that do not move, so that it need not move either.
        func placeLingeringSections(before limit: Int) {
            while let old = lingering.first, old < limit {
                slots.append(.lingering(old: old, leavingRows: Set(leaving[old, default: []].map(\.row))))
                lingering.removeFirst()
            }
        }

        for (new, origin) in changes.sections.origins(newCount: newCount).enumerated() {
            if let origin {
                if !moved.contains(origin) { placeLingeringSections(before: origin) }
                slots.append(.kept(old: origin, new: new))
            } else {
                slots.append(.inserted(new: new, arrivingRows: Set(arriving[new, default: []].map(\.row))))
            }
        }
        placeLingeringSections(before: .max)
        return slots
    }
}
