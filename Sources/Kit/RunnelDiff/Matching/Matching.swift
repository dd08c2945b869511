/// Pairs the elements of two ranges by id.
///
/// Hashing is the dear part of a diff, so the ranges are first walked side by side, and only the elements that the walk
/// steps over are hashed. The walk decides nothing else: with unique ids, there is only one pairing to find.
@usableFromInline
struct Matching {
    /// The origin of an inserted element. An optional would double the size of ``origins``.
    @inlinable static var none: Int { -1 }

    /// How many elements, in both lists together, the walk steps over at most to find them in step again.
    @inlinable static var lookAhead: Int { 12 }

    /// For each element of the new range, its index in the old list.
    @usableFromInline var origins: [Int]
    @usableFromInline var deletions: [Int] = []
    @usableFromInline var insertions: [Int] = []

    @inlinable
    init<Element: Identifiable>(_ old: [Element], _ oldRange: Range<Int>, _ new: [Element], _ newRange: Range<Int>) {
        var origins = [Int](repeating: Self.none, count: newRange.count)
        var (skippedOld, skippedNew): ([Int], [Int]) = ([], [])
        var (i, j) = (oldRange.lowerBound, newRange.lowerBound)
        var stride = 1
        while i < oldRange.upperBound, j < newRange.upperBound {
            if old[i].id == new[j].id {
                origins[j - newRange.lowerBound] = i
                i += 1
                j += 1
                continue
            }
            let (restOfOld, restOfNew) = (i..<oldRange.upperBound, j..<newRange.upperBound)
            let match = Self.nearestMatch(old, restOfOld, new, restOfNew)
            // Lists that stay out of step, such as a shuffle, are searched ever more rarely.
            stride = match == nil ? stride * 2 : 1
            (i, j) = match ?? (min(i + stride, restOfOld.upperBound), min(j + stride, restOfNew.upperBound))
            for index in restOfOld.lowerBound..<i { skippedOld.append(index) }
            for index in restOfNew.lowerBound..<j { skippedNew.append(index) }
        }
        skippedOld += i..<oldRange.upperBound
        skippedNew += j..<newRange.upperBound

        var candidates = Candidates(skippedOld) { old[$0].id }
        for index in skippedNew {
            if let origin = candidates.take(new[index].id) {
                origins[index - newRange.lowerBound] = origin
            } else {
                insertions.append(index)
            }
        }
        self.origins = origins
        deletions = candidates.remaining
    }

    /// The closest indices after the ranges' starts at which both lists have the same id.
    @inlinable
    static func nearestMatch<Element: Identifiable>(
        _ old: [Element], _ oldRange: Range<Int>, _ new: [Element], _ newRange: Range<Int>
    ) -> (Int, Int)? {
        for distance in 1...lookAhead {
            for step in 0...distance {
                let (i, j) = (oldRange.lowerBound + step, newRange.lowerBound + distance - step)
                if i < oldRange.upperBound, j < newRange.upperBound, old[i].id == new[j].id { return (i, j) }
            }
        }
        return nil
    }
}
