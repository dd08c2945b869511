/// The edits made to a pager's items while a request was on its way, which its reply must not undo.
struct ItemEdits<Item> {
    enum Edit {
        case remove
        case replace(with: Item)

        var result: Item? {
            if case .replace(let item) = self { item } else { nil }
        }
    }

    private var edits: [ItemIdentity<Item>: Edit] = [:]

    /// Returns `false` if `item` could not be recognised in a reply.
    mutating func record(_ edit: Edit, of item: Item) -> Bool {
        guard let identity = ItemIdentity(item) else { return false }
        edits[identity] = edit
        return true
    }

    func applied(to items: [Item]) -> [Item] {
        guard !edits.isEmpty else { return items }
        return items.compactMap { item in ItemIdentity(item).flatMap { edits[$0] }.map(\.result) ?? item }
    }
}

/// Recognises an item by its id, or else by `==`. A pager asks neither of its items, so this looks at run time.
struct ItemIdentity<Item>: Hashable {
    /// Also keeps an object alive, so that another cannot take its address and with it its id.
    private let item: Item
    private let key: AnyHashable?

    init?(_ item: Item) {
        self.item = item
        if let identifiable = item as? any Identifiable {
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
