#if os(Linux)
import Glibc

/// The threads that are part-way through a job and do not have the permit.
final class ThreadTable {
    @exclusivity(unchecked) private(set) var blocked: [ObjectIdentifier: SimulatedThread] = [:]
    /// The blocked threads that are still in the user's code, because the supervisor took the permit from them.
    @exclusivity(unchecked) private(set) var away: [SimulatedThread] = []
    /// The kernel's numbers for those that will never go on, and so never let go of a lock.
    private var withdrawnIDs: Set<Int32> = []
    /// Foundation's per-thread values, for the threads that stand in for the main one.
    var mainSpecifics: [pthread_key_t: AnyObject] = [:]

    var hasAwayThreads: Bool { !away.isEmpty }
    var areAwayThreadsAsleep: Bool { away.isEmpty || away.allSatisfy { KernelThread(id: $0.id).isAsleep } }

    func add(_ thread: SimulatedThread) {
        if blocked.updateValue(thread, forKey: ObjectIdentifier(thread)) == nil {
            simulator.scheduler.pool.didBlock(thread)
        }
        if thread.isAway { away.append(thread) }
    }

    func didComeBack(_ thread: SimulatedThread) {
        away.removeAll { $0 === thread }
    }

    func remove(_ thread: SimulatedThread) {
        blocked[ObjectIdentifier(thread)] = nil
        simulator.scheduler.pool.didResume(thread)
    }

    /// Whether the thread with this number can go on only when the model lets it.
    func controls(_ id: Int32) -> Bool {
        blocked.values.contains { $0.id == id } || id == getpid() || withdrawnIDs.contains(id) || ThreadPool.isIdle(id)
    }

    func isWithdrawn(_ id: Int32) -> Bool { withdrawnIDs.contains(id) }

    /// Takes threads out of the model for good, and frees their queues. Returns whether there were any.
    @discardableResult
    func withdraw(where isWithdrawn: (SimulatedThread) -> Bool) -> Bool {
        guard !blocked.isEmpty else { return false }
        let threads = blocked.values.filter(isWithdrawn)
        for thread in threads {
            if thread.role != .test { withdrawnIDs.insert(thread.id) }
            thread.withdraw()
        }
        return !threads.isEmpty
    }

    /// Once their simulation has closed, away threads go on as ordinary threads, as a test's own server should.
    func letGoOfAwayThreads() {
        for thread in away where !thread.isAwayFromOpenRun { thread.leaveModelsPlaces() }
    }
}
#endif
