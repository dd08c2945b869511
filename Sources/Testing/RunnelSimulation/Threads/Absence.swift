#if os(Linux)
/// A thread's time in the user's code without the permit, which the supervisor took because it blocked or kept running.
struct Absence {
    /// The simulation that the thread must come back to. It is `nil` while the thread is not away.
    fileprivate(set) var run: SimulationRun?
    fileprivate var hold: RealWork?
    /// Whether the thread does real input or output, as a test's own server does.
    fileprivate(set) var hasBlockedForReal: Bool = false
    /// The processor time that the thread has been seen to use since it last waited.
    var busyTime: Span = 0
    /// The thread's processor time when the supervisor last looked.
    var latestProcessorTime: Span = 0
}

extension SimulatedThread {
    var isAwayFromOpenRun: Bool { absence.run?.isOpen == true }

    /// The supervisor calls this when it has taken the permit. A thread that is asleep may be waiting for a real event
    /// that comes soon, or for a connection or a lock that needs time to move. So time holds still, but only for a while.
    func markAway(in run: SimulationRun, isAsleep: Bool) {
        absence.run = run
        absence.latestProcessorTime = KernelThread(id: id).processorTime
        if isAsleep {
            let hold = RealWork("\(inWords), in a call that is not simulated", waitLeft: run.limits.grace)
            (absence.hold, absence.hasBlockedForReal) = (hold, true)
            run.agenda.realWork.append(hold)
        }
        simulator.threads.add(self)
    }

    /// A thread that keeps running may be spinning until a timer rings, so time passes as it does for that thread.
    func count(busyTime: Span, in run: SimulationRun) {
        absence.busyTime += busyTime
        run.polling.add(realTime: busyTime)
        if .nanoseconds(absence.busyTime) > run.limits.realTime { run.end(with: .ranTooLong(run, on: self)) }
    }

    /// Counts what an away thread has used since the last call, and returns whether it is still running.
    func countBusyTime(in run: SimulationRun) -> Bool {
        let thread = KernelThread(id: id)
        let time = thread.processorTime
        let used = time - exchange(&absence.latestProcessorTime, with: time)
        guard !thread.isAsleep else { return false }
        count(busyTime: used, in: run)
        return true
    }

    /// Queues for the permit, which the thread has found to be gone. Returns `false` if the model has let go of it.
    func askToComeBack() -> Bool {
        simulator.inbox.post(to: runOfLoan) { [self] in
            absence.run.take()?.agenda.finish(absence.hold.take())
            simulator.threads.didComeBack(self)
            Job(.thread, resuming: self).submit()
        }
    }
}
#endif
