import RunnelPortRuntime

/// One stored property of a model: an attribute, or a relationship if its type has a model in it.
public final class RunnelProperty: Hashable {
    /// The class's name and the property's, such as "Book.title".
    let title: String
    let keyPath: AnyKeyPath
    let type: ValueType
    /// The class at the other end of a relationship.
    let destination: (any PersistentModel.Type)?
    private let source: any PersistentModel.Type
    private(set) var options: [Schema.Attribute.Option] = []
    private(set) var deleteRule: Schema.Relationship.DeleteRule = .nullify
    private(set) var counts: (minimum: Int, maximum: Int) = (0, .max)
    private var declaredInverse: AnyKeyPath?

    /// Describes a property that has no macro on it.
    public init<Model: PersistentModel, Value>(_ name: String, _ keyPath: KeyPath<Model, Value>) {
        title = "\(Model.self).\(name)"
        self.keyPath = keyPath
        type = ValueType(Value.self)
        destination = type.model
        source = Model.self
    }

    /// Takes the arguments of `@Attribute`.
    public func attribute(
        _ options: Schema.Attribute.Option..., originalName: String? = nil, hashModifier: String? = nil
    ) -> RunnelProperty {
        self.options += options
        return self
    }

    /// Takes the arguments of `@Relationship`.
    public func relationship(
        _ options: Schema.Relationship.Option..., deleteRule: Schema.Relationship.DeleteRule = .nullify,
        minimumModelCount: Int? = 0, maximumModelCount: Int? = 0, originalName: String? = nil,
        inverse: AnyKeyPath? = nil, hashModifier: String? = nil
    ) -> RunnelProperty {
        if options.contains(.unique) { self.options.append(.unique) }
        self.deleteRule = deleteRule
        counts = (minimumModelCount ?? 0, maximumModelCount == 0 ? .max : maximumModelCount ?? .max)
        declaredInverse = inverse
        return self
    }

    /// The key path under which Observation tracks this property. It is kept because making a key path is slow.
    private(set) lazy var observed: KeyPath<RunnelRecord, Void> = \.[observing: self]

    var isEphemeral: Bool { options.contains(.ephemeral) }

    /// The relationship at the other end, which is kept in step with this one. Either side may name the other, or
    /// SwiftData may infer the pair.
    private(set) lazy var inverse: RunnelProperty? = explicitInverse ?? inferredInverse

    private var explicitInverse: RunnelProperty? {
        guard let other = destination?.runnelEntity else { return nil }
        return declaredInverse.map { other[$0] } ?? other.relationships.first { $0.declaredInverse == keyPath }
    }

    private var inferredInverse: RunnelProperty? {
        guard let other = candidates.first else { return nil }
        guard candidates.count == 1, other.candidates.count == 1 else {
            RunnelGap.qualify("\(title) was given no inverse, since more than one pair would fit")
            return nil
        }
        return other
    }

    /// SwiftData infers a pair only if both sides are optional, or if one is to many and the other is optional and to one.
    private var candidates: [RunnelProperty] {
        (destination?.runnelEntity.relationships ?? []).filter { other in
            let (one, many) = type.isToMany ? (other.type, type) : (type, other.type)
            return other !== self && other.destination == source && other.explicitInverse == nil && one.isOptional
                && (many.isOptional || many.isToMany && !one.isToMany)
        }
    }

    /// Whether they are one object.
    public static func == (lhs: RunnelProperty, rhs: RunnelProperty) -> Bool { lhs === rhs }

    /// Hashes its identity.
    public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
