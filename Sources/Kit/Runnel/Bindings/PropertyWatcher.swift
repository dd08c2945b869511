#if canImport(Observation)
import Observation
#endif

/// Reads a property, and again whenever it may have changed: when Observation says that something which the read
/// touched will change, and at each of the announcements that it is given.
///
/// - Owner: its subscription. It holds the model weakly.
/// - Threads: the main actor, though the model may change on any.
@MainActor
final class PropertyWatcher<Model: AnyObject, Value> {
    private weak var model: Model?
    private let keyPath: KeyPath<Model, Value>
    private let subscription: QueuedSubscription<Value, Never>

    private lazy var nextLook: NextTurn = NextTurn { [weak self] in self?.look() }
    private lazy var rechecks: Rechecks = Rechecks()
    /// Observation's tracking cannot be cancelled, but it ends at the first change. So each read also tracks this dummy
    /// property, and changing it ends the tracking.
    private let trackingEnd: (any ObservationProperty)? = makeTrackable()
    private var trackingNumber: Int = 0

    /// Publishes the value each time that it may have changed, and finishes if the model has been freed by then.
    static func values<Announcements: Publisher>(
        of model: Model, _ keyPath: KeyPath<Model, Value>,
        announcedBy announcements: Announcements = Empty<Void, Never>()
    ) -> AnyPublisher<Value, Never> where Announcements.Failure == Never {
        let announcements = announcements.wasOnMainActor()
        return QueuedPublisher<Value, Never>.onMainActor(keepingNewest: 1) { [weak model] subscription in
            let watcher = PropertyWatcher(model, keyPath, subscription)
            subscription.cancelWhenClosed(AnyCancellable.onMainActor { watcher.endTracking() })
            subscription.cancelWhenClosed(announcements.sinkOnMainActor { watcher.hearChange(wasOnMainActor: $0) })
            watcher.look()
        }
        .eraseToAnyPublisher()
    }

    private init(_ model: Model?, _ keyPath: KeyPath<Model, Value>, _ subscription: QueuedSubscription<Value, Never>) {
        self.model = model
        self.keyPath = keyPath
        self.subscription = subscription
    }

    private func look() {
        guard !subscription.isClosed else { return }
        if let model { subscription.send(read(model)) } else { subscription.send(completion: .finished) }
    }

    /// Tracks anew, because the last change may have replaced a model along the path.
    private func read(_ model: Model) -> Value {
        endTracking()
        #if canImport(Observation)
        if #available(iOS 17, macOS 14, tvOS 17, watchOS 10, *) {
            return withObservationTracking {
                trackingEnd?.access()
                return model[keyPath: keyPath]
            } onChange: { [weak self, number = trackingNumber] in
                let wasOnMainActor = MainActor.isCurrent
                MainActor.runSoonest { [weak self] in
                    guard let self, number == trackingNumber || !wasOnMainActor else { return }
                    hearChange(wasOnMainActor: wasOnMainActor)
                }
            }
        }
        #endif
        return model[keyPath: keyPath]
    }

    private func endTracking() {
        trackingNumber += 1
        trackingEnd?.willSet()
        trackingEnd?.didSet()
    }

    private func hearChange(wasOnMainActor: Bool) {
        if !wasOnMainActor { rechecks.restart { [weak self] in self?.look() } }
        nextLook.request()
    }
}
