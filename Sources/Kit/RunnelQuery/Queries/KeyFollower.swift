import Runnel

/// Which key a query observes, through its debounce, and which one it shows meanwhile.
///
/// - Owner: a ``Query``, or the feed of a list's pager.
@MainActor
final class KeyFollower<Key: Hashable> {
    let observer: Observer = Observer()
    private let client: QueryClient
    private(set) var key: Key
    private(set) var pollInterval: Duration?

    private let debounce: Duration?
    private let keepsPrevious: Bool
    private let resource: (Key) -> Resource
    /// `nil` during the debounce.
    private var watch: Watch?
    /// The last key's resource, while it is still shown. It is watched so that a rollback or a reset reaches the
    /// screen.
    private var previous: Watch?
    private var timer: Call?
    private var pollCondition: AnyCancellable?

    /// What ``key`` names, once the debounce is over.
    var current: Resource? { watch?.resource }
    var activity: QueryActivity { current?.activity ?? .fetching }
    /// What to show: the previous key's, until ``key`` has a value or has failed.
    var shown: Resource? { current?.hasValue != true && activity != .idle ? previous?.resource ?? current : current }

    init(
        _ key: Key, _ debounce: Duration?, _ keepsPrevious: Bool, _ client: QueryClient,
        resource: @escaping (Key) -> Resource
    ) {
        self.key = key
        self.debounce = debounce
        self.keepsPrevious = keepsPrevious
        self.client = client
        self.resource = resource
    }

    /// Begins to observe, takes the writes to a query's properties, and calls `publish` after each change until the result
    /// is freed.
    func start(
        key: DidSetPublished<Key>, pollInterval: DidSetPublished<Duration?>, publish: @escaping () -> Void
    ) -> AnyCancellable {
        key.writeHandler = { [weak self] key in Transaction.perform { self?.setKey(key) } }
        pollInterval.writeHandler = { [weak self] in self?.setPollInterval($0) }
        observer.publish = { [self] in
            publish()
            if previous != nil, shown === current { Transaction.perform { self.previous.take()?.end() } }
        }
        Transaction.perform {
            client.didSignIn()
            begin()
        }
        return .onMainActor { Transaction.perform(self.end) }
    }

    /// Observes the key now, if it was waiting to.
    @discardableResult
    func begin() -> Resource {
        timer.take()?.cancel()
        let watch = watch ?? Watch(resource(key), for: observer, pollInterval: pollInterval)
        self.watch = watch
        observer.markDirty()
        return watch.resource
    }

    func poll(every interval: Duration, while condition: some Publisher<Bool, Never>) {
        pollCondition = condition.bind(to: self) { follower, isOn in follower.setPollInterval(isOn ? interval : nil) }
    }

    private func setKey(_ newKey: Key) {
        guard newKey != key else { return }
        Transaction.drop(exchange(&key, with: newKey))
        if keepsPrevious, current?.hasValue == true { swap(&watch, &previous) }
        watch.take()?.end()
        previous?.stopFetching()
        observer.markDirty()
        guard let debounce else {
            _ = begin()
            return
        }
        timer.take()?.cancel()
        timer = Call(after: debounce, on: client.clock) { [weak self] in self?.begin() }
    }

    private func setPollInterval(_ interval: Duration?) {
        require(interval.map { $0 > .zero } ?? true, "A poll interval must be above zero. To stop polling, set nil.")
        guard exchange(&pollInterval, with: interval) != interval else { return }
        Transaction.perform {
            watch?.poll(every: interval)
            observer.markDirty()
        }
    }

    private func end() {
        Transaction.drop(exchange(&observer.publish, with: {}))
        timer.take()?.cancel()
        watch.take()?.end()
        previous.take()?.end()
    }
}
