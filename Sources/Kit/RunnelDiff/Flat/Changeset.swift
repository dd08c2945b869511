/// What turns one flat list into another.
///
///     let changes = Changeset(from: [a, b, c], to: [b, c, a, d])
///     changes.moves       // one: a, from 0 to 2
///     changes.insertions  // [3]
public typealias Changeset = ListChanges<Int>

extension ListChanges where Position == Int {
    /// Finds the changes between two lists. Elements are the same if their ids are, and updated if they are then unequal.
    ///
    /// The moves are as few as possible. Ids may repeat: the changes still lead to exactly `new`, but which of the
    /// namesakes are paired is unspecified, and another pairing might need fewer moves. `duplicateIDs()` finds them.
    ///
    /// - Complexity: O(*n* log *n*) for a shuffle, and O(*n*) when few elements move.
    @inlinable
    public init<Element: Identifiable & Equatable>(from old: [Element], to new: [Element]) {
        self.init(from: old, to: new, isUnchanged: ==)
    }

    @inlinable
    init<Element: Identifiable>(from old: [Element], to new: [Element], isUnchanged: (Element, Element) -> Bool) {
        // Most edits leave both ends in place, and those need neither hashing nor memory.
        var updates: [Pair] = []
        var start = 0
        let shorter = min(old.count, new.count)
        while start < shorter, old[start].id == new[start].id {
            if !isUnchanged(old[start], new[start]) { updates.append(Pair(old: start, new: start)) }
            start += 1
        }

        var updatesFromEnd: [Pair] = []
        var (oldEnd, newEnd) = (old.count, new.count)
        while oldEnd > start, newEnd > start, old[oldEnd - 1].id == new[newEnd - 1].id {
            oldEnd -= 1
            newEnd -= 1
            if !isUnchanged(old[oldEnd], new[newEnd]) { updatesFromEnd.append(Pair(old: oldEnd, new: newEnd)) }
        }

        let matching = Matching(old, start..<oldEnd, new, start..<newEnd)
        for (index, origin) in zip(start..., matching.origins) where origin != Matching.none {
            if !isUnchanged(old[origin], new[index]) { updates.append(Pair(old: origin, new: index)) }
        }

        self.init(
            deletions: matching.deletions,
            insertions: matching.insertions,
            moves: fewestMoves(origins: matching.origins, startingAt: start),
            updates: updates + updatesFromEnd.reversed()
        )
    }

    /// For each index of the new list, the element's old index, or `nil` if it was inserted.
    @usableFromInline
    func origins(newCount: Int) -> [Int?] {
        let vacated = Set(deletions + moves.map(\.old))
        let inserted = Set(insertions)
        let moved = Dictionary(uniqueKeysWithValues: moves.map { ($0.new, $0.old) })
        var stationary = (0...).lazy.filter { !vacated.contains($0) }.makeIterator()
        return (0..<newCount).map { inserted.contains($0) ? nil : moved[$0] ?? stationary.next() }
    }
}
