import Observation

/// A class that `@Model` was written on. `runnel-port` writes the requirements into its copy of the class.
public protocol PersistentModel: AnyObject, Observable, Hashable, Identifiable, SendableMetatype {
    /// Its stored properties.
    static var runnelEntity: RunnelEntity { get }
    /// The values of those properties.
    var runnelRecord: RunnelRecord { get }
    /// Makes the object for a saved row, without running the app's initializers.
    init(runnelBlank: Void)
}

extension PersistentModel {
    /// The model's identifier, which is temporary until the model is first saved.
    public var persistentModelID: PersistentIdentifier { locked { record.identifier } }
    /// The same as `persistentModelID`, unless the class has an `id` of its own.
    public var id: PersistentIdentifier { persistentModelID }
    /// The context that it was inserted in or fetched from.
    public var modelContext: ModelContext? { locked { record.graph?.context } }
    /// Whether the next save will insert, change or delete it.
    public var hasChanges: Bool { locked { record.isPending } }
    /// Whether the next save will delete it.
    public var isDeleted: Bool { locked { record.isDeleted } }

    /// Two contexts' objects for one row are equal.
    public static func == (lhs: Self, rhs: Self) -> Bool { locked { lhs.record.key == rhs.record.key } }

    /// Hashes what `==` compares.
    public func hash(into hasher: inout Hasher) { hasher.combine(locked { record.key }) }

    /// Its own record, or that of the model which it was merged into.
    var record: RunnelRecord {
        if let survivor = runnelRecord.mergedInto { return survivor.record }
        if runnelRecord.owner == nil { runnelRecord.owner = self }
        return runnelRecord
    }
}

/// Names a model, in any context.
public struct PersistentIdentifier: Hashable, Identifiable, Comparable, Codable, Sendable {
    /// What tells identifiers apart.
    public struct ID: Hashable, Sendable {
        fileprivate let key: Int
        fileprivate let store: String?
    }

    /// The name of the model's class.
    public let entityName: String
    /// The store that the model was saved in. A temporary identifier has none.
    public let storeIdentifier: String?
    let key: Int

    /// What tells it from others.
    public var id: ID { ID(key: key, store: storeIdentifier) }

    /// Compares identifiers in an arbitrary but consistent order.
    public static func < (lhs: Self, rhs: Self) -> Bool {
        (lhs.key, lhs.storeIdentifier ?? "") < (rhs.key, rhs.storeIdentifier ?? "")
    }
}
