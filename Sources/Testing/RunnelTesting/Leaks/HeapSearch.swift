#if os(Linux)
import Runnel

/// Finds each reference to some objects, and the shortest way to it from a few starting points.
///
/// It is one search for all the objects, and visits each block once. It only reads, so unlike cancelling each suspect in
/// turn, it leaves a singleton's subscriptions as they were.
struct HeapSearch {
    struct Start {
        let address: UInt
        /// Of two starts that lead to one reference, the nearer is named. This is added to its distance.
        var handicap: Int = 0
    }

    /// A block, and the reference by which a path leaves it.
    struct Link {
        let block: Heap.Block
        let reference: Heap.Reference

        var heapClass: HeapClass? {
            if case .object(let type) = block.kind { type } else { nil }
        }

        /// A task's frames keep words that it has finished with, and a buffer or generic captures have no known end.
        var mayBeStale: Bool {
            switch block.kind {
            case .task, .frames: true
            case .captures(let captures): reference.offset >= captures.knownSize
            case .object(let type): reference.offset >= type.knownSize
            case .cBlock, .unknown: false
            }
        }
    }

    private struct Visit {
        let block: Heap.Block
        /// The link that led here, or `nil` for a start.
        let source: Link?
    }

    private static let greatestDistance: Int = 80
    /// How much further the search goes once it has found as many references as each target counts, in case one was a
    /// stale word.
    private static let margin: Int = 6
    /// An object that no start leads to would otherwise make the search read all of the heap.
    private static let mostWords: Int = 200_000
    private static let wordsForEachTarget: Int = 2_000
    private static let distanceOfStaleWord: Int = 12

    private let heap: Heap
    private var visits: [UInt: Visit] = [:]
    private var pending: [[Visit]] = Array(repeating: [], count: greatestDistance + 2 * distanceOfStaleWord + 1)
    /// The references to each target.
    private var lastLinks: [UInt: [Link]]
    private var missingCounts: [UInt: Int]

    /// `targets` has the reference count of each object, by its address.
    init(_ heap: Heap, from starts: [Start], to targets: [UInt: Int]) {
        self.heap = heap
        lastLinks = targets.mapValues { _ in [] }
        missingCounts = targets
        for start in starts {
            if let block = heap.block(at: start.address), block.mayHoldReferences {
                pending[start.handicap].append(Visit(block: block, source: nil))
            }
        }
        var allowance = Self.mostWords + Self.wordsForEachTarget * targets.count
        var (distance, limit) = (0, Self.greatestDistance)
        while distance <= limit {
            for visit in exchange(&pending[distance], with: []) where visits[visit.block.address] == nil {
                guard allowance > 0 else { return }
                allowance -= visit.block.size / 8
                visits[visit.block.address] = visit
                follow(visit.block, at: distance)
            }
            if missingCounts.isEmpty { limit = min(limit, distance + Self.margin) }
            distance += 1
        }
    }

    /// A path from a start for each reference to `target`.
    func paths(to target: UInt) -> [[Link]] {
        lastLinks[target, default: []].map { sequence(first: $0) { visits[$0.block.address]?.source }.reversed() }
    }

    private mutating func follow(_ block: Heap.Block, at distance: Int) {
        for reference in heap.references(in: block) {
            let link = Link(block: block, reference: reference)
            if lastLinks[reference.target] != nil {
                note(link)
            } else if visits[reference.target] == nil, let next = heap.block(at: reference.target),
                next.mayHoldReferences,
                let length = Self.length(of: link, to: next.kind)
            {
                pending[distance + length].append(Visit(block: next, source: link))
            }
        }
    }

    private mutating func note(_ link: Link) {
        // A block of unknown kind may be a closure that has been freed, so it never counts as the holder.
        if case .unknown = link.block.kind { return }
        lastLinks[link.reference.target]?.append(link)
        guard !link.mayBeStale, let missing = missingCounts[link.reference.target] else { return }
        missingCounts[link.reference.target] = missing > 1 ? missing - 1 : nil
    }

    /// How much `link` adds to a path's distance, or `nil` if it is not followed.
    private static func length(of link: Link, to kind: Heap.Kind) -> Int? {
        switch (link.block.kind, kind) {
        case (.task, .frames), (.frames, .frames): 1
        // Only a simulation knows whether a task is still running, and it names those that are as starts.
        case (_, .task), (_, .frames): nil
        // The closure that a task was made with lies beside its function.
        case (.task, .captures) where LoadedImage.programsAddresses.contains(link.reference.function): 1
        // A run loop and a dispatch source are objects around C's own structures.
        case (.object(let type), .unknown): type.wrapsC ? distanceOfStaleWord : nil
        case (.unknown, .unknown): distanceOfStaleWord
        case (_, .unknown): nil
        default: link.mayBeStale ? 2 * distanceOfStaleWord : 1
        }
    }
}
#endif
