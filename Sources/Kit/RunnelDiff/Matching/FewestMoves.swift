/// The fewest moves that put matched elements in their new order.
///
/// Elements that stay must already be in order, so the most that can stay are a longest increasing subsequence of the
/// old indices. Patience sorting finds one in O(*n* log *n*).
///
/// - Parameters:
///   - origins: The old index of each element, or ``Matching/none``.
///   - start: The new index of the first element.
@usableFromInline
func fewestMoves(origins: [Int], startingAt start: Int) -> [Changeset.Pair] {
    // `endings[k]` is the lowest origin that ends an increasing run of k + 1; `ranks` keeps each element's k.
    var endings: [Int] = []
    endings.reserveCapacity(origins.count)
    let ranks: [Int] = origins.map { origin in
        guard origin != Matching.none else { return Matching.none }
        guard let highest = endings.last, origin < highest else {
            endings.append(origin)
            return endings.count - 1
        }
        let rank = endings.firstIndex(above: origin)
        endings[rank] = origin
        return rank
    }

    // From the end, the first element of each lower rank is the one that the run was built on.
    var moves: [Changeset.Pair] = []
    var wanted = endings.count - 1
    for offset in origins.indices.reversed() where origins[offset] != Matching.none {
        if ranks[offset] == wanted {
            wanted -= 1
        } else {
            moves.append(Changeset.Pair(old: origins[offset], new: start + offset))
        }
    }
    moves.reverse()
    return moves
}

extension [Int] {
    /// A binary search of an ascending array.
    fileprivate func firstIndex(above value: Int) -> Int {
        var (low, high) = (0, count)
        while low < high {
            let middle = (low + high) / 2
            if self[middle] > value { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
