#if os(Linux)
import CRunnelSeam

/// The jobs that may run now, and the choice of what happens next.
final class Scheduler {
    /// Work that polls for a job that is held back must not starve it.
    private static let longestHold: Int = 100

    let pool: TaskPool = TaskPool()
    /// Whether the active simulation has a chooser.
    @exclusivity(unchecked) private(set) var isExploring: Bool = false

    /// The active simulation's ready jobs. They may run in any order, since their queues have let them through.
    @exclusivity(unchecked) private var ready: JobList = JobList()
    /// How many jobs at the end of `ready` are held back behind any new ones, and for how many more steps.
    @exclusivity(unchecked) private var heldBack: (count: Int, steps: Int) = (0, 0)
    /// The ready jobs of all other simulations. They go first, so that the active simulation's choices are what they
    /// would be alone.
    @exclusivity(unchecked) private var othersReady: JobList = JobList()

    func makeReady(_ job: Job) {
        guard job.owner === simulator.runs.active else { return othersReady.append(job) }
        ready.insert(job, aheadOf: heldBack.count)
    }

    /// Makes `job`, of the active simulation, the last in the usual order. One departure then lets all else overtake it.
    func holdBack(_ job: Job) {
        ready.append(job)
        heldBack = (heldBack.count + 1, heldBack.count == 0 ? Self.longestHold : heldBack.steps)
    }

    func activeRunDidChange() {
        pool.empty(into: &othersReady)
        while let job = ready.popFirst() { othersReady.append(job) }
        (heldBack, isExploring) = ((0, 0), simulator.runs.active?.chooser != nil)
        seam_set_has_rival(false)
        if isExploring { seam_begin_schedule() }
    }

    /// Whether anything else of `run`, which is active, could happen at this moment.
    func hasRival(in run: SimulationRun) -> Bool { !ready.isEmpty || rivalAlarm(in: run) != nil }

    /// Whether `run` could have a rival at any time before its work next enters the model. That work may release a lock
    /// meanwhile, which would make a waiting thread ready.
    func mayHaveRival(for run: SimulationRun?) -> Bool {
        guard let run, run === simulator.runs.active else { return false }
        return hasRival(in: run) || simulator.watches.hasLocks
    }

    /// Every scheduling choice is made here. Returns `nil` if only the supervisor can make progress.
    ///
    /// In the usual order, the oldest ready job runs. Alarms ring one at a time, and only when nothing is ready, so all
    /// that one sets off comes before the next.
    func next() -> Job? {
        let (runs, watches) = (simulator.runs, simulator.watches)
        runs.active?.chooser?.jobDidStop()
        while let run = runs.top {
            if let messages = simulator.inbox.takeAll() { deliver(messages, during: run) }
            watches.checkLocks()

            if let job = othersReady.popFirst() {
                simulator.leftovers.count(job)
                if begin(job) { return job }
            } else if let alarm = simulator.leftovers.firstAlarm(during: run), alarm.isDue {
                ring(alarm, during: run)
            } else if run.phase == .ended {
                guard windDown(run) else { return nil }
            } else if pool.isTight ? hasJobWithAThread() : !ready.isEmpty {
                if let job = choose(in: run), begin(job) { return job }
            } else {
                simulator.owner = run
                guard watches.checkOutsideChanges() || ringNextAlarm(in: run) || watches.checkAll() else { return nil }
            }
        }
        return nil
    }

    private func deliver(_ messages: [Inbox.Message], during run: SimulationRun) {
        run.agenda.epoch += 1
        for message in messages {
            simulator.owner = message.run.flatMap(simulator.runs.run) ?? run
            message.action()
        }
    }

    /// Returns `false` if the job must never run.
    private func begin(_ job: Job) -> Bool {
        simulator.owner = job.owner
        if job.isAbandoned { job.queue?.leave() }
        return !job.isAbandoned
    }

    /// Takes the next ready job. Returns `nil` if an alarm rang instead, or the simulation ran out of steps.
    private func choose(in run: SimulationRun) -> Job? {
        if ringAlarmThatPollingHasReached(in: run) { return nil }
        var index = 0
        if let chooser = run.chooser {
            let alarm = rivalAlarm(in: run)
            let distance = alarm.map { max($0.time! - simulator.clock.now, 0) }
            guard let pick = chooser.pick(from: ready, alarmIn: distance, at: run.time) else {
                if distance != 0 { heldBack = (ready.count, Self.longestHold) }
                alarm.map { ring($0, during: run) }
                return nil
            }
            index = pick
            heldBack.steps -= 1
            if heldBack.steps < 0 { heldBack.count = 0 }
        }
        guard run.steps.add(ready[index], under: run.settings) else {
            run.end(with: .endless(run))
            return nil
        }
        run.polling.countStep()
        return takeReadyJob(at: index)
    }

