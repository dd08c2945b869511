#if os(Linux)
import Foundation

/// A class whose instances keep closures for the system. A leak report names it when the way to an object leads through one.
package protocol NamedHolder: AnyObject {
    /// Such as "a `Timer`".
    static var nameAsHolder: String { get }
}

extension Timer: NamedHolder {
    package static var nameAsHolder: String { "a `Timer`" }
}

extension NotificationCenter: NamedHolder {
    package static var nameAsHolder: String { "a notification observer" }
}

extension DispatchSource: NamedHolder {
    package static var nameAsHolder: String { "a dispatch source" }
}

/// Says what holds the objects that outlived a leak check.
struct LeakReport {
    /// A subscription or a task that began in the check, and is still going.
    struct Suspect {
        let name: String
        let place: SourcePlace
        let address: UInt
        var isRunnelsOwn: Bool = false
    }

    private typealias Path = [HeapSearch.Link]

    private static let mostLines: Int = 20

    private let suspects: [UInt: Suspect]
    private let names: [UInt: String]
    private let holds: [(name: String, path: Path, isCertain: Bool)]
    private let closures: [UInt: SourceLine]

    init(of survivors: [TrackedObject], suspects: [Suspect]) {
        let heap = Heap()
        let found: [(address: UInt, object: TrackedObject)] = survivors.compactMap { survivor in
            survivor.address.map { ($0, survivor) }
        }
        let targets = Dictionary(found.map { ($0.address, $0.object.referenceCount) }) { first, _ in first }
        let shared: [AnyObject] = [NotificationCenter.default, RunLoop.main]
        let globals = heap.globalReferences
        let roots = shared.map { UInt(bitPattern: ObjectIdentifier($0)) } + globals.map(\.target)
        var starts = found.map { HeapSearch.Start(address: $0.address) }
        starts += suspects.map { HeapSearch.Start(address: $0.address, handicap: $0.isRunnelsOwn ? 20 : 0) }
        starts += roots.filter(heap.holdsSwiftValue).map { HeapSearch.Start(address: $0, handicap: 2) }
        let search = HeapSearch(heap, from: starts, to: targets)

        // A variable that holds the object itself is a path with no links.
        let globalCounts = Dictionary(globals.map { ($0.target, 1) }, uniquingKeysWith: +)
        let byAddress = Dictionary(suspects.map { ($0.address, $0) }) { first, _ in first }
        holds = found.flatMap { address, object in
            let paths = search.paths(to: address) + Array(repeating: [], count: globalCounts[address] ?? 0)
            let ranks = Dictionary(grouping: paths) { Self.doubt(about: $0, suspects: byAddress) }
            return Self.judge(ranks, of: targets[address]!).map { (object.name, $0.path, $0.isCertain) }
        }
        self.suspects = byAddress
        names = Dictionary(found.map { ($0.address, $0.object.name) }) { first, _ in first }
        closures = Symbolizer.closures(enteredBy: Set(holds.flatMap { $0.path.map(\.reference.function) }))
    }

    /// Each holder once, however many objects it holds.
    var lines: [String] {
        var seen: Set<[String]> = []
        let all = (holds.filter(\.isCertain) + holds.filter { !$0.isCertain }).compactMap { name, path, isCertain in
            let holder = words(for: path, to: name)
            return seen.insert([name, holder]).inserted
                ? "- \(name) \(isCertain ? "is" : "may be") held by \(holder)." : nil
        }
        return all.prefix(Self.mostLines)
            + (all.count > Self.mostLines ? ["… and \(all.count - Self.mostLines) more."] : [])
    }

    /// Returns 0 for a sound path, and more where a word of it could be stale, as a library's padding can be.
    private static func doubt(about path: Path, suspects: [UInt: Suspect]) -> Int {
        guard let first = path.first, let last = path.last else { return 2 }
        let endsInClosure = path.suffix(2).contains { LoadedImage.programsAddresses.contains($0.reference.function) }
        let isUsers =
            endsInClosure || suspects[first.block.address] != nil || path.contains { $0.heapClass?.isUsers == true }
        // A task's own closure is found in its frames too, so a first link does not count against a path.
        return last.mayBeStale ? 3 : isUsers && !path.dropFirst().contains(where: \.mayBeStale) ? 0 : 1
    }

    /// Takes the soundest paths first, until there is one for each reference that the object has counted.
    private static func judge(_ ranks: [Int: [Path]], of referenceCount: Int) -> [(path: Path, isCertain: Bool)] {
        var taken: [(path: Path, isCertain: Bool)] = []
        for (rank, paths) in ranks.sorted(by: { $0.key < $1.key }) where taken.count < referenceCount {
            var starts = Set(taken.map(\.path.first?.block.address))
            let isCertain = rank == 0 && paths.count <= referenceCount
            taken += paths.filter { rank == 0 || starts.insert($0.first?.block.address).inserted }.map {
                ($0, isCertain)
            }
        }
        return taken
    }

    private func words(for path: Path, to name: String) -> String {
        let holders = path.map { $0.heapClass?.type as? any NamedHolder.Type }
        if let index = holders.lastIndex(where: { $0 != nil }), let holder = holders[index] {
            return holder.nameAsHolder + route(path[index...], opening: ", through ")
        }
        guard let start = path.first?.block.address else { return "a global or static variable" }
        if let suspect = suspects[start] {
            return "the \(suspect.name) at \(suspect.place)"
                + route(path[...], opening: ", through ", after: suspect.place)
        }
        guard let owner = names[start] else {
            return "a global or static variable" + route(path[...], opening: ", through ")
        }
        return owner == name
            ? "a cycle" + route(path[...], opening: ": ") + " → \(name)" : route(path[...], opening: "")
    }

    /// The user's own properties and closures along `path`, and the library's class that each such property holds.
    private func route(_ path: ArraySlice<HeapSearch.Link>, opening: String, after place: SourcePlace? = nil) -> String
    {
        var (parts, latestLine, followsProperty): ([String], String?, Bool) = ([], place?.inUsersCode, false)
        for link in path {
            if let type = link.heapClass, type.isUsers {
                parts.append(type.name(ofPropertyAt: link.reference.offset))
            } else if let type = link.heapClass, followsProperty, !type.name.hasPrefix("_") {
                parts.append(type.name)
            }
            followsProperty = link.heapClass?.isUsers == true
            if let line = closures[link.reference.function]?.description, line != latestLine {
                parts.append("the closure at \(line)")
                latestLine = line
            }
        }
        let shown = parts.count > 8 ? parts.prefix(3) + ["…"] + parts.suffix(4) : parts[...]
        return parts.isEmpty ? "" : opening + shown.joined(separator: " → ")
    }
}

extension Heap {
    /// Most of a program's variables are the runtime's notes about types.
    fileprivate func holdsSwiftValue(at address: UInt) -> Bool {
        switch block(at: address)?.kind {
        case .object, .captures: true
        default: false
        }
    }
}

extension TrackedObject {
    /// Reading a weak reference adds to the count, by an amount that depends on the build.
    private static let countForOneReference: Int = {
        let owner = [NSObject()]
        let tracked = TrackedObject(object: owner[0], name: "", place: "")
        return withExtendedLifetime(owner) { tracked.rawCount }
    }()

    fileprivate var address: UInt? { object.map { UInt(bitPattern: ObjectIdentifier($0)) } }

    fileprivate var referenceCount: Int { rawCount - Self.countForOneReference + 1 }

    @inline(never)
    private var rawCount: Int { Int(object.map(_getRetainCount) ?? 0) }
}
#endif
