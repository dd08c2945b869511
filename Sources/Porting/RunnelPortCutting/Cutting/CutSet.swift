/// The cuts of one file. When a wider cut replaces the code of a narrower one, the narrower is discarded and its losses
/// pass to the wider.
struct CutSet: Sendable {
    private(set) var all: [Cut] = []
    private var indices: [Cut.ID: Int] = [:]
    /// The outermost ranges that are replaced, in order, each with the index of its cut.
    private var replaced: [(range: Range<Int>, cut: Int)] = []

    init(_ cuts: [Cut] = []) {
        all = cuts
        index()
    }

    /// Whether making `cuts` could change what the compiler sees. The first is the main cut, and the others accompany
    /// it.
    func areUntried(_ cuts: [Cut]) -> Bool {
        guard cuts.contains(where: { indices[$0.id] == nil }) else { return false }
        return replacement(of: cuts[0].range).map { cuts[0].removes(all[$0].range) } ?? true
    }

    mutating func add(_ cuts: [Cut]) {
        for cut in cuts where areUntried([cut]) {
            indices[cut.id] = all.count
            all.append(cut)
        }
        index()
        var kept: [Cut?] = all
        for (index, cut) in all.enumerated() {
            guard let outer = replacement(of: cut.range), outer != index, !cut.range.isEmpty else { continue }
            kept[outer]?.losses += cut.losses
            kept[index] = nil
        }
        self = CutSet(kept.compactMap(\.self))
    }

    /// Takes back a cut whose own text does not compile, and remembers not to make it again.
    mutating func withdraw(_ cut: Cut, losing losses: [Loss]) {
        guard let index = indices[cut.id], all[index].edits == cut.edits else { return }
        all[index].edits = all[index].fallback.take().map { [Edit(cut.range, $0)] } ?? []
        all[index].losses += losses
    }

    private func replacement(of range: Range<Int>) -> Int? {
        let index = replaced.partitionPoint { $0.range.upperBound >= range.upperBound }
        return index < replaced.count && replaced[index].range.lowerBound <= range.lowerBound
            ? replaced[index].cut : nil
    }

    private mutating func index() {
        indices = Dictionary(zip(all.map(\.id), all.indices)) { $1 }
        let ranges = all.indices.flatMap { index in
            all[index].edits.filter { !$0.range.isEmpty }.map { (range: $0.range, cut: index) }
        }
        replaced = []
        // Of two that replace the same code, the later is the wider repair.
        for next in ranges.sorted(by: {
            ($0.range.lowerBound, $1.range.upperBound, $1.cut) < ($1.range.lowerBound, $0.range.upperBound, $0.cut)
        })
        where next.range.lowerBound >= replaced.last?.range.upperBound ?? 0 {
            replaced.append(next)
        }
    }
}
