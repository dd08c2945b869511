#if os(Linux)
import CoreFoundation

/// The alarms of simulations that have ended. They ring when a later one reaches their time, or real time does.
///
/// Their work is no part of that later simulation: it has its own stubs, takes none of its steps, and is never offered
/// to its chooser, so a schedule replays without it. Each ended simulation may take only so many steps during a later
/// one, so that a leaked timer cannot make a quick test slow.
final class Leftovers {
    /// What one simulation's leftovers have used during the current one.
    struct Allowance {
        fileprivate var period: Int = 0
        fileprivate var steps: Int = 0
        fileprivate var moment: Span = 0
        fileprivate var stepsAtMoment: Int = 0
        fileprivate var delay: Span = .second / 100
    }

    /// Time never jumps further than this for a leftover's sake.
    static let longestPause: Span = 86_400 * .second
    private static let stepsForEach: Int = 10_000
    private static let stepsAtOneMoment: Int = 1_000
    private static let mostSharedSteps: Int = 200_000
    private static let recentCount: UInt = 8
    private static let longestBacklog: Int = 8

    let alarms: Alarms = Alarms()
    /// The alarms of simulations that have used up their steps. They wait for the next simulation.
    private let deferred: Alarms = Alarms()
    private var backlog: [SimulationRun] = []
    @exclusivity(unchecked) private var period: Int = 0
    /// A budget of steps that the leftovers of all but the `recentCount` latest simulations share. Each new simulation
    /// adds to it.
    @exclusivity(unchecked) private var sharedSteps: Int = mostSharedSteps
    @exclusivity(unchecked) private var stepsTaken: Int = 0

    var hasRunLittle: Bool { stepsTaken < Self.stepsAtOneMoment }
    var nextTime: Span? { [alarms, deferred].compactMap(\.first?.time).min() }

    func renewAllowances(for run: SimulationRun) {
        (period, stepsTaken) = (period + 1, 0)
        // Schedules and the ``RealTimeDriver``'s runs come in thousands, so each adds less.
        let isBrief = run.settings.leftoverPolicy == .ringThenDrop || run.limits.steps == 0
        sharedSteps = min(max(sharedSteps, 0) + (isBrief ? 200 : 2_000), Self.mostSharedSteps)
        // Moving the deferred alarms back costs a step's worth for each, so they stay until the budget covers that.
        if sharedSteps >= min(deferred.count, Self.mostSharedSteps) { deferred.moveAll(to: alarms) }
    }

    func adopt(alarmsOf run: SimulationRun) {
        exchange(&run.agenda.alarms, with: alarms).moveAll(to: alarms)
    }

    func rewind(by shift: Span) {
        alarms.postpone(by: -shift)
        deferred.postpone(by: -shift)
    }

    // MARK: Allowances

    /// The next alarm that may ring during `run`, whose own steps add to every allowance.
    func firstAlarm(during run: SimulationRun) -> Alarm? {
        while let alarm = alarms.first, let owner = alarm.owner {
            let used = owner.allowance.period == period ? owner.allowance.steps : 0
            let isRecent = owner.number + Self.recentCount >= run.number
            if used < Self.stepsForEach + run.steps.count, isRecent || sharedSteps + run.steps.count > 0 {
                return alarm
            }
            alarms.moveFirst(to: deferred)
        }
        return nil
    }

    /// Counts a job that is not the active simulation's.
    func count(_ job: Job) {
        let (owner, now) = (job.owner, simulator.clock.now)
        if owner.allowance.period != period { owner.allowance = Allowance(period: period) }
        if owner.allowance.moment != now {
            if owner.allowance.stepsAtMoment > Self.stepsAtOneMoment { owner.allowance.delay *= 2 }
            (owner.allowance.moment, owner.allowance.stepsAtMoment) = (now, 0)
        }
        owner.allowance.steps += 1
        owner.allowance.stepsAtMoment += 1
        if !owner.isOpen { (sharedSteps, stepsTaken) = (sharedSteps - 1, stepsTaken + 1) }
    }

    /// Puts `job` off, and returns `true`, if its owner's work never stops to wait.
    func postpone(_ job: Job) -> Bool {
        let (owner, now) = (job.owner, simulator.clock.now)
        guard owner.allowance.period == period, owner.allowance.moment == now else { return false }
        // An actor or a thread may have something that other work needs, so each gets longer to let go of it.
        let share = job.origin == .actor || job.thread != nil ? 2 : 1
        let limit = share * (owner.phase == .ended ? Self.stepsForEach : Self.stepsAtOneMoment)
        guard owner.allowance.stepsAtMoment > limit else { return false }
        Alarm.set(.timer, for: now + min(owner.allowance.delay, Self.longestPause), owner: owner) { job.enqueue() }
        return true
    }

    // MARK: Letting time pass

    /// Returns the oldest of the simulations that still have alarms, if there are now too many.
    func addToBacklog(_ run: SimulationRun) -> SimulationRun? {
        if !backlog.isEmpty { backlog.removeAll { $0.agenda.alarmCount == 0 } }
        if run.agenda.alarmCount > 0 { backlog.append(run) }
        return backlog.count > Self.longestBacklog ? backlog.removeFirst() : nil
    }

    /// Makes the alarms of `run` due, and returns whether it has any.
    func passTime(for run: SimulationRun) -> Bool {
        guard run.agenda.alarmCount > 0 else { return false }
        let limit = simulator.clock.now + Self.longestPause
        let times = alarms.pending.lazy.filter { $0.owner === run }.compactMap(\.time).filter { $0 <= limit }
        return times.max().map(simulator.clock.move) != nil
    }

    /// Returns whether there were any.
    func dropAlarms(of run: SimulationRun) -> Bool {
        guard run.agenda.alarmCount > 0 else { return false }
        let timers = simulator.runLoops.removeTimers(of: run)
        var dropped: [Any] =
            timers + (alarms.pending + deferred.pending).filter { $0.owner === run }.map { $0.take() as Any }
        // A `deinit` may run, which is the user's code.
        simulator.scheduler.makeReady(
            Job(
                .simulation, owner: run,
                .closure {
                    for timer in timers { CFRunLoopTimerInvalidate(timer) }
                    dropped = []
                }))
        return !dropped.isEmpty
    }
}
#endif
