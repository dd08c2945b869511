import Runnel

extension Publishers {
    /// How long `share(replay:scope:)` keeps its subscription to the upstream, and the values that it replays.
    public struct ShareScope: Hashable, Sendable {
        /// The values are kept for good, and so is the completion. If the last subscriber leaves before that, the
        /// upstream is cancelled, and the next one gets the replay and starts it afresh.
        public static let forever: ShareScope = ShareScope(kind: .forever)
        /// Until the last subscriber leaves or the upstream completes. Nobody is given a value from an earlier run.
        public static let whileSubscribed: ShareScope = ShareScope(kind: .whileSubscribed)
        /// Until the upstream fails, or the shared publisher is freed and has no subscribers. Values that come while
        /// nobody listens are kept for the replay, and so is a finish.
        public static let stayingConnected: ShareScope = ShareScope(kind: .stayingConnected)

        fileprivate enum Kind { case forever, whileSubscribed, stayingConnected }
        fileprivate let kind: Kind
    }
}

extension Publisher {
    /// Shares one subscription to this publisher for as long as `scope` says, and gives a late subscriber the last
    /// `count` values first.
    ///
    /// With a `count` of one, where `^` subscribes and `!` cancels:
    ///
    ///     each run                     -a-b-c-d-e
    ///     first subscriber             ^a-b!
    ///     second, .forever                   ba-b
    ///     second, .whileSubscribed           ^a-b
    ///     second, .stayingConnected          cd-e
    ///
    /// Only `.forever` replays a failure. With the others, a `retry` after this makes a new attempt.
    /// The first subscriber starts the upstream, with unlimited demand, and values that a subscriber has not asked for
    /// are kept for it. Any thread may subscribe and cancel; values arrive as a ``ReplaySubject``'s do.
    ///
    /// - Precondition: `count` is not negative.
    public func share(replay count: Int, scope: Publishers.ShareScope = .forever) -> AnyPublisher<Output, Failure> {
        require(count >= 0, "A replay buffer cannot hold \(count) values.")
        return QueuedPublisher(start: ScopedShare(self, count: count, scope: scope).attach).eraseToAnyPublisher()
    }
}

/// Gives subscribers the current run of an upstream, and begins one if there is none.
///
/// - States: without a run, or with one. A run that has been dropped still completes its own subscribers.
/// - Owner: the shared publisher, and each subscription. Freeing it cancels the run.
/// - Threads: any.
private final class ScopedShare<Upstream: Publisher> {
    typealias Subscription = QueuedSubscription<Upstream.Output, Upstream.Failure>
    private typealias Replay = ReplaySubject<Upstream.Output, Upstream.Failure>

    private final class RunID {}

    private struct Run {
        let id: RunID
        let replay: Replay
        /// Exists before the upstream is subscribed to, so that it can stop one that sends there and then.
        let connection: Subscription
        var subscriberCount: Int = 0
        var hasCompleted: Bool = false
    }

    private let upstream: Upstream
    private let count: Int
    private let scope: Publishers.ShareScope
    private let latestRun: Locked<Run?> = Locked(nil)
    /// The replay that all runs share, in the scope `.forever`.
    private let lastingReplay: Replay?

    init(_ upstream: Upstream, count: Int, scope: Publishers.ShareScope) {
        self.upstream = upstream
        self.count = count
        self.scope = scope
        lastingReplay = scope == .forever ? Replay(bufferSize: count) : nil
    }

    deinit {
        latestRun.current?.connection.cancel()
    }

    func attach(_ subscription: Subscription) {
        let (run, isNew) = latestRun.withLock { current in
            var run = current ?? makeRun()
            run.subscriberCount += 1
            return (run, exchange(&current, with: run) == nil)
        }
        subscription.cancelWhenClosed(AnyCancellable { [id = run.id] in self.leave(id) })
        subscription.forwardAll(run.replay)
        if isNew { run.connection.forwardAll(upstream) }
    }

    private func makeRun() -> Run {
        let (replay, id) = (lastingReplay ?? Replay(bufferSize: count), RunID())
        let sink = Subscribers.Sink<Upstream.Output, Upstream.Failure>(
            receiveCompletion: { [weak self] completion in
                // First, because a subscriber may answer the completion by subscribing again.
                self?.noteCompletion(completion, of: id)
                replay.send(completion: completion)
            },
            receiveValue: replay.send(_:))
        let connection = Subscription(sink)
        connection.open()
        return Run(id: id, replay: replay, connection: connection)
    }

    private func noteCompletion(_ completion: Subscribers.Completion<Upstream.Failure>, of id: RunID) {
        let isReplayed = if case .finished = completion { scope != .whileSubscribed } else { scope == .forever }
        _ = latestRun.withLock { current -> Run? in
            guard current?.id === id else { return nil }
            current?.hasCompleted = true
            return isReplayed ? nil : current.take()
        }
    }

    private func leave(_ id: RunID) {
        let deserted: Run? = latestRun.withLock { current in
            guard current?.id === id, current?.hasCompleted == false else { return nil }
            current?.subscriberCount -= 1
            return current?.subscriberCount == 0 && scope != .stayingConnected ? current.take() : nil
        }
        deserted?.connection.cancel()
    }
}
