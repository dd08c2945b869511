extension Sequence where Element: Identifiable {
    /// The ids that occur more than once, each listed once, in the order in which they first repeat.
    ///
    /// Diffing copes with repeated ids but does not look for them, since that means hashing every element. For the rows
    /// of a sectioned list, ask `sections.flatMap(\.rows)`.
    ///
    /// - Complexity: O(*n*).
    @inlinable
    public func duplicateIDs() -> [Element.ID] {
        var counts: [Element.ID: Int] = [:]
        return compactMap { element in
            counts[element.id, default: 0] += 1
            return counts[element.id] == 2 ? element.id : nil
        }
    }
}
