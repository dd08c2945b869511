import RunnelSeeded

/// Two lists, and how many rows the second deletes, inserts and updates.
struct Edit {
    struct Row: Identifiable, Hashable {
        let id: Int
        var value: Int = 0
    }

    let old: [Row]
    private(set) var new: [Row]
    private(set) var deletions: Int = 0
    private(set) var insertions: Int = 0
    private(set) var updates: Int = 0

    private init(size: Int) {
        old = (0..<size).map { Row(id: $0) }
        new = old
    }

    /// A tenth of the rows deleted, a tenth inserted and a fiftieth shuffled, all at random places.
    static func scattered(size: Int) -> Edit {
        var random = SeededGenerator(seed: 1)
        func places(_ count: Int, among limit: Int) -> ArraySlice<Int> {
            (0..<limit).shuffled(using: &random).prefix(count)
        }

        var edit = Edit(size: size)
        let deleted = Set(places(size / 10, among: size))
        var kept = edit.old.filter { !deleted.contains($0.id) }
        let shuffled = places(size / 50, among: kept.count)
        for (place, row) in zip(shuffled.sorted(), shuffled.map { kept[$0] }) { kept[place] = row }

        let inserted = Set(places(size / 10, among: size))
        var rest = kept[...]
        edit.new = (0..<size).map { inserted.contains($0) ? Row(id: size + $0) : rest.removeFirst() }
        (edit.deletions, edit.insertions) = (deleted.count, inserted.count)
        return edit
    }

    static func oneUpdate(size: Int) -> Edit {
        var edit = Edit(size: size)
        edit.new[size / 2].value = 1
        edit.updates = 1
        return edit
    }

    static func shuffle(size: Int) -> Edit {
        var random = SeededGenerator(seed: 1)
        var edit = Edit(size: size)
        edit.new.shuffle(using: &random)
        return edit
    }

    /// The yardstick of diffing: what any diff that hashes every id must spend at least.
    @inline(never)
    func indexByID() -> [Int: Int] {
        var indices = [Int: Int](minimumCapacity: old.count)
        for (index, row) in old.enumerated() { indices[row.id] = index }
        return indices
    }
}
