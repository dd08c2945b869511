import RunnelPortRuntime

/// What a save does with a model.
enum Change {
    case inserted, updated, deleted
}

/// Who is reading a model's properties.
enum Reader {
    case app
    /// A fetch that filters a changed model or sorts, as a device does in memory.
    case fetch
    /// A predicate on a model with no changes. A device runs it in the store, which has only what was saved.
    case store
}

/// The model objects of one context. Each object holds the graph, so it can still load its relationships after the
/// context is freed.
final class ObjectGraph: @unchecked Sendable {
    /// How many saves all contexts have made. Any of them may change what another context's relationship holds.
    nonisolated(unsafe) static var saveCount: Int = 0

    weak var context: ModelContext?
    /// Stamps each value that this graph saves, so that other contexts can tell that they did not save it.
    let writer: Int
    var registered: [Int: any PersistentModel] = [:]
    /// The models with unsaved changes, in the order in which each was first changed.
    var pending: [any PersistentModel] = []
    var reader: Reader = .app
    /// The models that have been inserted or deleted since `processPendingChanges()`.
    var unprocessed: [any PersistentModel] = []
    private weak var owner: ModelContainer?
    private var isClosed: Bool = false

    init(_ container: ModelContainer, writer: Int = nextNumber()) {
        owner = container
        self.writer = writer
    }

    var container: ModelContainer {
        owner ?? RunnelGap.value("a model or a context whose ModelContainer has been freed, which ends the app on iOS")
    }

    var hasStores: Bool { owner?.stores.isEmpty == false }

    func requireStores() {
        if container.stores.isEmpty { RunnelGap.trap("a ModelContainer that has been erased, or has no models") }
    }

    func store(of entity: RunnelEntity) -> Store {
        requireStores()
        return container.stores[entity] ?? RunnelGap.value("\(entity.name) in a ModelContainer whose schema lacks it")
    }

    /// Releases the objects, which breaks their cycles with the graph.
    func close() { (registered, pending, unprocessed, isClosed) = ([:], [], [], true) }

    /// Runs `body` on objects that have none of this graph's unsaved changes.
    func withSavedObjects<Result>(_ body: (ObjectGraph) throws -> Result) rethrows -> Result {
        let graph = ObjectGraph(container, writer: writer)
        defer { graph.close() }
        return try body(graph)
    }

    // MARK: Finding objects

    /// The object for a row in the store of `entity`. It is nil if the row has been deleted.
    func load(_ key: Int, from entity: RunnelEntity) -> (any PersistentModel)? {
        let store = store(of: entity)
        guard let row = store.rows[key] else { return nil }
        if let model = registered[key] { return model }
        let model = row.entity.type.init(runnelBlank: ())
        let record = model.record
        (record.key, record.storeIdentifier) = (key, store.identifier)
        record.refresh()
        (record.row, record.graph) = (row, self)
        if !isClosed { registered[key] = model }
        return model
    }

    func registeredModel(for identifier: PersistentIdentifier) -> (any PersistentModel)? {
        registered[identifier.key].flatMap { $0.record.identifier == identifier ? $0 : nil }
    }

    func model(for identifier: PersistentIdentifier) -> (any PersistentModel)? {
        let entity = container.stores.first { $0.value.identifier == identifier.storeIdentifier }?.key
        return entity.map { load(identifier.key, from: $0) } ?? registeredModel(for: identifier)
    }

    func models(_ change: Change) -> [any PersistentModel] { pending.filter { $0.record.change == change } }

    // MARK: Changing them

    func markPending(_ model: any PersistentModel) {
        context?.scheduleAutosave()
        guard !model.record.isPending else { return }
        model.record.isPending = true
        if !isClosed { pending.append(model) }
    }

    func insert(_ root: any PersistentModel) {
        if root.record.graph === self { root.record.isDeleted = false }
        var (found, next) = ([root], 0)
        var joined: [RunnelRecord] = []
        while next < found.count {
            let (model, record) = (found[next], found[next].record)
            next += 1
            guard !owns(record) else { continue }
            _ = store(of: record.entity)
            if record.storeIdentifier != nil {
                RunnelGap.qualify("a deleted \(record.entity.name) was inserted again, which iOS may not allow")
            }
            (record.graph, record.qualifications) = (self, [:])
            if !isClosed {
                registered[record.key] = model
                unprocessed.append(model)
            }
            markPending(model)
            joined.append(record)
            found += record.entity.relationships.flatMap(record.members)
        }
        // A rollback removes a new model from the saved models' relationships, but the new model keeps its own side. So
        // inserting it again has to restore the other side.
        for record in joined {
            for property in record.entity.relationships {
                for member in record.members(of: property) { record.mirror(property, in: member.record) }
            }
        }
    }

    func delete(_ model: any PersistentModel) {
        requireStores()
        guard owns(model.record), !model.record.isDeleted else { return }
        model.record.isDeleted = true
        unprocessed.append(model)
        markPending(model)
    }

    /// Gives new models their defaults, and applies the delete rules.
    func processPendingChanges() {
        while let model = unprocessed.popLast() {
            let record = model.record
            if record.row == nil { record.takeDefaults() }
            guard record.isDeleted else { continue }
            for property in record.entity.relationships where [.nullify, .cascade].contains(property.deleteRule) {
                for member in record.members(of: property) {
                    record.unlink(property, from: member.record)
                    if property.deleteRule == .cascade { delete(member) }
                }
            }
        }
    }

    /// Deletes the matching rows at once. A device does this in SQLite, so it needs no save and ignores unsaved
    /// changes.
    func deleteAll<Model>(_ descriptor: FetchDescriptor<Model>) throws {
        try withSavedObjects { graph in
            for model in try graph.fetch(descriptor) {
                for property in model.record.entity.relationships
                where property.deleteRule == .nullify && property.inverse?.type.isOptional == false
                    && !model.record.members(of: property).isEmpty
                {
                    RunnelGap.qualify(
                        "delete(model:) may throw on iOS, as the inverse of \(property.title) is required")
                }
                graph.delete(model)
            }
            _ = try graph.save()
        }
        for model in registered.values where model.record.row?.isDeleted == true { model.record.detach() }
        pending.removeAll { !$0.record.isPending }
        unprocessed.removeAll { !$0.record.isPending }
        for model in try fetch(descriptor) {
            RunnelGap.qualify("delete(model:) also deleted an unsaved \(Model.self), which iOS may leave")
            delete(model)
        }
    }

    func rollBack() {
        requireStores()
        let models = pending
        (pending, unprocessed) = ([], [])
        for record in models.map(\.record) {
            if record.row == nil { record.detach() } else { record.rollBack() }
        }
    }

    /// Whether the model is in this context, as opposed to none. It traps for a model of another context.
    private func owns(_ record: RunnelRecord) -> Bool {
        guard record.graph == nil || record.graph === self else {
            RunnelGap.trap("a \(record.entity.name) that is inserted, deleted or related outside its own context")
        }
        return record.graph != nil
    }
}
