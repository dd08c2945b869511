import Runnel

/// One change on its way to the server, whose edits show meanwhile.
///
///     let deletion = issues.delete([7], undoWindow: .seconds(5)) { ids in try await api.delete(ids) }
///     deletion.undo()
///
/// It goes on whether or not anyone holds it. It is sent when the earlier mutations of its keys have ended, however they
/// ended, and the client is online. Any call is safe from any callback.
@MainActor
public final class Mutation<Output>: ObservableObject {
    private typealias State = (canUndo: Bool, isPending: Bool, failure: (any Error)?)

    /// Emits before any property changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// Whether its undo window is open.
    @DidSetPublished public private(set) var canUndo: Bool = false
    /// Whether it has yet to succeed, be rolled back or be undone.
    @DidSetPublished public private(set) var isPending: Bool = true
    /// Why it was rolled back, or is kept for the user to retry. An undo or a reset is not a failure.
    @DidSetPublished public private(set) var failure: (any Error)? = nil

    /// Waits for the work's result. Cancelling the task ends only the wait.
    ///
    /// It throws ``failure``, or `CancellationError` after an undo or a reset.
    public var value: Output {
        get async throws {
            let waiter = Waiter<Output>()
            if let outcome { waiter.settle(outcome) } else { waiters.append(waiter) }
            let endWait = RunningMutation.current.get()?.job?.beginWait(for: job)
            defer { endWait?() }
            return try await waiter.value()
        }
    }

    /// Whether it failed unsent, because it was made after a reset with nobody signed in.
    let wasRefused: Bool

    private let runner: StateRunner<Shown<State>>
    private let job: MutationJob
    private var result: Output?
    private var waiters: [Waiter<Output>] = []

    private var error: (any Error)? { job.failure ?? job.ending?.error }
    private var outcome: Result<Output, any Error>? {
        result.map { .success($0) } ?? (error ?? job.ending.map { _ in CancellationError() }).map { .failure($0) }
    }

    init(_ plan: MutationPlan<Output>, undoWindow: Duration?, client: QueryClient, record: MutationRecord? = nil) {
        job = MutationJob(client: client, record: record)
        wasRefused = client.session.isSignedOut
        runner = StateRunner(Shown(state: (false, true, nil)), willChange: objectWillChange)
        runner.publish({ $0.state.canUndo }, as: _canUndo)
        runner.publish({ $0.state.isPending }, as: _isPending)
        runner.publish({ $0.state.failure }, as: _failure, whenChanged: { $0.state.failure != nil })
        job.observer = Observer()
        job.observer?.publish = publish
        Transaction.perform {
            // The change is the last user's, and would be sent with no session or with the next user's.
            guard !wasRefused else { return job.fail(Explanation("The change was not sent: nobody is signed in.")) }
            client.outbox.add(job)
            plan.begin(job, undoWindow: undoWindow) { self.result = $0 }
            record?.save(job)
        }
    }

    /// Takes the edits back and never sends the work, if ``canUndo`` is true. Otherwise it does nothing.
    public func undo() {
        Transaction.perform { if job.canUndo { job.cancel() } }
    }

    private func publish() {
        runner.show((job.canUndo, job.ending == nil, error))
        guard let outcome else { return }
        for waiter in exchange(&waiters, with: []) { waiter.settle(outcome) }
    }
}
