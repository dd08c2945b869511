#if canImport(Observation)
import Observation

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
@MainActor
extension Observable where Self: AnyObject {
    /// Publishes a property's current value, then its new value after each change, on the main actor.
    ///
    /// Any property will do, computed or nested. Observation announces a change before making it, so the new value
    /// arrives on the main actor's next turn, once for all the changes made before then. The object is held weakly.
    ///
    /// After a change on another thread, which may not have been stored by then, the property is read again several
    /// times. A value that is not `Equatable` is published each time.
    public func publisher<Value>(observing keyPath: KeyPath<Self, Value>) -> AnyPublisher<Value, Never> {
        let read: @MainActor () -> Value? = { [weak self] in self.map { $0[keyPath: keyPath] } }
        return QueuedPublisher<Value, Never>.onMainActor(keepingNewest: 1) {
            ObservationTracker(read, into: $0).start()
        }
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

/// Sends a value, and does so again after whatever reading it touched has changed. Its subscription owns it.
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
@MainActor
private final class ObservationTracker<Value> {
    private let read: @MainActor () -> Value?
    private let subscription: QueuedSubscription<Value, Never>
    private let rechecks: Rechecks = Rechecks()
    /// What was sent last, kept only once another thread has made a change.
    private var sent: Value?
    private var isRechecking: Bool = false

    init(_ read: @escaping @MainActor () -> Value?, into subscription: QueuedSubscription<Value, Never>) {
        self.read = read
        self.subscription = subscription
    }

    func start() {
        subscription.cancelWhenClosed(AnyCancellable { @Sendable in withExtendedLifetime(self) {} })
        track()
    }

    private func track() {
        // Tracking cannot be cancelled, so it must not keep this alive.
        let value = withObservationTracking(read) { [weak self] in
            let wasOnMainActor = MainActor.isCurrent
            MainActor.runLater { [weak self] in
                if !wasOnMainActor { self?.startRechecking() }
                self?.track()
            }
        }
        send(value)
    }

    private func startRechecking() {
        isRechecking = true
        rechecks.restart { [weak self] in
            guard let self, let value = read(), let sent, areEqual(value, sent) != true else { return }
            send(value)
        }
    }

    private func send(_ value: Value?) {
        guard let value else { return subscription.send(completion: .finished) }
        if isRechecking { sent = value }
        subscription.send(value)
    }
}
#endif
