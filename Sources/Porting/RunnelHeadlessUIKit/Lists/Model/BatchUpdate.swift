/// The changes of one batch. Deletions, reloads and the sources of moves use the indices from before the batch.
/// Insertions and the destinations of moves use those from after it.
struct BatchUpdate {
    struct Changes<Index: Hashable> {
        var deleted: Set<Index> = []
        var inserted: Set<Index> = []
        var reloaded: Set<Index> = []
        var moves: [(from: Index, to: Index)] = []
    }

    /// The reason that UIKit gives with its exception.
    struct Invalid: Error {
        let reason: String
    }

    var sections: Changes<Int> = Changes()
    var items: Changes<IndexPath> = Changes()
    var reconfigured: Set<IndexPath> = []

    /// Checks the changes against the data source's counts, as UIKit does. `noun` is "row" or "item".
    func validated(from old: ListCounts, to new: ListCounts, noun: String) throws(Invalid) -> ListMapping {
        try checkSections(old.items.count, new.items.count)
        try checkItems(old, new, noun: noun)
        try sections.checkForConflicts(of: "section")
        try items.checkForConflicts(of: "index path")

        let sectionShift = Shift(sections)
        func newSection(_ section: Int) -> Int? {
            sections.reloaded.contains(section) ? nil : sectionShift.newIndex(of: section)
        }
        let (deleted, inserted) = (items.deleted.bySection, items.inserted.bySection)
        let (movedOut, movedIn) = (items.moves.map(\.from).bySection, items.moves.map(\.to).bySection)
        var shifts: [Int: Shift] = [:]
        for from in old.items.indices {
            guard let to = newSection(from) else { continue }
            let (gone, left) = (deleted[from, default: []], movedOut[from, default: []])
            let (added, came) = (inserted[to, default: []], movedIn[to, default: []])
            guard new.items[to] == old.items[from] + added.count + came.count - gone.count - left.count else {
                throw Invalid(
                    reason: """
                        Invalid update: invalid number of \(noun)s in section \(to). The number of \(noun)s contained in \
                        an existing section after the update (\(new.items[to])) must be equal to the number of \(noun)s \
                        contained in that section before the update (\(old.items[from])), plus or minus the number of \
                        \(noun)s inserted or deleted from that section (\(added.count) inserted, \(gone.count) deleted) \
                        and plus or minus the number of \(noun)s moved into or out of that section (\(came.count) moved \
                        in, \(left.count) moved out).
                        """)
            }
            shifts[from] = Shift(removed: gone + left, added: added + came)
        }
        let moves = Dictionary(items.moves.map { ($0.from, $0.to) }) { $1 }
        func newPath(_ path: IndexPath) -> IndexPath? {
            if let destination = moves[path] { return destination }
            guard !items.reloaded.contains(path), let section = newSection(path.section) else { return nil }
            return shifts[path.section]?.newIndex(of: path.item).map { IndexPath(item: $0, section: section) }
        }
        return ListMapping(section: newSection, item: newPath, reconfigured: reconfigured.compactMap(newPath))
    }

    private func checkSections(_ old: Int, _ new: Int) throws(Invalid) {
        let before = [
            ("delete", Array(sections.deleted)), ("reload", Array(sections.reloaded)),
            ("move", sections.moves.map(\.from)),
        ]
        for (verb, indices) in before {
            guard let index = indices.filter({ !(0..<old).contains($0) }).min() else { continue }
            throw Invalid(
                reason: "attempt to \(verb) section \(index), but there are only \(old) sections before the update")
        }
        for (verb, indices) in [("insert", Array(sections.inserted)), ("move to", sections.moves.map(\.to))] {
            guard let index = indices.filter({ !(0..<new).contains($0) }).min() else { continue }
            throw Invalid(
                reason: "attempt to \(verb) section \(index) but there are only \(new) sections after the update")
        }
        guard new != old + sections.inserted.count - sections.deleted.count else { return }
        throw Invalid(
            reason: """
                Invalid update: invalid number of sections. The number of sections contained in the view after the update \
                (\(new)) must be equal to the number of sections contained in the view before the update (\(old)), plus \
                or minus the number of sections inserted or deleted (\(sections.inserted.count) inserted, \
                \(sections.deleted.count) deleted).
                """)
    }

