#if canImport(Observation)
import Observation

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
@MainActor
extension Observable where Self: AnyObject {
    /// Publishes a property's current value, then its new value after each change, on the main actor.
    ///
    /// Any property will do, computed or nested, and it may depend on an `ObservableObject` that this model owns.
    /// Observation announces a change before making it, so the new value arrives on the main actor's next turn, once
    /// for all the changes made before then. The model is held weakly, and the publisher finishes when it is freed.
    ///
    /// After a change on another thread, which may not have been stored by then, the property is read again several
    /// times.
    @_disfavoredOverload  // A class can be both.
    public func publisher<Value>(observing keyPath: KeyPath<Self, Value>) -> AnyPublisher<Value, Never> {
        PropertyWatcher.values(of: self, keyPath, skipsFalseAlarms: true)
    }
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension ControlProperty {
    /// Keeps the control and a property of an `@Observable` model equal, starting from the model's value.
    ///
    /// It behaves as the binding to an `ObservableObject` does.
    @_disfavoredOverload  // A class can be both.
    public func bind<Model: Observable & AnyObject>(
        to model: Model,
        _ keyPath: ReferenceWritableKeyPath<Model, Value>
    ) -> AnyCancellable {
        bind(to: ControlProperty(model, keyPath, changes: PropertyWatcher.values(of: model, keyPath)))
    }
}
#endif
