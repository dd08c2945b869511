import RunnelDiff
import Testing

/// The property tests are only as good as the model's power to refuse.
struct StrictTableTests {
    private func refusal(_ old: [Group], _ new: [Group], _ changes: SectionedChangeset? = nil) -> String? {
        var table = StrictTable(shown: old)
        do {
            try table.perform(changes ?? SectionedChangeset(from: old, to: new), dataSource: new)
            return nil
        } catch {
            return (error as? IllegalBatch)?.reason
        }
    }

    @Test func refusesAMoveOutOfADeletedSection() {
        #expect(refusal([group(0, [1]), group(1, [])], [group(1, [1])]) == "row leaves a changing section")
    }

    @Test func refusesAMoveIntoAnInsertedSection() {
        #expect(refusal([group(0, [1])], [group(0, []), group(1, [1])]) == "row enters a changing section")
    }

    @Test func refusesARowThatIsMovedAndReloaded() {
        var new = [group(0, [2, 3, 1])]
        new[0].rows[2].value = 1
        #expect(refusal([group(0, [1, 2, 3])], new) == "reloaded and moved or deleted")
    }

    @Test func refusesChangesThatDoNotExplainTheData() {
        #expect(refusal([group(0, [1])], [group(0, [1, 2])], SectionedChangeset()) == "wrong number of rows")
        #expect(refusal([group(0, [1])], [], SectionedChangeset()) == "wrong number of sections")
        #expect(refusal([group(0, [1])], [group(0, [2])], SectionedChangeset()) == "stale cells")
    }
}
