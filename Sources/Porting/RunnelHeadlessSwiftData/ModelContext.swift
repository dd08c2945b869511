import Foundation
import RunnelPortRuntime

/// Fetches models from a container, and keeps the changes to them until it saves.
public final class ModelContext: Equatable {
    /// The keys of `didSave`'s `userInfo`, by their raw values.
    public enum NotificationKey: String, Sendable {
        case queryGeneration
        case invalidatedAllIdentifiers = "invalidatedAll"
        case insertedIdentifiers = "inserted"
        case updatedIdentifiers = "updated"
        case deletedIdentifiers = "deleted"
    }

    /// It is posted before a save that has changes.
    public static let willSave: Notification.Name = Notification.Name("ModelContextWillSave")
    /// It is posted after a save that had changes, with their identifiers.
    public static let didSave: Notification.Name = Notification.Name("ModelContextDidSave")

    /// Whether changes are saved on the main queue's next turn. A context on another thread never saves by itself.
    ///
    /// Apple's page says that a new context starts with it off, but on devices it is on.
    public var autosaveEnabled: Bool = true
    /// The author that a device would record in the store's history. It has no effect here.
    public var author: String?
    let graph: ObjectGraph
    /// Keeps the container alive. It is nil in the main context, which the container owns.
    private let keptContainer: ModelContainer?
    private var isAutosaveDue: Bool = false

    /// Makes a context, which keeps its container alive.
    public convenience init(_ container: ModelContainer) { self.init(container, isMain: false) }

    convenience init(mainOf container: ModelContainer) { self.init(container, isMain: true) }

    private init(_ container: ModelContainer, isMain: Bool) {
        keptContainer = isMain ? nil : container
        graph = locked { ObjectGraph(container) }
        graph.context = self
    }

    deinit { locked(graph.close) }

    /// Its container.
    public var container: ModelContainer { locked { graph.container } }
    /// Whether there is anything to save.
    public var hasChanges: Bool { locked { graph.pending.contains { $0.record.change != nil } } }
    /// The models that the next save will add.
    public var insertedModelsArray: [any PersistentModel] { locked { graph.models(.inserted).unordered } }
    /// The models that the next save will update.
    public var changedModelsArray: [any PersistentModel] { locked { graph.models(.updated).unordered } }
    /// The models that the next save will remove.
    public var deletedModelsArray: [any PersistentModel] { locked { graph.models(.deleted).unordered } }

    /// Whether they are one object.
    public static func == (lhs: ModelContext, rhs: ModelContext) -> Bool { lhs === rhs }

    // MARK: Fetching

    /// The models that match.
    public func fetch<T>(_ descriptor: FetchDescriptor<T>) throws -> [T] {
        try locked {
            let models = try graph.fetch(descriptor)
            for model in models { model.record.refresh() }
            return models
        }
    }

    /// How many models match.
    public func fetchCount<T>(_ descriptor: FetchDescriptor<T>) throws -> Int {
        try locked { try graph.fetch(descriptor).count }
    }

    /// The identifiers of the models that match.
    public func fetchIdentifiers<T>(_ descriptor: FetchDescriptor<T>) throws -> [PersistentIdentifier] {
        if descriptor.includePendingChanges, !descriptor.sortBy.isEmpty, hasChanges {
            RunnelGap.trap("sorted identifiers of unsaved changes, which iOS refuses")
        }
        return try locked { try graph.fetch(descriptor).map(\.persistentModelID) }
    }

    /// Calls `block` with each model that matches.
    public func enumerate<T>(
        _ fetch: FetchDescriptor<T>, batchSize: Int = 5000, allowEscapingMutations: Bool = false,
        block: (_ model: T) throws -> Void
    ) throws {
        for model in try self.fetch(fetch) { try block(model) }
        if hasChanges, !allowEscapingMutations { RunnelGap.trap("unsaved changes in enumerate, which iOS may refuse") }
    }

    /// This context's object for an identifier. It traps if there is no such model, where a device returns an object
    /// that ends the app when it is used.
    public func model(for persistentModelID: PersistentIdentifier) -> any PersistentModel {
        guard let model = locked({ graph.model(for: persistentModelID) }) else {
            RunnelGap.trap("model(for:) with an identifier that is not in the store")
        }
        return model
    }

    /// This context's object for an identifier, if it has been inserted or fetched already.
    public func registeredModel<T: PersistentModel>(for persistentModelID: PersistentIdentifier) -> T? {
        locked { graph.registeredModel(for: persistentModelID) as? T }
    }

    // MARK: Changing

    /// Adds a model, and those that it is related to.
    public func insert<T: PersistentModel>(_ model: T) { locked { graph.insert(model) } }

    /// Removes a model. Its delete rules take effect at the next fetch or save.
    public func delete<T: PersistentModel>(_ model: T) { locked { graph.delete(model) } }

    /// Removes the models that match from the store at once. Apple's page says that this waits for a save, but devices
    /// are seen not to wait.
    public func delete<T: PersistentModel>(
        model: T.Type, where predicate: Predicate<T>? = nil, includeSubclasses: Bool = true
    ) throws {
        try locked { try graph.deleteAll(FetchDescriptor(predicate: predicate)) }
    }

    /// Applies the delete rules of the models that were deleted.
    public func processPendingChanges() { locked(graph.processPendingChanges) }

    /// Discards every unsaved change.
    public func rollback() { locked(graph.rollBack) }

    /// Runs `block`, and then saves.
    public func transaction(block: () throws -> Void) throws {
        do {
            try block()
        } catch {
            if hasChanges { RunnelGap.qualify("a transaction that threw kept its unsaved changes") }
            throw error
        }
        try save()
    }

    /// Writes every change to the store, or throws and writes none.
    public func save() throws {
        let hadChanges = hasChanges
        if hadChanges { NotificationCenter.default.post(name: Self.willSave, object: self) }
        let saved = try locked(graph.save)
        guard hadChanges else { return }
        let keys: [Change: NotificationKey] = [
            .inserted: .insertedIdentifiers, .updated: .updatedIdentifiers, .deleted: .deletedIdentifiers,
        ]
        let userInfo = Dictionary(uniqueKeysWithValues: keys.map { ($1.rawValue, saved[$0]?.unordered ?? []) })
        NotificationCenter.default.post(name: Self.didSave, object: self, userInfo: userInfo)
    }

    func scheduleAutosave() {
        guard autosaveEnabled, !isAutosaveDue, keptContainer == nil || Thread.isMainThread else { return }
        isAutosaveDue = true
        DispatchQueue.main.async { [weak graph] in
            guard let context = locked({ graph?.context }) else { return }
            context.isAutosaveDue = false
            guard context.autosaveEnabled, context.graph.hasStores, context.hasChanges else { return }
            // A device only logs the error, and keeps the changes.
            if !Choice.autosave.takesOtherWay() { try? context.save() }
        }
    }
}
