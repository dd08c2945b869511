/// The updates and removals that were made while a request is on its way, which its pages must not undo.
@MainActor
struct PendingEdits<Item> {
    private let key: PagedItems<Item>.Key?
    /// What has become of the item with each key. `held` keeps an object's address, which may be its id, from reuse.
    private var outcomes: [AnyHashable: (held: Item, result: Item?)] = [:]
    /// The predicates of `removeAll`, for items that have not loaded.
    private var removals: [(Item) -> Bool] = []

    init(key: PagedItems<Item>.Key?) {
        self.key = key
    }

    mutating func set(_ item: Item, to result: Item?) {
        if let key { outcomes[key(item)] = (item, result) }
    }

    /// The predicate is not asked again about the items in `kept`, since what it reads may have changed by the time of
    /// the reply.
    mutating func removeUnloaded(where shouldBeRemoved: @escaping (Item) -> Bool, sparing kept: [Item]) {
        let spared = Set(key.map(kept.map) ?? [])
        let removes = { [key] (item: Item) in !(key.map { spared.contains($0(item)) } ?? false) && shouldBeRemoved(item)
        }
        removals.append(removes)
        outcomes = outcomes.mapValues { $0.result.map(removes) == true ? ($0.held, nil) : $0 }
    }

    func applied(to items: [Item]) -> [Item] {
        guard !outcomes.isEmpty || !removals.isEmpty else { return items }
        return items.compactMap { item in
            if let key, let outcome = outcomes[key(item)] { return outcome.result }
            return removals.contains { $0(item) } ? nil : item
        }
    }

    /// Call it after the request's first page. A stream may be live, and a predicate that stayed would then hide items
    /// that did not exist when the app removed the others.
    mutating func dropPredicates() {
        removals = []
    }
}
