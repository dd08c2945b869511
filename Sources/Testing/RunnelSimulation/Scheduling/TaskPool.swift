#if os(Linux)
/// The threads that run tasks. Unlike a dispatch queue's, there are no more of them when one blocks.
///
/// The runtime has a pool for each priority, with a thread for each core. Only the active simulation's work counts, so
/// that a schedule does not depend on other tests.
final class TaskPool {
    /// The cores of a phone.
    static let width: Int = 6

    private final class Priority {
        let queue: SimulatedQueue
        var blocked: [SimulatedThread] = []
        var starved: JobList = JobList()

        init(_ queue: SimulatedQueue) {
            self.queue = queue
        }

        var isFull: Bool { blocked.count >= TaskPool.width }
    }

    @exclusivity(unchecked) private var priorities: [Priority] = []
    @exclusivity(unchecked) private var blockedCount: Int = 0
    /// How many jobs are waiting for a thread.
    @exclusivity(unchecked) private(set) var starvedCount: Int = 0

    /// Whether some ready job may lack a thread. If not, the scheduler need not ask about each.
    var isTight: Bool { blockedCount >= Self.width || starvedCount > 0 }

    func holds(_ thread: SimulatedThread) -> Bool {
        priorities.contains { $0.blocked.contains { $0 === thread } }
    }

    func didBlock(_ thread: SimulatedThread) {
        guard let queue = thread.place.queues.first, queue.runsTasks, thread.owner === simulator.runs.active else {
            return
        }
        if priority(of: queue) == nil { priorities.append(Priority(queue)) }
        priority(of: queue)?.blocked.append(thread)
        blockedCount += 1
    }

    func didResume(_ thread: SimulatedThread) {
        guard blockedCount > 0, let priority = priority(of: thread.place.queues.first) else { return }
        blockedCount -= priority.blocked.count
        priority.blocked.removeAll { $0 === thread }
        blockedCount += priority.blocked.count
    }

    /// Keeps `job`, and returns `true`, if there is no thread to start it.
    func starves(_ job: Job) -> Bool {
        guard job.thread == nil, let priority = priority(of: job.queue), priority.isFull else { return false }
        priority.starved.append(job)
        starvedCount += 1
        return true
    }

    /// The oldest starved job of a priority that has a thread for it again.
    func takeStartableJob() -> Job? {
        guard let job = priorities.first(where: { !$0.isFull && !$0.starved.isEmpty })?.starved.popFirst() else {
            return nil
        }
        starvedCount -= 1
        return job
    }

    /// Forgets the blocked threads, and hands over the starved jobs.
    func empty(into jobs: inout JobList) {
        guard !priorities.isEmpty else { return }
        for priority in exchange(&priorities, with: []) {
            while let job = priority.starved.popFirst() { jobs.append(job) }
        }
        (blockedCount, starvedCount) = (0, 0)
    }

    private func priority(of queue: SimulatedQueue?) -> Priority? { priorities.first { $0.queue === queue } }
}
#endif
