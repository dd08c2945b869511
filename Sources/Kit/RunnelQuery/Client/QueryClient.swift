import Runnel

/// What an app's caches have in common: the network, the foreground, the session and the clock.
///
///     let client = QueryClient()
///     let issues = QueryCache<Int, Issue>(client: client) { id in try await api.issue(id) }
///     client.isOnline = false
///
/// It watches nothing itself: the app sets its properties. Any call is safe from any callback.
@MainActor
public final class QueryClient: ObservableObject {
    /// Emits before any property changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// While it is false, work pauses. When it turns true, work goes on and stale queries are fetched again.
    @DidSetPublished public var isOnline: Bool = true
    /// Turning false stops polls and saves each cache that has a file. Turning true fetches stale queries again.
    @DidSetPublished public var isInForeground: Bool = true

    /// Publishes the error of each mutation that fails, after its rollback, so that one place can tell the user.
    public var mutationFailures: AnyPublisher<any Error, Never> { failures.receiveOnMainActor() }

    let clock: QueryClock
    let failures: PassthroughSubject<any Error, Never> = PassthroughSubject()
    /// Sent inside the change that causes them.
    let notices: PassthroughSubject<ClientNotice, Never> = PassthroughSubject()
    let mutationStarts: CallbackQueue = CallbackQueue()
    /// Ahead of the properties, and untracked.
    var conditions: ClientMachine { runner.machine }

    private let runner: StateRunner<ClientMachine>
    private var session: (isExpired: @Sendable (any Error) -> Bool, refresh: @MainActor () async throws -> Void)?

    /// Makes a client that is online and in the foreground. `scheduler` times its caches and mutations.
    public init(scheduler: some Scheduler = AnyScheduler.main) {
        clock = QueryClock(scheduler: AnyScheduler(scheduler))
        runner = StateRunner(ClientMachine(), willChange: objectWillChange) { [clock, notices] event in
            switch event {
            case .notice(let notice):
                if notice == .enteredBackground { clock.suspend() }
                if notice == .enteredForeground { clock.resume() }
                notices.send(notice)
            case .keep(let promises, let outcome):
                for promise in promises { promise(outcome) }
            }
        }
        runner.publish({ $0.isOnline }, as: _isOnline)
        runner.publish({ $0.isInForeground }, as: _isInForeground)
        _isOnline.writeHandler = { [weak runner] value in runner?.send { $0.setOnline(value) } }
        _isInForeground.writeHandler = { [weak runner] value in runner?.send { $0.setInForeground(value) } }
    }

    /// Says how to refresh a session that has expired.
    ///
    /// However many queries and mutations fail with an error that `isExpired` accepts, `refresh` runs once, and then
    /// each is sent again without using up a retry. If `refresh` throws, each fails with its error. One that meets an
    /// expired session again straight away fails too.
    public func setSessionRefresh(
        when isExpired: @escaping @Sendable (any Error) -> Bool,
        with refresh: @escaping @MainActor () async throws -> Void
    ) {
        session = (isExpired, refresh)
    }

    /// Resets every cache of this client in one step, as at logout. See ``QueryCache/reset()``.
    public func reset() {
        runner.send { $0.reset() }
    }

    /// Shows `edits` in one step, whichever caches they are for, and sends `work`.
    ///
    ///     client.mutate([issues.makeEdit(7) { $0.stars += 1 }, totals.makeEdit(.me) { $0 += 1 }]) { try await api.star(7) }
    ///
    /// If the work fails, they roll back in one step. If it succeeds, each stays until its key has been fetched again.
    ///
    /// - Parameters:
    ///   - edits: What the work is expected to do.
    ///   - undoWindow: How long the work is held, so that ``Mutation/undo()`` can stop it.
    ///   - retry: Whether the work is sent again after a failure. That is safe only if doing it twice does no harm.
    ///   - work: Makes the change on the server.
    @discardableResult
    public func mutate<Output>(
        _ edits: [QueryEdit],
        undoWindow: Duration? = nil,
        retry: QueryRetry = .never,
        work: @escaping @MainActor () async throws -> Output
    ) -> Mutation<Output> {
        Mutation(edits, undoWindow: undoWindow, retry: retry, client: self) { .task(work) }
    }

    func isSessionExpired(_ error: any Error) -> Bool {
        session?.isExpired(error) ?? false
    }

    /// A request that answers when the session is newer than that of a request which began at `start`.
    func freshSession(replacingThatOf start: Tick) -> Request<Void> {
        .publisher(
            Future<Void, any Error> { [runner, session] promise in
                guard let session else { return promise(.success(())) }
                runner.send { $0.refreshSession(of: start, with: session.refresh, then: promise) }
            })
    }
}
