import RunnelPortRuntime

/// The stored properties of one class of model. Apps do not name this type: `runnel-port` writes it when it expands
/// `@Model`.
public final class RunnelEntity: Hashable, @unchecked Sendable {
    let type: any PersistentModel.Type
    let name: String
    let properties: [RunnelProperty]
    let relationships: [RunnelProperty]
    /// `persistentModelID` and the default `id`, which a predicate may use though they are not stored.
    let identifiers: Set<AnyKeyPath>
    private let byKeyPath: [AnyKeyPath: RunnelProperty]
    private let unique: [[AnyKeyPath]]

    /// `unique` has the arguments of `#Unique`.
    public init<Model: PersistentModel>(
        _ type: Model.Type, _ properties: [RunnelProperty], unique: [[PartialKeyPath<Model>]] = []
    ) {
        self.type = type
        name = "\(type)"
        self.properties = properties
        relationships = properties.filter { $0.destination != nil }
        identifiers = [\Model.persistentModelID, \Model.id as KeyPath<Model, PersistentIdentifier>]
        byKeyPath = Dictionary(uniqueKeysWithValues: properties.map { ($0.keyPath, $0) })
        self.unique = unique + properties.filter { $0.options.contains(.unique) }.map { [$0.keyPath] }
    }

    /// The sets of properties whose values no two saved models share.
    var constraints: [[RunnelProperty]] { unique.map { $0.map { self[$0] } } }

    func property(at keyPath: AnyKeyPath) -> RunnelProperty? { byKeyPath[keyPath] }

    subscript(keyPath: AnyKeyPath) -> RunnelProperty {
        byKeyPath[keyPath] ?? RunnelGap.value("an inverse or a #Unique that names no stored property of \(name)")
    }

    /// Whether they are one object.
    public static func == (lhs: RunnelEntity, rhs: RunnelEntity) -> Bool { lhs === rhs }

    /// Hashes its identity.
    public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
