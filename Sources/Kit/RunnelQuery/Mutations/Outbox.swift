import Foundation
import Runnel

/// A client's unfinished mutations. The calls of its mutators go one at a time, oldest first, whatever their keys.
@MainActor
final class Outbox: Node {
    let observer: Observer = Observer()
    /// Differs whenever ``all`` may.
    private(set) var version: Int = 0

    private var jobs: [UUID: MutationJob] = [:]
    /// The call that is being sent, after any whose work was held up when it started.
    private var senders: [MutationJob] = []
    private var senderKeys: Set<UUID> = []
    /// The calls whose turn has come at their keys, oldest first. Some may have ended since.
    private var ready: ArraySlice<MutationJob> = []
    private var readyKeys: Set<UUID> = []
    private var pauseCount: Int = 0
    /// The last value of ``all``, and the few jobs that have changed since. A badge reads ``all`` at every change, and
    /// sorting every job each time would be quadratic.
    private var listing: (all: [PendingMutation], changed: [MutationJob])?

    var all: [PendingMutation] {
        var (all, changed) = listing.take() ?? (inOrder.map(PendingMutation.init), [])
        for job in changed {
            let start = all.firstIndex(inOrderOf: \.job.id, from: job.id)
            let old = all[start...].prefix { $0.job.id == job.id }.firstIndex { $0.job === job }
            let place = old.map { $0..<$0 + 1 } ?? start..<start
            all.replaceSubrange(place, with: job.ending == nil ? [PendingMutation(job)] : [])
        }
        if !all.isEmpty { listing = (all, []) }
        return all
    }

    var count: Int { jobs.count }

    private var inOrder: [MutationJob] { jobs.values.sorted { $0.id < $1.id } }

    init() {
        super.init(.outbox)
    }

    func contains(_ key: UUID) -> Bool {
        jobs[key] != nil
    }

    func add(_ job: MutationJob) {
        jobs[job.key] = job
        didChange(job)
    }

    func remove(_ job: MutationJob) {
        jobs[job.key] = nil
        release(job)
        didChange(job)
    }

    func didChange(_ job: MutationJob) {
        listing?.changed.append(job)
        // An empty outbox drops the listing, whose jobs would keep their client and the app's errors alive.
        if jobs.isEmpty || listing?.changed.count ?? 0 > 16, let old = listing.take() { Transaction.drop(old) }
        version += 1
        observer.markDirty()
        // What the sender's work awaits may now be behind another mutation.
        if !ready.isEmpty { markDirty() }
    }

    /// Whether the call may be sent now. If not, it joins the line, and settles again when its turn comes.
    func admits(_ job: MutationJob) -> Bool {
        if senderKeys.contains(job.key) { return true }
        if readyKeys.insert(job.key).inserted {
            ready.insert(job, at: ready.firstIndex(inOrderOf: \.id, from: job.id))
            markDirty()
        }
        return false
    }

    /// Lets the next call go, if this one was being sent.
    func release(_ job: MutationJob) {
        guard senderKeys.remove(job.key) != nil, let index = senders.firstIndex(where: { $0 === job }) else { return }
        senders.remove(at: index)
        markDirty()
    }

    /// Sends no call until the main actor's next turn. By then the app has opened its other caches, which may have older ones.
    func pause(then action: @escaping () -> Void) {
        pauseCount += 1
        nonisolated(unsafe) let action = action
        MainActor.runLater {
            Transaction.perform {
                action()
                self.pauseCount -= 1
                self.markDirty()
            }
        }
    }

    /// Has every mutation look again at the client's conditions.
    func resume() {
        for job in inOrder { job.markDirty() }
    }

    /// Sends again the calls that failed because the session could not be refreshed.
    func retryForSession() {
        for job in inOrder { job.retryIfLackingSession() }
    }

    func cancelAll() {
        for job in inOrder { job.cancel() }
    }

    override func settle() {
        while pauseCount == 0, let next = ready.first, senders.last.map(isHeldUp) ?? true {
            ready.removeFirst()
            readyKeys.remove(next.key)
            guard next.ending == nil, next.failure == nil else { continue }
            senders.append(next)
            senderKeys.insert(next.key)
            next.markDirty()
        }
        if ready.isEmpty { ready = [] }
    }

    /// Whether the sender's work awaits a mutation that is behind a call in the line, or behind a failure that is kept.
    /// Holding the line would then stop both for ever, or every key until the user has chosen.
    private func isHeldUp(_ sender: MutationJob) -> Bool {
        guard sender.isRunning else { return false }
        var (unseen, seen): ([MutationJob], Set<UUID>) = ([sender], [])
        while let job = unseen.popLast() {
            if readyKeys.contains(job.key) || job.failure != nil && !job.lacksSession { return true }
            if seen.insert(job.key).inserted { unseen += job.awaited }
        }
        return false
    }
}

extension RandomAccessCollection where Index == Int {
    /// Where `id` is, or belongs, among elements that are sorted by theirs.
    fileprivate func firstIndex(inOrderOf elementID: (Element) -> Int64, from id: Int64) -> Int {
        var (low, high) = (startIndex, endIndex)
        while low < high {
            let middle = (low + high) / 2
            if elementID(self[middle]) < id { low = middle + 1 } else { high = middle }
        }
        return low
    }
}
