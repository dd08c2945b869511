/// One of the two ends at which a paged list grows.
package enum PagedEnd: CaseIterable {
    case next, previous
}

/// A pager's items, which grow at either end, without repeats if they have a key.
///
/// From each end inwards there are three kinds of item:
///
/// - A *pinned* item was inserted at that end, and stays outside the pages that are still to come.
/// - A *loose* item came from a stream after the stream's last cursor, so a retry from that cursor brings it again.
/// - The rest have their final places.
@MainActor
struct PagedItems<Item> {
    typealias Key = @MainActor (Item) -> AnyHashable

    /// The pinned and loose items of one end.
    private struct Margin {
        var pinned: Int = 0
        var loose: Int = 0
        /// The list as it was before a reply replaced it, running towards this end. A pinned item that it has goes back
        /// in front of the items that followed it there, once a page brings one of them.
        var formerOrder: [Item] = []
    }

    let key: Key?
    /// The indices of the items that were inserted after the request in flight began. Its reply must not drop them.
    /// They mean nothing once the request's first page has been added.
    var protected: [Int] = []

    private var items: SharedArray<Item> = SharedArray()
    private var keys: Set<AnyHashable> = []
    private var head: Margin = Margin()
    private var tail: Margin = Margin()

    var all: [Item] { items.elements }

    init(_ items: [Item] = [], key: Key?) {
        self.key = key
        self.items = SharedArray(admit(items))
    }

    func hasLoose(at end: PagedEnd) -> Bool {
        self[end].loose > 0
    }

    /// Adds those of `page` that are new, as loose items. A pinned item that belongs in the page takes its place there.
    mutating func add(_ page: [Item], at end: PagedEnd) {
        let place = end == .next ? all.count - tail.pinned..<all.count : 0..<head.pinned
        var (page, pinned) = (page, place.isEmpty ? [] : Array(all[place]))
        if !pinned.isEmpty, key != nil || !self[end].formerOrder.isEmpty {
            (page, pinned) = unpin(pinned.running(towards: end), into: page.running(towards: end), at: end)
        }
        let new = admit(page)
        items.replace(place, with: pinned.isEmpty ? new : end == .next ? new + pinned : pinned + new)
        self[end].pinned = pinned.count
        self[end].loose += new.count
    }

    /// The end's cursor has moved past its loose items.
    mutating func settle(at end: PagedEnd) {
        self[end].loose = 0
    }

    /// The end has no more pages.
    mutating func close(_ end: PagedEnd) {
        self[end] = Margin()
    }

    /// Only the protected items, ready for the `page` that replaces the rest. Those at the start of the list stay there.
    func keepingProtected(for page: [Item], hasPrevious: Bool) -> PagedItems {
        var kept = PagedItems(protected.sorted().map { all[$0] }, key: key)
        guard !protected.isEmpty else { return kept }
        let (isProtected, indexInPage) = (Set(protected).contains, finder(in: page))
        let leading = all.indices.dropLast(tail.pinned).prefix { isProtected($0) && indexInPage(all[$0]) == nil }.count
        kept.head.pinned = hasPrevious ? leading : 0
        kept.tail = Margin(pinned: protected.count - leading, formerOrder: all)
        return kept
    }

    /// Removes the loose items, but pins those that are protected.
    mutating func removeLoose(at end: PagedEnd) {
        guard hasLoose(at: end) else { return }
        if !protected.isEmpty { self[end].formerOrder = all.running(towards: end) }
        let spared = Set(protected)
        replaceEach(with: all.indices.map { kind(of: $0, at: end) == \.loose && !spared.contains($0) ? nil : all[$0] })
        self[end].pinned += exchange(&self[end].loose, with: 0)
    }

