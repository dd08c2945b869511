import RunnelDiff
import Testing

struct ChangesetTests {
    @Test func reportsEachKindOfChange() {
        let old = [Item(id: 1), Item(id: 2), Item(id: 3), Item(id: 4)]
        let new = [Item(id: 3, value: 9), Item(id: 4), Item(id: 1), Item(id: 5)]

        let changes = Changeset(from: old, to: new)

        #expect(changes.deletions == [1])
        #expect(changes.insertions == [3])
        #expect(changes.moves == [.init(old: 0, new: 2)])
        #expect(changes.updates == [.init(old: 2, new: 0)])
    }

    @Test func equalListsHaveNoChanges() {
        #expect(Changeset(from: items([]), to: []).isEmpty)
        #expect(Changeset(from: items([1, 1, 2]), to: items([1, 1, 2])).isEmpty)
    }

    @Test func theFirstOfAThousandRowsGoesToTheEndInOneMove() {
        let changes = Changeset(from: items(0..<1000), to: items(1..<1000) + items([0]))
        #expect(changes == Changeset(moves: [.init(old: 0, new: 999)]))
    }

    @Test func aRowThatMovesAndChangesIsBothMovedAndUpdated() {
        let changes = Changeset(from: items([1, 2, 3]), to: items([2, 3]) + [Item(id: 1, value: 1)])
        #expect(changes == Changeset(moves: [.init(old: 0, new: 2)], updates: [.init(old: 0, new: 2)]))
    }

    @Test func repeatedIDsCanBeFound() {
        #expect(items([3, 1, 2, 1, 3, 1]).duplicateIDs() == [1, 3])
        #expect(items([1, 2]).duplicateIDs().isEmpty)
        #expect([group(7, []), group(7, [])].duplicateIDs() == [7])
    }

    @Test(arguments: [false, true])
    func changesLeadToTheNewList(repeatsIDs: Bool) throws {
        for seed: UInt64 in 0..<1000 {
            var lists = Lists(seed: seed, repeatsIDs: repeatsIDs)
            let (old, new) = lists.flatPair()
            let changes = Changeset(from: old, to: new)
            try #require(try apply(changes, to: old, reading: new) == new, "seed \(seed)")

            let orders = [changes.deletions, changes.insertions, changes.moves.map(\.new), changes.updates.map(\.new)]
            try #require(orders == orders.map { $0.sorted() }, "seed \(seed)")

            let deleted = Set(changes.deletions.map { old[$0].id })
            try #require(deleted.isDisjoint(with: changes.insertions.map { new[$0].id }), "seed \(seed)")
            let needless = changes.updates.filter { old[$0.old] == new[$0.new] || old[$0.old].id != new[$0.new].id }
            try #require(needless.isEmpty, "seed \(seed)")
        }
    }

    @Test func movesAreAsFewAsPossible() throws {
        for seed: UInt64 in 0..<1000 {
            var lists = Lists(seed: seed, repeatsIDs: false)
            let (old, new) = lists.flatPair()
            let minimum = minimumMoves(from: old.map(\.id), to: new.map(\.id))
            try #require(Changeset(from: old, to: new).moves.count == minimum, "seed \(seed)")
        }
    }

    /// Counts the work rather than timing it.
    @Test(arguments: [1, 7, 20_000])
    func idsAreReadALinearNumberOfTimes(distinctIDs: Int) {
        final class Counter { var reads = 0 }
        struct Counted: Identifiable, Equatable {
            let number: Int
            let counter: Counter
            var id: Int {
                counter.reads += 1
                return number
            }
            static func == (lhs: Counted, rhs: Counted) -> Bool { true }
        }
        let counter = Counter()
        let old = (0..<20_000).map { Counted(number: $0 % distinctIDs, counter: counter) }

        let changes = Changeset(from: old, to: old.reversed())

        #expect(changes.deletions.isEmpty)
        #expect(counter.reads < 20 * old.count)
    }
}
