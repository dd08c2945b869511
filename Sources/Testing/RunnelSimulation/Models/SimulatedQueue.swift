#if os(Linux)
import CRunnelSeam
import Glibc

/// The order that a dispatch queue keeps.
///
/// A job waits at its queue until the queue lets it through, then at that queue's target, and so on. After the last it
/// is ready. It counts as running on all of them until it ends. Suspension and targets are read from the real queue.
final class SimulatedQueue {
    enum Kind { case main, global, custom }

    let kind: Kind
    let object: Retained
    /// Whether this is one of the runtime's queues for tasks. They act as global queues, but have a fixed number of
    /// threads.
    let runsTasks: Bool
    /// The target is `nil` for the main queue and the global ones.
    @exclusivity(unchecked) private(set) var target: SimulatedQueue?
    /// The main queue's jobs wait here, since they share their thread with its run loop.
    @exclusivity(unchecked) var mainThreadOrder: MainThreadOrder = MainThreadOrder()

    /// Whether the real main thread is in a simulation or blocked on one. The main queue's jobs run only then, so that
    /// they never overlap real main-thread code.
    @exclusivity(unchecked) var isAvailable: Bool = false

    private let isSerial: Bool
    @exclusivity(unchecked) private var waiting: JobList = JobList()
    @exclusivity(unchecked) private var runningCount: Int = 0
    @exclusivity(unchecked) private var isRunningBarrier: Bool = false
    private var isWatchingForResume: Bool = false
    /// How many jobs need the real queue suspended, and whether it is.
    private var claimCount: Int = 0
    private var isClaimed: Bool = false

    init(_ queue: Pointer) {
        object = Retained(queue)
        isSerial = seam_is_serial(queue)
        runsTasks = strcmp(system_dispatch_queue_get_label(queue), "Swift global concurrent queue") == 0
        kind = queue == system_main_queue() ? .main : runsTasks || seam_target(queue) == nil ? .global : .custom
    }

    static func label(of queue: Pointer) -> String { String(cString: system_dispatch_queue_get_label(queue)) }

    var isServedByMain: Bool { kind == .main || target?.isServedByMain == true }

    var keepsOrder: Bool { kind != .global && (isSerial || target?.keepsOrder == true) }

    var isIdle: Bool { runningCount == 0 && waiting.isEmpty }

    func leads(to queue: Pointer) -> Bool { object.pointer == queue || target?.leads(to: queue) == true }

    /// Reads the real queue's target again, but only between jobs, since a running job must leave the same queues that
    /// it entered.
    func readTarget() {
        guard runningCount == 0, let pointer = seam_target(object.pointer), pointer != target?.object.pointer else {
            return
        }
        target = simulator.queues[pointer]
    }

    // MARK: Letting jobs through

    func enqueue(_ job: Job) {
        switch kind {
        case .global: return simulator.scheduler.makeReady(job)
        case .main: mainThreadOrder.append(job)
        case .custom: waiting.append(job)
        }
        letJobsThrough()
    }

    /// Takes a place here and at each target, if none of them would make `job` wait.
    func enterAtOnce(_ job: Job) -> Bool {
        guard kind != .global else { return true }
        let isFirst = kind == .main ? isAvailable && mainThreadOrder.letsQueueJobStraightIn : waiting.isEmpty
        guard isFirst, hasRoom(for: job), !isSuspended, target?.enterAtOnce(job) ?? true else { return false }
        start(job)
        return true
    }

    /// Takes a place on the main queue, whether or not it is free.
    func enterWithoutWaiting() {
        runningCount += 1
    }

    /// Gives up a place here and at each target.
    func leave() {
        guard kind != .global else { return }
        target?.leave()
        runningCount -= 1
        letJobsThrough()
    }

    func letJobsThrough() {
        if kind == .main {
            guard isAvailable, runningCount == 0, let job = mainThreadOrder.popFirst() else { return }
            start(job)
            return simulator.scheduler.makeReady(job)
        }
        while let job = waiting.first, hasRoom(for: job) {
            if isSuspended { return watchForResume() }
            _ = waiting.popFirst()
            readTarget()
            start(job)
            if let target { target.enqueue(job) } else { simulator.scheduler.makeReady(job) }
        }
    }

    private var isSuspended: Bool { kind == .custom && seam_suspensions(object.pointer) > min(claimCount, 1) }

    private func needsItAlone(_ job: Job) -> Bool { isSerial || job.isBarrier && job.queue === self }

    private func hasRoom(for job: Job) -> Bool { runningCount == 0 || !isRunningBarrier && !needsItAlone(job) }

    private func start(_ job: Job) {
        runningCount += 1
        isRunningBarrier = needsItAlone(job)
    }

    private func watchForResume() {
        guard !exchange(&isWatchingForResume, with: true) else { return }
        simulator.watches.add(object.pointer) {
            !self.isSuspended
        } then: {
            self.isWatchingForResume = false
            self.letJobsThrough()
        }
    }

    // MARK: Suspending the real queue, which tests outside the simulation may share as a lock

    /// The last of the program's own queues on the way to a global one. Suspending it holds up real work on all of
    /// them.
    var base: SimulatedQueue? {
        guard let target, target.kind != .main else { return nil }
        return target.kind == .global ? self : target.base
    }

    /// Suspends the real queue, once that is idle. Returns `false` if the thread was dismissed while it waited for the
    /// real queue.
    func claim(on thread: SimulatedThread) -> Bool {
        claimCount += 1
        guard claimCount == 1 else { return true }
        let queue = object.pointer
        thread.leaveModel()
        if seam_suspensions(queue) > 0 {
            system_dispatch_suspend(queue)
        } else {
            system_dispatch_barrier_sync_f(queue, queue) { system_dispatch_suspend($0) }
        }
        guard thread.enterModel() else {
            seam_resume_unnoticed(queue)
            return false
        }
        isClaimed = true
        return true
    }

    func releaseClaim() {
        claimCount -= 1
        if claimCount == 0, exchange(&isClaimed, with: false) { seam_resume_unnoticed(object.pointer) }
    }
}
#endif
