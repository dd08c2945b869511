/// The replacement of one run of a list by another, as `GListModel`'s `items-changed` describes it.
public struct Splice: Hashable, Sendable {
    /// Where the run starts, once all earlier splices have been made. This is also its index in the new list.
    public var position: Int

    /// How many elements are taken out.
    public var removed: Int

    /// How many elements are put in: those of the new list from ``position`` on.
    public var added: Int

    /// Creates a splice.
    public init(position: Int, removed: Int, added: Int) {
        self.position = position
        self.removed = removed
        self.added = added
    }
}

extension ListChanges where Position == Int {
    /// The changes as splices, to be made in order, from the top of the list down. No two of them touch.
    ///
    /// A move becomes a removal and an addition.
    ///
    /// - Parameter replacingUpdates: Whether updated elements are replaced too. Pass `false` to redraw ``updates`` in
    ///   place, which keeps their selection and focus.
    /// - Complexity: O(*c* log *c*) for *c* changes, whatever the length of the list.
    public func splices(replacingUpdates: Bool = true) -> [Splice] {
        let replaced = replacingUpdates ? Array(Set(moves + updates)) : moves
        let removals = Self.gaps(of: deletions + replaced.map(\.old))
        let additions = Self.gaps(of: insertions + replaced.map(\.new))

        var splices: [Splice] = []
        var (restOfRemovals, restOfAdditions) = (removals[...], additions[...])
        while !restOfRemovals.isEmpty || !restOfAdditions.isEmpty {
            let gap = min(restOfRemovals.first ?? .max, restOfAdditions.first ?? .max)
            let splice = Splice(
                position: gap + restOfAdditions.startIndex,
                removed: restOfRemovals.prefix { $0 == gap }.count,
                added: restOfAdditions.prefix { $0 == gap }.count
            )
            restOfRemovals.removeFirst(splice.removed)
            restOfAdditions.removeFirst(splice.added)
            splices.append(splice)
        }
        return splices
    }

    /// For each index in ascending order, how many untouched elements precede it. Those are the same in both lists, so
    /// removals and additions with the same count belong to one splice.
    private static func gaps(of indices: [Int]) -> [Int] {
        indices.sorted().enumerated().map { $0.element - $0.offset }
    }
}