    private func checkItems(_ old: ListCounts, _ new: ListCounts, noun: String) throws(Invalid) {
        func count(_ counts: ListCounts, _ path: IndexPath) -> Int {
            counts.items.indices.contains(path.section) ? counts.items[path.section] : 0
        }
        // UIKit reports a reload as the deletion that it is made of.
        let before = [
            ("delete", Array(items.deleted.union(items.reloaded))), ("move", items.moves.map(\.from)),
            ("reconfigure", Array(reconfigured)),
        ]
        for (verb, paths) in before {
            guard let path = paths.filter({ !old.contains($0) }).min() else { continue }
            throw Invalid(
                reason: "attempt to \(verb) \(noun) \(path.item) from section \(path.section) which only contains "
                    + "\(count(old, path)) \(noun)s before the update")
        }
        for (verb, paths) in [("insert", Array(items.inserted)), ("move to", items.moves.map(\.to))] {
            guard let path = paths.filter({ !new.contains($0) }).min() else { continue }
            throw Invalid(
                reason: "attempt to \(verb) \(noun) \(path.item) into section \(path.section), but there are only "
                    + "\(count(new, path)) \(noun)s in section \(path.section) after the update")
        }
    }
}

/// Where an update takes each section and item. Nil means that its view is not kept.
struct ListMapping {
    let section: (Int) -> Int?
    let item: (IndexPath) -> IndexPath?
    /// The new paths of the items to reconfigure.
    let reconfigured: [IndexPath]
}

extension BatchUpdate.Changes {
    fileprivate func checkForConflicts(of subject: String) throws(BatchUpdate.Invalid) {
        var (sources, destinations): (Set<Index>, Set<Index>) = ([], [])
        var conflicts = deleted.intersection(reloaded).map { "delete and reload the same \(subject) (\($0))" }.sorted()
        for (from, to) in moves {
            if deleted.contains(from) || reloaded.contains(from) {
                conflicts.append("perform a delete and a move from the same \(subject) (\(from))")
            }
            if inserted.contains(to) { conflicts.append("perform an insert and a move to the same \(subject) (\(to))") }
            if !sources.insert(from).inserted { conflicts.append("move the same \(subject) twice (\(from))") }
            if !destinations.insert(to).inserted { conflicts.append("move twice to the same \(subject) (\(to))") }
        }
        if let first = conflicts.first { throw BatchUpdate.Invalid(reason: "attempt to " + first) }
    }
}

/// How indices change when some are taken out and others are put in.
private struct Shift {
    private let removed: [Int]
    private let added: [Int]
    private var moves: [Int: Int] = [:]

    init(removed: [Int], added: [Int]) { (self.removed, self.added) = (removed.sorted(), added.sorted()) }

    init(_ changes: BatchUpdate.Changes<Int>) {
        self.init(
            removed: changes.deleted + changes.moves.map(\.from), added: changes.inserted + changes.moves.map(\.to))
        moves = Dictionary(changes.moves.map { ($0.from, $0.to) }) { $1 }
    }

    func newIndex(of index: Int) -> Int? {
        let before = removed.indices.firstIndex(ofSorted: { removed[$0] >= index })
        if before < removed.count, removed[before] == index { return moves[index] }
        let rank = index - before
        return rank + added.indices.firstIndex(ofSorted: { added[$0] - $0 > rank })
    }
}

extension Sequence<IndexPath> {
    fileprivate var bySection: [Int: [Int]] { reduce(into: [:]) { $0[$1.section, default: []].append($1.item) } }
}
