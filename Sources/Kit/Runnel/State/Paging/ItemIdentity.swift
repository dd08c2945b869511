/// Recognises an item by the pager's key, or else by its id, or else by `==`. A pager asks neither of the last two of
/// its items, so this looks at run time.
struct ItemIdentity<Item>: Hashable {
    typealias Key = @MainActor (Item) -> AnyHashable

    /// Also keeps an object alive, so that another cannot take its address and with it its id.
    private let item: Item
    private let key: AnyHashable?

    @MainActor
    init?(_ item: Item, key uniqueKey: Key?) {
        self.item = item
        if let uniqueKey {
            key = uniqueKey(item)
        } else if let identifiable = item as? any Identifiable {
            key = identifiable.anyID
        } else if type(of: item as Any) is any Equatable.Type {
            key = type(of: item as Any) is any Hashable.Type ? item as? AnyHashable : nil
        } else {
            return nil
        }
    }

    static func == (lhs: Self, rhs: Self) -> Bool {
        lhs.key == rhs.key && (lhs.key != nil || areEqual(lhs.item, rhs.item) == true)
    }

    func hash(into hasher: inout Hasher) {
        hasher.combine(key)
    }
}

extension Identifiable {
    fileprivate var anyID: AnyHashable { id }
}
