/// A pager's items as they were one page ago.
///
/// Views keep the latest items, so appending to those would copy the whole list for every page. Nobody keeps the items
/// of a page ago: they are brought up to date instead, and the two arrays change places.
struct SpareItems<Item> {
    private var items: [Item] = []

    /// Becomes `kept` and then `page`, copying only what it lacks. `kept` is the start of the latest items.
    mutating func catchUp(with kept: ArraySlice<Item>, adding page: [Item]) {
        truncate(to: kept.count)
        items += kept.dropFirst(items.count)
        items += page
    }

    mutating func changePlaces(with latest: inout [Item]) {
        swap(&items, &latest)
    }

    mutating func truncate(to count: Int) {
        // Even removing nothing would copy an array that a view still holds.
        if items.count > count { items.removeLast(items.count - count) }
    }
}
