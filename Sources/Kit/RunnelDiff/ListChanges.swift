/// What turns one list into another: its deletions, insertions, moves and updates.
///
/// All of them take effect at once, so no position depends on another change. An element that is neither deleted nor
/// moved keeps its order and fills the next place that no insertion or move has taken.
///
/// A flat list's positions are indices (``Changeset``); a sectioned list's are ``RowPath``s (``SectionedChangeset``).
public struct ListChanges<Position: Hashable & Sendable>: Hashable, Sendable {
    /// Where one element is in each of the two lists.
    public struct Pair: Hashable, Sendable {
        /// The element's position in the old list.
        public var old: Position

        /// The element's position in the new list.
        public var new: Position

        /// Creates a pair of positions.
        @inlinable
        public init(old: Position, new: Position) {
            self.old = old
            self.new = new
        }
    }

    /// The old positions of the elements that are gone, in ascending order.
    public var deletions: [Position]

    /// The new positions of the elements that have appeared, in ascending order.
    public var insertions: [Position]

    /// The elements that have to be moved, in the order of their new positions.
    public var moves: [Pair]

    /// The elements that kept their id but changed their value, in the order of their new positions.
    ///
    /// An element that both moved and changed is here and in ``moves``.
    public var updates: [Pair]

    /// Creates changes from their parts.
    @inlinable
    public init(deletions: [Position] = [], insertions: [Position] = [], moves: [Pair] = [], updates: [Pair] = []) {
        self.deletions = deletions
        self.insertions = insertions
        self.moves = moves
        self.updates = updates
    }

    /// The number of deletions, insertions, moves and updates together.
    public var count: Int { deletions.count + insertions.count + moves.count + updates.count }

    /// Whether nothing changed.
    public var isEmpty: Bool { count == 0 }

    /// The same changes, with the positions in each list translated.
    @inlinable
    func map<Other>(old: (Position) -> Other, new: (Position) -> Other) -> ListChanges<Other> {
        ListChanges<Other>(
            deletions: deletions.map(old),
            insertions: insertions.map(new),
            moves: moves.map { .init(old: old($0.old), new: new($0.new)) },
            updates: updates.map { .init(old: old($0.old), new: new($0.new)) }
        )
    }
}
