import Foundation
import Runnel

/// One mutation on its way to the server: it waits for its undo window, its turn at each key and the network.
///
/// - Owner: its client's outbox, until it has ended.
@MainActor
final class MutationJob: Node {
    /// Gives the work's result to the cache and to those who wait for it.
    typealias Success = () -> Void

    enum Ending {
        case succeeded, cancelled
        case failed(any Error)

        var isSuccess: Bool { if case .succeeded = self { true } else { false } }
        var error: (any Error)? { if case .failed(let error) = self { error } else { nil } }
    }

    /// What it sends, with the type of the result erased.
    struct Sending {
        let retry: QueryRetry
        let keepsFailure: Bool
        let request: () -> Request<Success>
        /// Says whether the server is known to have made the change, though it has not answered.
        let echo: () -> Success?
    }

    /// Mutations are sent in this order. Saved calls come before all that this launch has made.
    let id: Int64
    let key: UUID
    /// A mutator's call has one, whether or not its cache has a file.
    let record: MutationRecord?
    var observer: Observer?

    /// When it was first sent. A saved call may have been sent before this launch.
    private(set) var sentAt: Tick?
    /// Why it waits for the user to retry or discard it.
    private(set) var failure: (any Error)?
    /// Whether it failed because the session could not be refreshed. It then holds up later calls, and is sent again
    /// when there may be a session.
    private(set) var lacksSession: Bool = false
    private(set) var ending: Ending?

    private let client: QueryClient
    /// The mutation whose work made this one.
    private weak var parent: MutationJob?
    /// The mutation that each of its work's waits is for.
    private var waits: [UUID: MutationJob] = [:]
    private var claims: [Claim] = []
    private var sending: Sending?
    private var undoTimer: Call?
    private var work: Work<Success>?
    private var pendingEnding: Ending?
    /// The index of the claim that it last had to wait for.
    private var awaitedClaim: Int = 0

    var canUndo: Bool { undoTimer != nil }
    var isSending: Bool { work != nil }
    var isRunning: Bool { work?.isRunning == true }

    /// The mutations that must end before this one can go on. A wait also ends at a failure that is kept.
    var awaited: [MutationJob] {
        isRunning ? waits.values.filter { $0.ending == nil && $0.failure == nil } : claims.compactMap { $0.first() }
    }

    /// Whether a mutator's running work made this mutation. That work may be awaiting it, so it skips the outbox's
    /// line.
    private var isPartOfCall: Bool { parent.map { $0.isRunning && ($0.record != nil || $0.isPartOfCall) } ?? false }

    init(client: QueryClient, record: MutationRecord?, restoring key: UUID? = nil) {
        self.client = client
        self.record = record
        self.key = key ?? UUID()
        id = key == nil ? Int64(QueryClock.tick()) : .min + max(record?.sequence ?? 0, 0)
        sentAt = key == nil ? nil : Moment.saved
        parent = key == nil ? RunningMutation.current.get()?.job : nil
        super.init(.mutations)
    }

    func add(_ claim: Claim) {
        claims.append(claim)
    }

    func begin(_ sending: Sending, undoWindow: Duration? = nil) {
        self.sending = sending
        undoTimer = undoWindow.map { Call(after: $0, on: client.clock) { [weak self] in self?.closeUndoWindow() } }
        didChange()
    }

    /// Notes that its work waits for `other`, until the function that it returns is called.
    func beginWait(for other: MutationJob) -> () -> Void {
        let wait = UUID()
        waits[wait] = other
        Transaction.perform { client.outbox.markDirty() }
        return { self.waits[wait] = nil }
    }

    /// Keeps it, with its edits, until the user retries or discards it.
    func keep(_ error: any Error) {
        replace(&failure, with: error)
        client.outbox.release(self)
        didChange()
    }

    func retry() {
        guard ending == nil, sending != nil, failure != nil else { return }
        replace(&failure, with: nil)
        lacksSession = false
        record?.save(self)
        didChange()
    }

