import Observation
import RunnelPortRuntime

/// One model object's state: its unsaved changes, over the row that it has once it is saved.
public final class RunnelRecord: Observable {
    let entity: RunnelEntity
    /// Identifies the model, and its row once it is saved. No other model in any store gets the same key.
    var key: Int = locked(nextNumber)
    var storeIdentifier: String?
    weak var owner: (any PersistentModel)?
    /// The model with the same unique value that this one was merged into.
    var mergedInto: (any PersistentModel)?
    var graph: ObjectGraph?
    var row: Row?
    var isPending: Bool = false
    var isDeleted: Bool = false
    var values: [RunnelProperty: Any] = [:]
    var edits: [RunnelProperty: LinkEdit] = [:]
    /// The properties of an unsaved model that were set, or have been given their defaults.
    private var initialized: Set<RunnelProperty> = []
    /// The properties that a device may read differently until the next fetch, each with the reason. Reading one
    /// qualifies the test.
    var qualifications: [RunnelProperty: String] = [:]
    /// The `nextNumber()` at the model's last fetch.
    private var fetched: Int = 0
    private let registrar: ObservationRegistrar = ObservationRegistrar()

    /// Makes the record of a new model.
    public init(_ entity: RunnelEntity) { self.entity = entity }

    var identifier: PersistentIdentifier {
        PersistentIdentifier(entityName: entity.name, storeIdentifier: storeIdentifier, key: key)
    }

    /// What the next save will do with it. A model that was inserted and then deleted needs nothing.
    var change: Change? { row == nil ? (isDeleted ? nil : .inserted) : (isDeleted ? .deleted : .updated) }

    func read<Value>(_ property: RunnelProperty, initial: Value?) -> Value {
        if graph?.hasStores == false {
            RunnelGap.qualify(
                "a \(entity.name) was read after its ModelContainer had gone, which may end the app on iOS")
        }
        if let qualification = qualification(about: property) { RunnelGap.qualify(qualification) }
        if row == nil || property.isEphemeral, initialized.insert(property).inserted, let initial {
            initialize(property, to: initial)
        }
        if graph?.reader ?? .app == .app { registrar.access(self, keyPath: property.observed) }
        guard let value = (property.destination == nil ? attribute(property) : related(by: property)) as? Value else {
            RunnelGap.trap("\(property.title) with no value, which ends the app on iOS")
        }
        cache(value, for: property)
        return value
    }

    func write(_ value: Any, to property: RunnelProperty) {
        graph?.requireStores()
        initialized.insert(property)
        qualifications[property] = nil
        guard property.destination == nil else { return assign(value, to: property) }
        change(property) { values[property] = value }
    }

    /// The attribute's unsaved value, or else its saved one, without its optionals.
    func attribute(_ property: RunnelProperty) -> Any? {
        (values[property] ?? row?.values[property]).flatMap(unwrapped)
    }

    /// Tells observers and the context of what `body` does to a property.
    func change(_ property: RunnelProperty, _ body: () -> Void) {
        registrar.withMutation(of: self, keyPath: property.observed, body)
        if !property.isEphemeral, let owner { graph?.markPending(owner) }
    }

    /// Stores the default of each property that was never set. The defaults are in the model's property wrappers, so
    /// this reads each property to get them.
    func takeDefaults() {
        for property in entity.properties where !initialized.contains(property) {
            _ = (owner as Any?)?[keyPath: property.keyPath]
        }
    }

    /// Shows what other contexts have saved, as a fetch does.
    func refresh() {
        for property in entity.properties where isStale(property) { announce(property) }
        qualifications = [:]
        fetched = nextNumber()
    }

    /// Forgets its unsaved changes, which have been saved or rolled back.
    func dropChanges() {
        values = values.filter(\.key.isEphemeral)
        edits = [:]
        (isPending, isDeleted) = (false, false)
    }

    func rollBack() {
        let changed = values.keys.filter { !$0.isEphemeral } + edits.keys
        for property in changed {
            announce(property)
            qualifications[property] =
                "\(property.title) was read after a rollback, which iOS may show only after a fetch"
        }
        dropChanges()
    }

    /// Takes the model out of its context. Its attributes can still be read.
    func detach() {
        if let row {
            values.merge(row.values) { unsaved, _ in unsaved }
            initialized.formUnion(entity.properties.filter { !$0.isEphemeral })
            edits = [:]
        }
        graph?.registered[key] = nil
        (graph, row, isPending, isDeleted) = (nil, nil, false, false)
    }

    private func initialize(_ property: RunnelProperty, to value: Any) {
        guard property.destination != nil else {
            values[property] = value
            return
        }
        // An inverse may have set it already.
        if edits[property] == nil { return assign(value, to: property) }
        if property.type.isToMany { for model in Self.models(in: value) { link(property, to: model) } }
    }

    private func qualification(about property: RunnelProperty) -> String? {
        switch graph?.reader ?? .app {
        case .app where row?.isDeleted == true || isStale(property):
            "\(property.title) was read after another context changed it, which iOS may show only after a fetch"
        case .app: qualifications[property]
        case .store where values[property] != nil || edits[property] != nil:
            "a #Predicate read an unsaved \(property.title) through a relationship, where iOS has the saved one"
        case .store, .fetch: nil
        }
    }

    private func isStale(_ property: RunnelProperty) -> Bool {
        guard values[property] == nil, let write = row?.writes[property] else { return false }
        return write.time > fetched && write.writer != graph?.writer
    }

    private func announce(_ property: RunnelProperty) {
        registrar.withMutation(of: self, keyPath: property.observed) {}
    }

    /// Observation tells properties apart by key paths.
    subscript(observing property: RunnelProperty) -> Void { () }
}
