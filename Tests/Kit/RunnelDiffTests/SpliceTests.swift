import RunnelDiff
import Testing

struct SpliceTests {
    private func splicing<Element>(_ splices: [Splice], into old: [Element], from new: [Element]) -> [Element] {
        splices.reduce(into: old) { list, splice in
            let start = splice.position
            list.replaceSubrange(start..<start + splice.removed, with: new[start..<start + splice.added])
        }
    }

    @Test func neighbouringChangesShareASplice() {
        let splices = Changeset(from: items([1, 2, 3, 4, 5]), to: items([1, 7, 8, 9, 4])).splices()
        #expect(splices == [Splice(position: 1, removed: 2, added: 3), Splice(position: 5, removed: 1, added: 0)])
    }

    @Test func updatesCanBeLeftInPlace() {
        let changes = Changeset(from: items([1]), to: [Item(id: 1, value: 1)])
        #expect(changes.splices() == [Splice(position: 0, removed: 1, added: 1)])
        #expect(changes.splices(replacingUpdates: false).isEmpty)
    }

    @Test(arguments: [false, true])
    func splicesLeadToTheNewList(repeatsIDs: Bool) throws {
        for seed: UInt64 in 0..<500 {
            var lists = Lists(seed: seed, repeatsIDs: repeatsIDs)
            let (old, new) = lists.flatPair()
            let changes = Changeset(from: old, to: new)
            let splices = changes.splices()
            try #require(splicing(splices, into: old, from: new) == new, "seed \(seed)")
            let apart = zip(splices, splices.dropFirst()).allSatisfy { $0.position + $0.added < $1.position }
            try #require(apart, "seed \(seed)")

            var redrawn = splicing(changes.splices(replacingUpdates: false), into: old, from: new)
            for update in changes.updates { redrawn[update.new] = new[update.new] }
            try #require(redrawn == new, "seed \(seed)")
        }
    }

    @Test(arguments: [false, true])
    func sectionsSpliceAsEntries(repeatsIDs: Bool) throws {
        for seed: UInt64 in 0..<300 {
            var lists = Lists(seed: seed, repeatsIDs: repeatsIDs)
            let (old, new) = (lists.sections().flatMap(\.entries), lists.sections().flatMap(\.entries))
            try #require(splicing(Changeset(from: old, to: new).splices(), into: old, from: new) == new, "seed \(seed)")
        }
    }

    @Test func aHeaderIsNeverTakenForARowWithTheSameID() {
        #expect(group(1, [1]).entries.duplicateIDs().isEmpty)
    }
}