    func retryIfLackingSession() {
        guard lacksSession, failure != nil else { return }
        replace(&failure, with: nil)
        didChange()
    }

    func cancel() {
        finish(.cancelled)
    }

    func fail(_ error: any Error) {
        finish(.failed(error))
    }

    /// Ends the mutation unsent when it next settles. Ending it now would change the calling entry half-way through a
    /// change.
    func abort(because error: (any Error)?) {
        pendingEnding = error.map(Ending.failed) ?? .cancelled
        markDirty()
    }

    override func settle() {
        guard ending == nil else { return }
        if let pendingEnding { return finish(pendingEnding) }
        guard let sending else { return }
        if !isRunning, sentAt != nil, let success = sending.echo() { return succeed(success) }
        // An app in the background may be killed, so a mutation that no file keeps is sent now.
        if canUndo, !client.conditions.isInForeground, record?.isSaved != true { closeUndoWindow() }
        guard !canUndo, failure == nil else { return }
        if work == nil {
            guard client.conditions.isOnline, !client.session.isSignedOut, isTurn() else {
                return client.outbox.release(self)
            }
            guard record == nil || isPartOfCall || client.outbox.admits(self) else { return }
            // A file that could not be opened before may have older calls, which must go first.
            if !isPartOfCall, client.retryOpeningFiles() {
                client.outbox.release(self)
                return markDirty()
            }
            send(sending)
        }
        let wasRunning = isRunning
        work?.advance(if: client.conditions.isOnline)
        if isRunning != wasRunning || !isRunning { client.outbox.didChange(self) }
    }

    private func send(_ sending: Sending) {
        sentAt = QueryClock.tick()
        for claim in claims { claim.wake() }
        work = Work(
            for: self, client: client, retry: sending.retry, isDurable: record != nil, make: sending.request,
            end: { [weak self] in self?.receive($0, from: sending, start: $1) })
    }

    private func receive(_ result: Result<Success, any Error>, from sending: Sending, start: Tick) {
        if let success = (try? result.get()) ?? sending.echo() { return succeed(success) }
        guard let error = result.failure else { return }
        work = nil
        let hadLackedSession = exchange(&lacksSession, with: record != nil && client.session.hasFailed(since: start))
        if lacksSession {
            // Every later call would fail in the same way, and the user's work would be gone.
            replace(&failure, with: error)
            didChange()
            if !hadLackedSession { report(error) }
            return
        }
        guard sending.keepsFailure else { return fail(error) }
        keep(error)
        record?.save(self)
        report(error)
    }

    private func succeed(_ success: Success) {
        success()
        finish(.succeeded)
    }

    private func finish(_ ending: Ending) {
        guard self.ending == nil else { return }
        self.ending = ending
        undoTimer.take()?.cancel()
        work?.cancel()
        Transaction.drop((work.take(), sending.take(), failure.take(), claims))
        let tick = QueryClock.tick()
        for claim in exchange(&claims, with: []) { claim.end(ending, tick) }
        record?.remove(self)
        client.outbox.remove(self)
        observer.take()?.markDirty()
        ending.error.map(report)
    }

    private func report(_ error: any Error) {
        Transaction.later { [client] in
            client.failures.send(error)
            return nil
        }
    }

    private func closeUndoWindow() {
        undoTimer.take()?.cancel()
        didChange()
    }

    private func didChange() {
        markDirty()
        observer?.markDirty()
        client.outbox.didChange(self)
        for claim in claims { claim.wake() }
    }

    /// Whether this is the next mutation of all its keys. It is asked each time that a key comes free, so the search
    /// starts at the key that it last waited for. Starting at the first key would take quadratic time.
    private func isTurn() -> Bool {
        let mustWait = { (claim: Claim) in claim.first() !== self }
        let index = claims[awaitedClaim...].firstIndex(where: mustWait) ?? claims.firstIndex(where: mustWait)
        awaitedClaim = index ?? 0
        return index == nil
    }
}