    /// Puts `item` as near to `position` as the list allows, and pins it if that is at an end which `isOpen`.
    ///
    /// Returns `false`, and inserts nothing, if an item has its key already.
    mutating func insert(_ item: Item, near position: Int, isProtected: Bool, isOpen: (PagedEnd) -> Bool) -> Bool {
        guard isNew(item) else { return false }
        let index = min(max(position, 0), all.count)
        if position > 0, index >= all.count - tail.pinned, isOpen(.next) {
            tail.pinned += 1
        } else if index <= head.pinned, isOpen(.previous) {
            head.pinned += 1
        } else if index > 0, index < all.count {
            count(index - 1, at: .next, of: self)
            count(index, at: .previous, of: self)
        }
        if index < all.count { protected = protected.map { $0 < index ? $0 : $0 + 1 } }
        if isProtected { protected.append(index) }
        items.replace(index..<index, with: [item])
        return true
    }

    /// Takes one replacement for each item, where `nil` removes it.
    mutating func replaceEach(with replacements: [Item?]) {
        var (edited, kept) = (PagedItems(key: key), [Item]())
        let wasProtected = Set(protected)
        for (index, replacement) in replacements.enumerated() {
            guard let replacement, edited.isNew(replacement) else { continue }
            if wasProtected.contains(index) { edited.protected.append(kept.count) }
            kept.append(replacement)
            edited.count(index, at: .previous, of: self)
            edited.count(index, at: .next, of: self)
        }
        (edited.head.formerOrder, edited.tail.formerOrder) = (head.formerOrder, tail.formerOrder)
        edited.items = SharedArray(kept)
        self = edited
    }

    private subscript(end: PagedEnd) -> Margin {
        get { end == .next ? tail : head }
        set { if end == .next { tail = newValue } else { head = newValue } }
    }

    /// Moves into `page` each pinned item that it has, or whose former follower it has.
    ///
    /// The arguments run towards `end`, and the results are in the list's order.
    private mutating func unpin(_ pinned: [Item], into page: [Item], at end: PagedEnd) -> (page: [Item], pinned: [Item])
    {
        let (indexInPage, indexInPinned) = (finder(in: page), finder(in: pinned))
        var followers: [Int?] = pinned.map { _ in nil }
        var follower: Int?
        for item in self[end].formerOrder.reversed() {
            if let index = indexInPinned(item) { followers[index] = follower }
            follower = indexInPage(item) ?? follower
        }
        // Each item of the page, followed by those that go in front of it.
        var (groups, rest) = (page.map { [$0] }, [Item]())
        follower = nil
        for (item, ownFollower) in zip(pinned, followers).reversed() {
            if indexInPage(item) == nil {
                follower = ownFollower ?? follower
                guard let follower else {
                    rest.append(item)
                    continue
                }
                groups[follower].append(item)
            }
            if let key { keys.remove(key(item)) }
        }
        let indexInRest = finder(in: rest)
        self[end].formerOrder = Array(self[end].formerOrder.drop { indexInRest($0) == nil })
        return (groups.flatMap { $0.reversed() }.running(towards: end), Array(rest.reversed()).running(towards: end))
    }

    /// Looks an item up in `list` by its key, or else with `==`.
    private func finder(in list: [Item]) -> (Item) -> Int? {
        guard let key else { return { item in list.firstIndex { areEqual($0, item) == true } } }
        let indices = Dictionary(zip(list.map(key), list.indices)) { first, _ in first }
        return { indices[key($0)] }
    }

    private func kind(of index: Int, at end: PagedEnd) -> WritableKeyPath<Margin, Int>? {
        let depth = end == .next ? all.count - 1 - index : index
        return depth < self[end].pinned ? \.pinned : depth < self[end].pinned + self[end].loose ? \.loose : nil
    }

    /// Counts one more item of the kind that `list` has at `index`.
    private mutating func count(_ index: Int, at end: PagedEnd, of list: PagedItems) {
        if let kind = list.kind(of: index, at: end) { self[end][keyPath: kind] += 1 }
    }

    private mutating func admit(_ items: [Item]) -> [Item] {
        key == nil ? items : items.filter { isNew($0) }
    }

    /// Whether no item has the item's key. From now on the key counts as taken.
    private mutating func isNew(_ item: Item) -> Bool {
        guard let key else { return true }
        return keys.insert(key(item)).inserted
    }
}

extension Array {
    /// Reversed for the previous end, so that one rule serves both ends. A second call undoes the first.
    fileprivate func running(towards end: PagedEnd) -> [Element] {
        end == .next ? self : reversed()
    }
}
