/// The edits made to a pager's items while a request was on its way, which its reply must not undo.
@MainActor
struct ItemEdits<Item> {
    enum Edit {
        case remove
        case replace(with: Item)

        var result: Item? {
            if case .replace(let item) = self { item } else { nil }
        }
    }

    private let key: ItemIdentity<Item>.Key?
    private var edits: [ItemIdentity<Item>: Edit] = [:]
    /// The items that were inserted among those that the reply will replace, oldest first.
    private var insertions: [(identity: ItemIdentity<Item>, position: Int)] = []

    init(key: ItemIdentity<Item>.Key?) {
        self.key = key
    }

    /// Returns `false` if `item` could not be recognised in a reply.
    mutating func record(_ edit: Edit, of item: Item, insertedAt position: Int? = nil) -> Bool {
        guard let identity = identity(of: item) else { return false }
        edits[identity] = edit
        if case .remove = edit { insertions.removeAll { $0.identity == identity } }
        if let position { insertions.append((identity, position)) }
        return true
    }

    func applied(to items: [Item]) -> [Item] {
        items.compactMap { item in identity(of: item).flatMap { edits[$0] }.map { $0.result } ?? item }
    }

    func insertions(missingFrom reply: [Item]) -> [(item: Item, position: Int)] {
        guard !insertions.isEmpty else { return [] }
        let present = Set(reply.compactMap(identity))
        return insertions.compactMap { identity, position in
            present.contains(identity) ? nil : edits[identity]?.result.map { ($0, position) }
        }
    }

    private func identity(of item: Item) -> ItemIdentity<Item>? {
        ItemIdentity(item, key: key)
    }
}
