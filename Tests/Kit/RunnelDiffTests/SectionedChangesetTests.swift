import RunnelDiff
import Testing

struct SectionedChangesetTests {
    @Test func aNewTitleIsASectionUpdate() {
        let changes = SectionedChangeset(from: [group(0, [1], header: "A")], to: [group(0, [1], header: "B")])
        #expect(changes == SectionedChangeset(sections: Changeset(updates: [.init(old: 0, new: 0)])))
    }

    @Test func aRowMovesAcrossSections() {
        let old = [ListSection(header: "To do", rows: items([1, 2])), ListSection(header: "Done", rows: [])]
        let new = [ListSection(header: "To do", rows: items([2])), ListSection(header: "Done", rows: items([1]))]

        let changes = SectionedChangeset(from: old, to: new)

        #expect(changes.rows.moves == [.init(old: RowPath(section: 0, row: 0), new: RowPath(section: 1, row: 0))])
        #expect(changes.count == 1)
    }

    @Test func rowsTravelWithTheirSection() {
        let old = [group(0, [1]), group(1, [2]), group(2, [3]), group(3, [4])]
        let new = [group(1, [2]), group(2, [3]), group(0, [1]), group(4, [5])]
        let expected = Changeset(deletions: [3], insertions: [3], moves: [.init(old: 0, new: 2)])
        #expect(SectionedChangeset(from: old, to: new) == SectionedChangeset(sections: expected))
    }

    @Test func aRowShownInTwoSectionsStaysInEach() {
        let changes = SectionedChangeset(
            from: [group(0, []), group(1, [1, 2])], to: [group(0, [1]), group(1, [1, 2])])
        #expect(changes == SectionedChangeset(rows: ListChanges(insertions: [path(0, 0)])))
    }

    @Test func aRowEscapesItsSectionBeforeThatIsDeleted() {
        let (old, new) = ([group(0, [1, 2])], [group(1, [3, 1])])
        let stages = SectionedChangeset(from: old, to: new).stages(from: old, to: new)
        let expected = [[group(1, [3]), group(0, [1, 2])], [group(1, [3, 1]), group(0, [2])], new]
        #expect(stages.map(\.sections) == expected)
    }

    @Test func equalListsNeedNoStage() {
        let list = [group(0, [1])]
        #expect(SectionedChangeset(from: list, to: list).stages(from: list, to: list).isEmpty)
    }

    @Test(arguments: [false, true])
    func changesAndStagesLeadToTheNewList(repeatsIDs: Bool) throws {
        for seed: UInt64 in 0..<1000 {
            var lists = Lists(seed: seed, repeatsIDs: repeatsIDs)
            let (old, new) = (lists.sections(), lists.sections())
            let changes = SectionedChangeset(from: old, to: new)
            try #require(try apply(changes, to: old, reading: new) == new, "seed \(seed)")

            var table = StrictTable(shown: old)
            let stages = changes.stages(from: old, to: new)
            for stage in stages {
                try #require(!stage.changes.isEmpty, "seed \(seed)")
                #expect(throws: Never.self, "seed \(seed)") {
                    try table.perform(stage.changes, dataSource: stage.sections)
                }
            }
            try #require(table.shown == new, "seed \(seed)")
            try #require(stages.map(\.changes.count).reduce(0, +) == changes.count, "seed \(seed)")
        }
    }

    @Test func movesAreAsFewAsPossible() throws {
        for seed: UInt64 in 0..<500 {
            var lists = Lists(seed: seed, repeatsIDs: false)
            let (old, new) = (lists.sections(), lists.sections())
            let newIDs = Set(new.flatMap(\.rows).map(\.id))
            var rowMoves = 0
            for section in old {
                let before = section.rows.map(\.id)
                let after = new.first { $0.id == section.id }?.rows.map(\.id) ?? []
                rowMoves += minimumMoves(from: before, to: after) + newIDs.intersection(before).subtracting(after).count
            }
            let sectionMoves = minimumMoves(from: old.map(\.id), to: new.map(\.id))

            let changes = SectionedChangeset(from: old, to: new)
            try #require(changes.rows.moves.count == rowMoves, "seed \(seed)")
            try #require(changes.sections.moves.count == sectionMoves, "seed \(seed)")
        }
    }
}
