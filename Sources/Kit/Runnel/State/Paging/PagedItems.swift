/// One of the two ends at which a paged list grows.
package enum PagedEnd: CaseIterable {
    case next, previous
}

/// A pager's items, which grow at either end, without repeats if they have a key.
///
/// Views keep the latest array, so appending to that would copy the whole list for every page. Nobody keeps the array of
/// a page ago: that spare is brought up to date instead, and the two change places. An array has no room before its
/// first element, so a page at the start also shifts each of them in memory, once.
@MainActor
package struct PagedItems<Item> {
    package private(set) var all: [Item] = []
    let key: ItemIdentity<Item>.Key?

    /// Equal to the run of `all` that begins at `spareStart`.
    private var spare: [Item] = []
    private var spareStart: Int = 0
    private var keys: Set<AnyHashable> = []
    /// How many items lie beyond each end's cursor. Loading from that cursor brings them again.
    private var looseCounts: (previous: Int, next: Int) = (0, 0)

    package init(_ items: [Item] = [], key: (@MainActor (Item) -> AnyHashable)?) {
        self.key = key
        all = admit(items)
    }

    func isLoose(_ index: Int, at end: PagedEnd) -> Bool {
        end == .next ? index >= all.count - looseCounts.next : index < looseCounts.previous
    }

    /// Adds those of `page` that are new. They are loose until ``settle(at:)``.
    package mutating func add(_ page: [Item], at end: PagedEnd) {
        let new = admit(page)
        extend(with: new, at: end)
        if end == .next { looseCounts.next += new.count } else { looseCounts.previous += new.count }
    }

    mutating func settle(at end: PagedEnd) {
        if end == .next { looseCounts.next = 0 } else { looseCounts.previous = 0 }
    }

    mutating func removeLoose(at end: PagedEnd) {
        guard (end == .next ? looseCounts.next : looseCounts.previous) > 0 else { return }
        replaceEach(with: all.indices.map { isLoose($0, at: end) ? nil : all[$0] })
    }

    /// Puts `item` as near to `position` as the list allows. Returns its index, or `nil` if its key is taken.
    package mutating func insert(_ item: Item, near position: Int) -> Int? {
        guard !admit([item]).isEmpty else { return nil }
        let index = min(max(position, 0), all.count)
        if isLoose(index - 1, at: .next) { looseCounts.next += 1 }
        if isLoose(index, at: .previous) { looseCounts.previous += 1 }
        if index == all.count {
            extend(with: [item], at: .next)
        } else {
            all.insert(item, at: index)
            (spare, spareStart) = ([], 0)
        }
        return index
    }

    /// Takes one replacement for each item, where `nil` removes it.
    package mutating func replaceEach(with replacements: [Item?]) {
        var edited = PagedItems(key: key)
        for (index, replacement) in replacements.enumerated() {
            guard let replacement, edited.isNew(replacement) else { continue }
            edited.all.append(replacement)
            if isLoose(index, at: .previous) { edited.looseCounts.previous += 1 }
            if isLoose(index, at: .next) { edited.looseCounts.next += 1 }
        }
        self = edited
    }

    private mutating func admit(_ items: [Item]) -> [Item] {
        key == nil ? items : items.filter { isNew($0) }
    }

    /// Takes note of the item's key too.
    private mutating func isNew(_ item: Item) -> Bool {
        guard let key else { return true }
        return keys.insert(key(item)).inserted
    }

    private mutating func extend(with new: [Item], at end: PagedEnd) {
        guard new.count > 0 else { return }
        let spareEnd = spareStart + spare.count
        if end == .previous || spareStart > 0 {
            spare.insert(contentsOf: (end == .previous ? new : []) + all[..<spareStart], at: 0)
        }
        // One by one, because slices and `+=` are slow where the item's type is not known at compile time.
        for index in spareEnd..<all.count { spare.append(all[index]) }
        if end == .next { for index in 0..<new.count { spare.append(new[index]) } }
        swap(&spare, &all)
        spareStart = end == .previous ? new.count : 0
    }
}
