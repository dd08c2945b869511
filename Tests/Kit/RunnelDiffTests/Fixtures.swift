import RunnelDiff
import RunnelSeeded

struct Item: Identifiable, Hashable {
    var id: Int
    var value = 0
}

typealias Group = ListSection<Int, String, Item>

func items(_ ids: some Sequence<Int>) -> [Item] {
    ids.map { Item(id: $0) }
}

func group(_ id: Int, _ rows: [Int], header: String = "") -> Group {
    Group(id: id, header: header, rows: items(rows))
}

func path(_ section: Int, _ row: Int) -> RowPath {
    RowPath(section: section, row: row)
}

/// Random lists from a small stock of ids, so that any two have much in common.
struct Lists {
    private var random: SeededGenerator
    private let repeatsIDs: Bool

    init(seed: UInt64, repeatsIDs: Bool) {
        random = SeededGenerator(seed: seed)
        self.repeatsIDs = repeatsIDs
    }

    /// Two unrelated lists, or a list and a light edit of it, which takes the side-by-side walk.
    mutating func flatPair() -> (old: [Item], new: [Item]) {
        let old = rows(stock: 40)
        guard Bool.random(using: &random) else { return (old, rows(stock: 40)) }
        var new = old
        for edit in 0..<number(below: 6) where !new.isEmpty {
            let index = number(below: new.count)
            switch number(below: 4) {
            case 0: new.remove(at: index)
            case 1: new.insert(contentsOf: items((0..<number(below: 20)).map { 100 * (edit + 1) + $0 }), at: index)
            case 2: new[index].value += 1
            default:
                let moved = new.remove(at: index)
                new.insert(moved, at: number(below: new.count + 1))
            }
        }
        return (old, new)
    }

    mutating func sections() -> [Group] {
        var sections = ids(stock: 6).map { group($0, [], header: number(below: 4) == 0 ? "changed" : "") }
        for row in rows(stock: 16) where !sections.isEmpty {
            sections[number(below: sections.count)].rows.append(row)
        }
        return sections
    }

    private mutating func rows(stock: Int) -> [Item] {
        ids(stock: stock).map { Item(id: $0, value: number(below: 4) / 3) }
    }

    private mutating func ids(stock: Int) -> [Int] {
        let count = number(below: stock + 1)
        if repeatsIDs { return (0..<count).map { _ in number(below: stock / 2) } }
        return Array((0..<stock).shuffled(using: &random).prefix(count))
    }

    private mutating func number(below limit: Int) -> Int {
        Int.random(in: 0..<limit, using: &random)
    }
}

/// The fewest moves between lists of unique ids, from the textbook table for a longest common subsequence.
func minimumMoves(from old: [Int], to new: [Int]) -> Int {
    var previous = [Int](repeating: 0, count: new.count + 1)
    for id in old {
        var current = [0]
        for (index, other) in new.enumerated() {
            current.append(id == other ? previous[index] + 1 : max(previous[index + 1], current[index]))
        }
        previous = current
    }
    return Set(old).intersection(new).count - previous[new.count]
}
