#if os(Linux)
import CRunnelSeam

/// Which simulation each task belongs to, and which tasks sleep.
///
/// The runtime hands libdispatch a job for each task that can go on, and for each actor with work. A task is marked
/// with its owner as it passes the seam, so it returns to its simulation when a real thread resumes it, and stays
/// outside when a simulation does. Once its simulation has closed, a task joins whichever simulation resumes it.
final class TaskTable {
    /// The wake-up of each sleeping task.
    @exclusivity(unchecked) private var sleeps: [Pointer: Alarm] = [:]

    /// Takes a task that a real thread is resuming. Returns `false` if it is to go on outside.
    static func returnToItsSimulation(_ task: Pointer, to queue: Pointer, runner: seam_function) -> Bool {
        let mark = seam_task_mark(task)
        return mark == seam_abandoned
            || simulator.inbox.post(to: mark) { simulator.tasks.submit(task, to: queue, runner: runner) }
    }

    /// Returns `false` for a task that belongs outside.
    func async(_ function: seam_function, context: Pointer?, on pointer: Pointer, from thread: SimulatedThread) -> Bool
    {
        guard let task = context, seam_runs_jobs(function), seam_is_task(task) else {
            let origin: Job.Origin =
                !seam_runs_jobs(function) ? .async : context.map(seam_is_yield) == true ? .yield : .actor
            if case .yield = origin { simulator.owner.polling.countYield() }
            Job(origin, on: simulator.queues[pointer], .function(function, context: context)).submit()
            return true
        }
        switch seam_task_owner(task) {
        case seam_abandoned: return true
        case seam_outside:
            // A task that has just marked itself as outside is on its way out, so the real queue takes it.
            if task == system_current_task() { return false }
            if !simulator.owner.settings.isAloneInProcess {
                simulator.owner.didWakeRealWork()
                return false
            }
        case seam_unowned where thread.role == .test:
            thread.expectations.newestTask = Unmanaged<AnyObject>.fromOpaque(task).takeUnretainedValue()
        default: break
        }
        submit(task, to: pointer, runner: function)
        return true
    }

    private func submit(_ task: Pointer, to pointer: Pointer, runner: seam_function) {
        let owner: SimulationRun = simulator.runs.run(numbered: seam_task_mark(task)) ?? simulator.owner
        owner.watch(task)
        seam_mark_task(task, owner.number)
        // A task that goes on before its sleep is over was cancelled. The wake-up then only frees the sleep's memory.
        if !sleeps.isEmpty { sleeps.removeValue(forKey: task)?.take()?() }
        Job(.task, on: simulator.queues[pointer], owner: owner, .function(runner, context: task)).submit()
    }

    func after(_ when: UInt64, run function: seam_function, context: Pointer?, on queue: Pointer) {
        let deadline = simulator.clock.deadline(atDispatchTime: when)
        let (delay, isSleep) = (deadline.map { $0 - simulator.clock.now } ?? .horizon, seam_runs_jobs(function))
        let origin: Job.Origin = isSleep ? .taskSleep(delay) : .asyncAfter(delay)
        let alarm = Job(origin, on: simulator.queues[queue], .function(function, context: context)).submit(at: deadline)
        if isSleep { currentTaskSleeps(until: alarm) }
    }

    func currentTaskSleeps(until alarm: Alarm?) {
        guard let task = system_current_task(), seam_task_mark(task) != seam_abandoned else { return }
        simulator.owner.watch(task, isRunning: true)
        if simulator.runs.run(numbered: seam_task_mark(task)) == nil { seam_mark_task(task, simulator.owner.number) }
        exchange(&sleeps[task], with: alarm)?.take()?()
    }

    func countEndlessSleeps(of run: SimulationRun) -> Int {
        sleeps.values.count { $0.owner === run && $0.time == nil }
    }
}
#endif
