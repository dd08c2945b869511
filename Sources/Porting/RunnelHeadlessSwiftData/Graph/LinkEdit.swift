/// The unsaved changes to one side of a relationship.
struct LinkEdit {
    private(set) var added: [Int: (place: Int, model: any PersistentModel)] = [:]
    /// The keys in the order in which they were added, which saves sorting `added` at every read.
    private var history: [Int] = []
    private(set) var removed: Set<Int> = []
    /// Whether an optional array was set to nil. After a save, it reads as an empty array.
    var isNil: Bool = false
    /// The whole relationship as the app last read it, with the models added since. Swift reads and sets a property to
    /// append to it, and this spares both a look-up of every member. Any save makes it stale.
    var cache: (array: any ModelArray, saveCount: Int)?

    /// The added models, in the order in which each was last added.
    var models: [any PersistentModel] {
        history.indices.compactMap { place in added[history[place]].flatMap { $0.place == place ? $0.model : nil } }
    }

    /// - Parameter isMember: Whether the relationship has the model already, which then moves to the end.
    mutating func add(_ model: any PersistentModel, isMember: Bool) {
        if isMember { cache = nil } else { cache?.array.append(model: model) }
        if history.count > 2 * added.count {
            let models = models
            (added, history) = ([:], [])
            for model in models { placeLast(model) }
        }
        placeLast(model)
    }

    private mutating func placeLast(_ model: any PersistentModel) {
        added[model.record.key] = (history.count, model)
        history.append(model.record.key)
    }

    mutating func remove(_ key: Int) {
        cache = nil
        added[key] = nil
        removed.insert(key)
    }
}
