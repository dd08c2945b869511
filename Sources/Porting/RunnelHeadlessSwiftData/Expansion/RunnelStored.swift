/// What `runnel-port` puts on each stored property of a model. The value is in the model's record.
@propertyWrapper
public struct RunnelStored<Value> {
    private let initial: Value?

    /// For a property that an initializer or a saved row will set.
    public init() { initial = nil }

    /// For a property with a default.
    public init(wrappedValue: Value) { initial = wrappedValue }

    /// A property wrapper must declare this, but the compiler calls the subscript instead.
    @available(*, unavailable, message: "Only a model has stored properties.")
    public var wrappedValue: Value {
        get { fatalError() }
        set {}
    }

    /// The property's value.
    public static subscript<Model: PersistentModel>(
        _enclosingInstance model: Model, wrapped property: ReferenceWritableKeyPath<Model, Value>,
        storage storage: ReferenceWritableKeyPath<Model, Self>
    ) -> Value {
        get { locked { model.record.read(Model.runnelEntity[property], initial: model[keyPath: storage].initial) } }
        set { locked { model.record.write(newValue, to: Model.runnelEntity[property]) } }
    }
}
