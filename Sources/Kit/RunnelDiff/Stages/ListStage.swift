/// One batch of changes that `UITableView` and `UICollectionView` accept, with the data as it stands afterwards.
///
/// Deletions and updates name positions before the batch, insertions positions after it, and moves both. Within a batch:
/// - nothing is both moved and updated;
/// - no row moves out of a deleted section or into an inserted one;
/// - no row changes in a section that is itself inserted, deleted, moved or updated.
public struct ListStage<ID: Hashable, Header: Equatable, Row: Identifiable & Equatable>: Equatable {
    /// The changes since the stage before.
    public let changes: SectionedChangeset

    /// What the data source must answer from once the changes are made.
    public let sections: [ListSection<ID, Header, Row>]

    @usableFromInline
    init(changes: SectionedChangeset, sections: [ListSection<ID, Header, Row>]) {
        self.changes = changes
        self.sections = sections
    }
}

extension ListStage: Sendable where ID: Sendable, Header: Sendable, Row: Sendable {}

extension SectionedChangeset {
    /// Splits the changes into batches for a table view. The last one ends on `new`.
    ///
    /// There are at most four, and none is empty:
    /// 1. Rows are updated where they are.
    /// 2. Sections are inserted, moved and deleted, except those that rows have yet to leave.
    /// 3. Rows are inserted, moved and deleted.
    /// 4. The sections that were left behind are deleted, and headers are updated.
    ///
    /// Staging adds no moves.
    ///
    /// - Precondition: `old` and `new` are the lists that this changeset was made from.
    /// - Complexity: O(*n*) in the number of rows and sections.
    @inlinable
    public func stages<ID, Header, Row>(
        from old: [ListSection<ID, Header, Row>], to new: [ListSection<ID, Header, Row>]
    ) -> [ListStage<ID, Header, Row>] {
        let plan = StagePlan(self, oldCount: old.count, newCount: new.count)

        var updated = old
        for update in rows.updates {
            updated[update.old.section].rows[update.old.row] = new[update.new.section].rows[update.new.row]
        }

        var beforeRowChanges: [ListSection<ID, Header, Row>] = []
        var afterRowChanges: [ListSection<ID, Header, Row>] = []
        for slot in plan.slots {
            switch slot {
            case .kept(let origin, let index):
                beforeRowChanges.append(updated[origin])
                afterRowChanges.append(
                    ListSection(id: old[origin].id, header: old[origin].header, rows: new[index].rows))
            case .inserted(let index, let arrivingRows):
                beforeRowChanges.append(new[index].removingRows(at: arrivingRows))
                afterRowChanges.append(new[index])
            case .lingering(let origin, let leavingRows):
                beforeRowChanges.append(updated[origin])
                afterRowChanges.append(updated[origin].removingRows(at: leavingRows))
            }
        }

        let stages = zip(plan.batches, [updated, beforeRowChanges, afterRowChanges, new]).filter { !$0.0.isEmpty }
        // Equal is not identical: the last stage hands over `new` itself, with whatever `==` overlooks.
        return stages.indices.map {
            ListStage(changes: stages[$0].0, sections: $0 == stages.count - 1 ? new : stages[$0].1)
        }
    }
}

extension ListSection {
    @inlinable
    func removingRows(at indices: Set<Int>) -> ListSection {
        ListSection(id: id, header: header, rows: rows.indices.filter { !indices.contains($0) }.map { rows[$0] })
    }
}
