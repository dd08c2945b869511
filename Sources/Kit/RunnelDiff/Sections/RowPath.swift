/// Where a row is in a sectioned list. Paths sort in the order in which the rows are shown.
public struct RowPath: Hashable, Comparable, Sendable {
    /// The index of the section.
    public var section: Int

    /// The index of the row in its section.
    public var row: Int

    /// Creates a path.
    @inlinable
    public init(section: Int, row: Int) {
        self.section = section
        self.row = row
    }

    /// Whether `lhs` is shown above `rhs`.
    @inlinable
    public static func < (lhs: RowPath, rhs: RowPath) -> Bool {
        (lhs.section, lhs.row) < (rhs.section, rhs.row)
    }
}
