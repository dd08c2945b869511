#if canImport(Observation)
import Observation

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
@MainActor
extension Observable where Self: AnyObject {
    /// Publishes a property's current value, then its new value after each change, on the main actor.
    ///
    /// Any property will do, computed or nested. Observation announces a change before making it, so the new value
    /// arrives on the main actor's next turn, once for all the changes made before then. The object is held weakly.
    public func publisher<Value>(observing keyPath: KeyPath<Self, Value>) -> AnyPublisher<Value, Never> {
        let read: @MainActor () -> Value? = { [weak self] in self.map { $0[keyPath: keyPath] } }
        return QueuedPublisher<Value, Never>.onMainActor(keepingNewest: 1) { track(read, into: $0) }
            .eraseToAnyPublisher()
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
        bind(to: ControlProperty(model, keyPath, changes: model.publisher(observing: keyPath)))
    }
}

/// Sends the value, and does so again after whatever `read` touched has changed.
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
@MainActor
private func track<Value>(
    _ read: @escaping @MainActor () -> Value?, into subscription: QueuedSubscription<Value, Never>
) {
    guard !subscription.isClosed else { return }
    // Tracking cannot be cancelled. What it keeps until the next change is a closed subscription, which holds nothing.
    let value = withObservationTracking(read) { MainActor.runLater { track(read, into: subscription) } }
    if let value { subscription.send(value) } else { subscription.send(completion: .finished) }
}
#endif