    private func takeReadyJob(at index: Int) -> Job? {
        if heldBack.count > 0, index >= ready.count - heldBack.count { heldBack.count -= 1 }
        if index > 0 { ready.moveToFront(index) }
        return ready.popFirst()
    }

    /// Leaves only jobs that can start among those that could be chosen, and returns whether there are any.
    private func hasJobWithAThread() -> Bool {
        if let job = pool.takeStartableJob() {
            ready.insert(job, aheadOf: ready.count)
        }
        var index = 0
        while index < min(ready.count, isExploring ? Chooser.mostCandidates : 1) {
            if pool.starves(ready[index]) { _ = takeReadyJob(at: index) } else { index += 1 }
        }
        return !ready.isEmpty
    }

    /// Returns whether there is more to do without the supervisor.
    private func windDown(_ run: SimulationRun) -> Bool {
        simulator.owner = run
        if simulator.watches.checkOutsideChanges() { return true }
        switch run.windingDown.step(run) {
        case .goOn:
            return true
        case .waitForRealThread:
            return false
        case .close:
            guard !simulator.runs.isTopSupervised else { return false }
            _ = simulator.runs.closeTop()
            return true
        }
    }

    // MARK: Moving time

    /// The simulation's first alarm, if that is at most `lag` away and may ring ahead of other work.
    private func firstAlarm(in run: SimulationRun, within lag: Span) -> Alarm? {
        guard let alarm = run.agenda.alarms.first, alarm.kind != .last else { return nil }
        return alarm.time! - simulator.clock.now <= lag ? alarm : nil
    }

    /// The alarm that could ring ahead of ready work: one that is due, or that the work could be slow enough for.
    private func rivalAlarm(in run: SimulationRun) -> Alarm? {
        firstAlarm(in: run, within: run.agenda.realWork.isEmpty ? run.chooser?.lagLeft ?? 0 : 0)
    }

    /// A leftover wins a tie, since it was set first.
    func nextAlarm(in run: SimulationRun) -> Alarm? {
        let (own, leftover) = (run.agenda.alarms.first, simulator.leftovers.firstAlarm(during: run))
        guard let own, let leftover else { return own ?? leftover }
        return leftover.time! <= own.time! ? leftover : own
    }

    private func ringNextAlarm(in run: SimulationRun) -> Bool {
        if let alarm = firstAlarm(in: run, within: 0) {
            ring(alarm, during: run)
            return true
        }
        guard run.agenda.realWork.isEmpty, simulator.threads.areAwayThreadsAsleep else {
            return ringAlarmThatPollingHasReached(in: run)
        }
        // A thread that was away may have asked for the permit just before it slept.
        if simulator.threads.hasAwayThreads, !simulator.inbox.isEmpty { return true }
        if let alarm = run.agenda.takeSettleWait() {
            simulator.owner = alarm.owner
            alarm.take()?()
            return true
        }
        guard let alarm = nextAlarm(in: run) else { return false }
        // A simulation with no alarm of its own is likelier to be waiting for a real thread than for another test's
        // timer.
        if run.agenda.alarms.first == nil, alarm.time! > run.agenda.endOfWaitForLeftovers ?? .min {
            return ringAlarmThatPollingHasReached(in: run)
        }
        if !alarm.isDue { run.polling = Polling() }
        ring(alarm, during: run)
        return true
    }

    private func ringAlarmThatPollingHasReached(in run: SimulationRun) -> Bool {
        guard run.polling.hasTakenTime else { return false }
        // A schedule's times must not depend on other tests' timers.
        let next = run.chooser == nil ? nextAlarm(in: run) : run.agenda.alarms.first
        guard let alarm = next, !run.agenda.holdsTimeStill else {
            return false
        }
        let isOrdinary = alarm.isDue && alarm.kind != .last
        guard
            isOrdinary
                || run.polling.spend(
                    max(alarm.time! - simulator.clock.now, 0), toReach: alarm.kind, isOwn: alarm.owner === run)
        else {
            return false
        }
        ring(alarm, during: run)
        return true
    }

    private func ring(_ alarm: Alarm, during run: SimulationRun) {
        simulator.clock.move(to: alarm.time!)
        // Another test's timers must add no steps to a schedule, and few to any test.
        if alarm.owner === run || run.chooser == nil && simulator.leftovers.hasRunLittle { run.agenda.epoch += 1 }
        simulator.owner = alarm.owner
        simulator.owner.observations.cause = alarm.cause
        alarm.take()?()
    }
}
#endif
