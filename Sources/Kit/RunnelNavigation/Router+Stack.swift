extension Router {
    /// The screens of one tab or sheet, as they were at one moment.
    public struct Stack: Identifiable, Equatable {
        /// The first screen, which stays for as long as the tab or the sheet does.
        public let root: Entry
        /// The last screen.
        public var top: Entry { last.entry }
        /// The root's identity, which pushes and pops do not change.
        public var id: Entry.ID { root.id }
        /// Every screen, from the root.
        public var entries: [Entry] { entries(from: 0) }
        /// Every screen's route, from the root.
        public var routes: [Route] { entries.map { $0.route } }

        /// A linked list, since an array would be copied at each push while a view holds the old stack.
        private var last: Node

        init(root: Entry) {
            self.root = root
            last = Node(root, above: nil)
        }

        /// Whether both have the same entries.
        public static func == (lhs: Stack, rhs: Stack) -> Bool { lhs.last === rhs.last }

        /// The entries from `depth` up. Like the calls below, it takes time in proportion to the distance from the top.
        func entries(from depth: Int) -> [Entry] {
            sequence(first: last) { $0.below }.prefix { $0.depth >= depth }.map { $0.entry }.reversed()
        }

        /// How many entries the two have in common, from the root.
        func sharedCount(with other: Stack) -> Int {
            var (mine, theirs) = (last, other.last)
            while mine !== theirs {
                if mine.depth < theirs.depth { swap(&mine, &theirs) }
                guard let below = mine.below else { return 0 }
                mine = below
            }
            return mine.depth + 1
        }

        mutating func push(_ entry: Entry) {
            last = Node(entry, above: last)
        }

        mutating func pop(toCount count: Int) {
            while last.depth >= count, let below = last.below { last = below }
        }
    }

    private final class Node {
        let entry: Entry
        let depth: Int
        private(set) var below: Node?

        init(_ entry: Entry, above below: Node?) {
            self.entry = entry
            self.below = below
            depth = below.map { $0.depth + 1 } ?? 0
        }

        /// In a loop, since freeing a deep stack by recursion would overflow the thread's.
        deinit {
            var next = below.take()
            while isKnownUniquelyReferenced(&next) { next = next?.below.take() }
        }
    }
}
