import Foundation
import Runnel

/// What an app's caches have in common: the network, the foreground, the session, the outbox and the clock.
///
///     let client = QueryClient()
///     let issues = QueryCache<Int, Issue>(client: client) { id in try await api.issue(id) }
///     client.isOnline = false
///
/// It watches nothing itself: the app sets its properties. Any call is safe from any callback.
@MainActor
public final class QueryClient: ObservableObject {
    struct Conditions {
        var isOnline: Bool = true
        var isInForeground: Bool = true
    }

    /// Emits before any property changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// While it is false, work pauses. When it turns true, work goes on and stale queries are fetched again.
    @DidSetPublished public var isOnline: Bool = true
    /// Turning false stops polls, sends the mutations that an undo window holds and no file does, and waits until all that
    /// is saved is on disk. Turning true fetches stale queries again.
    @DidSetPublished public var isInForeground: Bool = true
    /// The mutations that have not ended, oldest first.
    @DidSetPublished public private(set) var pendingMutations: [PendingMutation] = []

    /// Publishes the error of each mutation that fails, so that one place can tell the user.
    public var mutationFailures: AnyPublisher<any Error, Never> { failures.receiveOnMainActor() }

    /// Inside the work of a ``Mutator``, a key that is the same each time that call is sent, even after a relaunch.
    /// Give it to the server, so that it can drop a repeat.
    public nonisolated static var idempotencyKey: UUID? { RunningMutation.current.get()?.idempotencyKey }

    let clock: QueryClock
    let session: Session = Session()
    let outbox: Outbox = Outbox()
    let failures: PassthroughSubject<any Error, Never> = PassthroughSubject()
    /// Sent inside the transaction that causes them.
    let events: PassthroughSubject<ClientEvent, Never> = PassthroughSubject()
    /// The values that `isOnline` and `isInForeground` will publish. Observation does not track a read of this.
    private(set) var conditions: Conditions = Conditions()
    /// Whether any cache has been reset since someone last signed in.
    var hasSuspendedCache: Bool = false
    /// The files of all its caches, even of those that have been freed, so that a reset erases them.
    var files: [CacheFile] = []

    private let runner: StateRunner<Shown<(conditions: Conditions, outbox: Int)>>
    private let outboxVersion: DidSetPublished<Int> = DidSetPublished(wrappedValue: 0)

    /// Makes a client that is online and in the foreground. `scheduler` times its caches and mutations.
    public init(scheduler: some Scheduler = AnyScheduler.main) {
        clock = QueryClock(scheduler: AnyScheduler(scheduler))
        runner = StateRunner(Shown(state: (conditions, 0)), willChange: objectWillChange)
        runner.publish({ $0.state.conditions.isOnline }, as: _isOnline)
        runner.publish({ $0.state.conditions.isInForeground }, as: _isInForeground)
        runner.publish({ $0.state.outbox }, as: outboxVersion)
        runner.publish(lazily: { [outbox] in outbox.all }, as: _pendingMutations, whenChanged: { $0.state.outbox })
        outbox.observer.publish = { [weak self] in self.map { $0.runner.show(($0.conditions, $0.outbox.version)) } }
        session.onRefresh = outbox.retryForSession
        _isOnline.writeHandler = { [weak self] in self?.setOnline($0) }
        _isInForeground.writeHandler = { [weak self] in self?.setInForeground($0) }
    }

    /// Says how to refresh a session that has expired.
    ///
    /// However many queries and mutations fail with an error that `isExpired` accepts, `refresh` runs once, and then
    /// each is sent again without using up a retry. If `refresh` throws, each fails with its error. One that meets an
    /// expired session again straight away fails too.
    ///
    /// A mutator's call is not lost when `refresh` throws. It is kept as failed, later calls wait behind it, and it goes
    /// again after ``didSignIn()``, a refresh that succeeds, reconnecting or coming to the foreground.
    public func setSessionRefresh(
        when isExpired: @escaping @Sendable (any Error) -> Bool,
        with refresh: @escaping @MainActor () async throws -> Void
    ) {
        session.handlers = (isExpired, refresh)
    }

    /// Makes all the changes in `body` one: observers see them together, and a file commits them together.
    ///
    ///     client.batch {
    ///         messages.setValue(event.message, for: event.message.id)
    ///         cursor.value = event.cursor
    ///     }
    ///
    /// Queries show the changes once `body` has returned.
    public func batch(_ body: () -> Void) {
        Transaction.perform(body)
    }

    /// Forgets everything, as at logout: values, unfinished mutations, replies on their way, and every file that this
    /// client's caches have named, whether or not they are still alive.
    ///
    /// Until ``didSignIn()``, a new query or a cache's `fetch`, nothing is fetched or sent, and the session is not
    /// refreshed. A mutation that is made meanwhile fails, and a ``SavedValue`` stays empty.
    public func reset() {
        Transaction.perform {
            session.signOut()
            // First, so that each cache finds nothing left to erase.
            for file in files { file.erase(sparingClientsOtherThan: self) }
            events.send(.reset)
            outbox.cancelAll()
        }
    }

    /// Ends the pause that follows a reset. The queries that are still held are fetched again.
    public func didSignIn() {
        Transaction.perform {
            outbox.retryForSession()
            guard exchange(&hasSuspendedCache, with: false) || session.isSignedOut else { return }
            session.isSignedOut = false
            outbox.resume()
            events.send(.signedIn)
        }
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
        Mutation(
            MutationPlan(edits: edits, retry: retry, request: { $0.task(work) }), undoWindow: undoWindow,
            client: self)
    }

    /// Tells Observation that the caller has read the outbox.
    func trackOutbox() {
        _ = outboxVersion.value
    }

    /// Tries again the files that could not be opened, and returns whether any now could.
    @discardableResult
    func retryOpeningFiles() -> Bool {
        files.map { $0.retryOpening() }.contains(true)
    }

    private func setOnline(_ isOnline: Bool) {
        guard exchange(&conditions.isOnline, with: isOnline) != isOnline else { return }
        Transaction.perform {
            outbox.observer.markDirty()
            guard isOnline else { return }
            outbox.resume()
            outbox.retryForSession()
            events.send(.reconnected)
        }
    }

    private func setInForeground(_ isInForeground: Bool) {
        guard exchange(&conditions.isInForeground, with: isInForeground) != isInForeground else { return }
        Transaction.perform {
            outbox.observer.markDirty()
            if isInForeground { clock.resume() } else { clock.suspend() }
            retryOpeningFiles()
            events.send(isInForeground ? .enteredForeground : .enteredBackground)
            guard !isInForeground else { return outbox.retryForSession() }
            outbox.resume()
            // A call that could not be written is not kept by its file after all.
            for file in files { file.flush { [outbox] isWritten in if !isWritten { outbox.resume() } } }
        }
    }
}

/// What a client tells its caches.
enum ClientEvent {
    case reconnected, enteredForeground, enteredBackground, reset, signedIn
}
