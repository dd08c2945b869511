import Runnel

extension Publishers {
    /// How long `share(replay:scope:)` keeps its subscription to the upstream, and the values that it replays.
    public struct ShareScope: Hashable, Sendable {
        /// Until the last subscriber leaves or the upstream completes. Nobody is given a value from an earlier run.
        public static let whileSubscribed: ShareScope = ShareScope(outlivesSubscribers: false)
        /// Until the upstream fails, or the shared publisher is freed and has no subscribers. Values that come while
        /// nobody listens are kept for the replay, and so is a finish.
        public static let stayingConnected: ShareScope = ShareScope(outlivesSubscribers: true)

        fileprivate let outlivesSubscribers: Bool
    }
}

extension Publisher {
    /// Shares one subscription to this publisher for as long as `scope` says, and gives a late subscriber the last
    /// `count` values first. After that, the next subscriber starts the upstream afresh, with nothing to replay.
    ///
    /// With a `count` of one, where `^` subscribes and `!` cancels:
    ///
    ///     each run                     -a-b-c-d-e
    ///     first subscriber             ^a-b!
    ///     second, .whileSubscribed           ^a-b
    ///     second, .stayingConnected          cd-e
    ///
    /// A failure reaches those who are subscribed and is never replayed, so a `retry` after this makes a new attempt.
    /// The first subscriber starts the upstream, with unlimited demand, and values that a subscriber has not asked for
    /// are kept for it. Any thread may subscribe and cancel; values arrive as a ``ReplaySubject``'s do.
    ///
    /// - Precondition: `count` is not negative.
    @_disfavoredOverload
    public func share(replay count: Int, scope: Publishers.ShareScope) -> AnyPublisher<Output, Failure> {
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

    private struct Run {
        let replay: Replay
        /// Exists before the upstream is subscribed to, so that it can stop one that sends there and then.
        let connection: Subscription
        var subscriberCount: Int = 0
    }

    private let upstream: Upstream
    private let count: Int
    private let scope: Publishers.ShareScope
    private let current: Locked<Run?> = Locked(nil)

    init(_ upstream: Upstream, count: Int, scope: Publishers.ShareScope) {
        self.upstream = upstream
        self.count = count
        self.scope = scope
    }

    deinit {
        current.withLock { $0 }?.connection.cancel()
    }

    func attach(_ subscription: Subscription) {
        let (run, isNew) = current.withLock { current in
            var run = current ?? makeRun()
            run.subscriberCount += 1
            return (run, exchange(&current, with: run) == nil)
        }
        subscription.cancelWhenClosed(AnyCancellable { self.leave(run.replay) })
        subscription.forwardAll(run.replay)
        if isNew { run.connection.forwardAll(upstream) }
    }

    private func makeRun() -> Run {
        let replay = Replay(bufferSize: count)
        let sink = Subscribers.Sink<Upstream.Output, Upstream.Failure>(
            receiveCompletion: { [weak self] completion in
                // First, because a subscriber may answer the completion by subscribing again.
                self?.noteCompletion(completion, of: replay)
                replay.send(completion: completion)
            },
            receiveValue: replay.send(_:))
        let connection = Subscription(sink)
        connection.open()
        return Run(replay: replay, connection: connection)
    }

    private func noteCompletion(_ completion: Subscribers.Completion<Upstream.Failure>, of replay: Replay) {
        if case .finished = completion, scope.outlivesSubscribers { return }
        _ = current.withLock { $0?.replay === replay ? $0.take() : nil }
    }

    private func leave(_ replay: Replay) {
        let deserted: Run? = current.withLock { current in
            guard current?.replay === replay else { return nil }
            current?.subscriberCount -= 1
            return current?.subscriberCount == 0 && !scope.outlivesSubscribers ? current.take() : nil
        }
        deserted?.connection.cancel()
    }
}
