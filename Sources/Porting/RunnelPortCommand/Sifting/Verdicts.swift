/// Which files are left out, and why. It is told what the compiler said, and calls nothing.
///
/// A file is left out for causes of its own, or because it needs a file that is left out. Every file that is left out
/// reaches one with a cause by following `needs`.
struct Verdicts {
    private(set) var outlines: [FileID: Outline] = [:]
    private(set) var causes: [FileID: [Cause]] = [:]
    private(set) var needs: [Set<FileID>]
    private(set) var leftOut: Set<FileID> = []
    private var neededBy: [[FileID]]

    init(fileCount: Int) {
        needs = Array(repeating: [], count: fileCount)
        neededBy = Array(repeating: [], count: fileCount)
    }

    var keptCount: Int { needs.count - leftOut.count }

    func isKept(_ file: FileID) -> Bool { !leftOut.contains(file) }

    /// Remembers what files declare, without judging who needs whom.
    mutating func note(_ found: [FileID: Outline]) { outlines.merge(found) { $1 } }

    /// Takes in a survey of files that were compiled together.
    mutating func connect(_ found: [FileID: Outline]) {
        note(found)
        var owners: [String: FileID] = [:]
        for (file, outline) in found {
            for symbol in outline.defines { owners[symbol] = file }
        }
        for (file, outline) in found {
            for symbol in outline.uses where !outline.defines.contains(symbol) {
                if let owner = owners[symbol] { record(that: file, needs: owner) }
            }
        }
    }

    mutating func record(that file: FileID, needs other: FileID) {
        guard file != other, needs[file].insert(other).inserted else { return }
        neededBy[other].append(file)
        if !isKept(other) { spread(from: file) }
    }

    mutating func leaveOut(_ file: FileID, because found: [Cause]) {
        causes[file, default: []] += found
        spread(from: file)
    }

    /// Leaves out every file that has an error, with all that need it.
    mutating func judge(_ errors: [Diagnostic]) {
        let blame = Blame(outlines.filter { !isKept($0.key) })
        let appNames = Set(outlines.values.flatMap { $0.topLevelNames.union($0.models.flatMap(\.name.identifiers)) })
        var doubtful: [Diagnostic] = []
        for (file, errors) in Dictionary(grouping: errors, by: \.file).sorted(by: { $0.key < $1.key }) {
            let unexplained = errors.filter { error in
                guard let culprit = blame.culprit(of: error) else { return true }
                record(that: file, needs: culprit)
                return false
            }
            let evident = Cause.evident(in: unexplained, isTheApps: appNames.contains)
            if !evident.isEmpty { leaveOut(file, because: evident) }
            doubtful += unexplained.prefix(1)
        }
        // Such an error is a cause only if nothing else explains it, so those furthest upstream are taken first.
        while true {
            doubtful.removeAll { !isKept($0.file) }
            let suspects = Set(doubtful.map(\.file))
            guard let error = doubtful.first(where: { needs[$0.file].isDisjoint(with: suspects) }) ?? doubtful.first
            else { return }
            leaveOut(
                error.file, because: [error.missingName.map(Cause.uses) ?? .fails(error.message, line: error.line)])
        }
    }

    /// The files that would still be left out if `faked` had a fake.
    func leftOut(ifFaking faked: FileID) -> Set<FileID> {
        var pending = causes.keys.filter { $0 != faked }
        var reached = Set(pending)
        while let file = pending.popLast() {
            pending += neededBy[file].filter { $0 != faked && reached.insert($0).inserted }
        }
        return reached
    }

    /// A shortest way from `file` to a file with a cause of its own, and all such files that it reaches.
    func trace(_ file: FileID) -> (chain: [FileID], roots: [FileID]) {
        var queue = [file]
        var previous: [FileID: FileID] = [:]
        var next = 0
        while next < queue.count {
            for needed in needs[queue[next]].filter({ !isKept($0) && $0 != file && previous[$0] == nil }).sorted() {
                previous[needed] = queue[next]
                queue.append(needed)
            }
            next += 1
        }
        let roots = queue.filter { causes[$0] != nil }
        return (roots.first.map { sequence(first: $0) { previous[$0] }.reversed() } ?? [], roots)
    }

    private mutating func spread(from file: FileID) {
        var pending = [file]
        while let file = pending.popLast() {
            if leftOut.insert(file).inserted { pending += neededBy[file] }
        }
    }
}
