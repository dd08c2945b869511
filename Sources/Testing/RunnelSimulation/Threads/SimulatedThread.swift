#if os(Linux)
import CRunnelSeam
import Foundation

/// A real thread's part in the model.
///
/// **States.** It is in the user's code, with the permit on loan and the seam on; or in the model, with the permit and
/// the seam off; or blocked, asleep until a job resumes it; or away, in user's code from which the supervisor took the
/// permit, and must queue for it at its next call. Once *withdrawn*, no job resumes it. Once *dismissed*, it is an
/// ordinary thread again.
///
/// **Threads.** Its methods are called on the thread itself, except where they say otherwise.
final class SimulatedThread: @unchecked Sendable {
    enum Role {
        /// Runs jobs from the pool.
        case worker
        /// A `Thread` that was started in a simulation.
        case dedicated
        /// The real main thread, running an XCTest case. It cannot be left behind.
        case test
    }

    /// What a blocked thread is waiting for, and what will resume it.
    struct CurrentWait {
        let reason: Wait
        var watch: Watch?
        var alarm: Alarm?
    }

    let role: Role
    let wakeUp: Signal = Signal()
    /// The kernel's number for the thread.
    @exclusivity(unchecked) var id: Int32 = system_gettid()
    /// The simulation and the chain of the job that it is running.
    @exclusivity(unchecked) private(set) var owner: SimulationRun!
    /// The number of the simulation that started the thread, or its outermost job. It differs from `owner` when a
    /// singleton's thread goes on to serve later simulations.
    @exclusivity(unchecked) private(set) var firstRun: UInt
    @exclusivity(unchecked) var chain: ChainID?

    @exclusivity(unchecked) var place: ThreadPlace = ThreadPlace()
    @exclusivity(unchecked) var clockUse: ClockUse = ClockUse()
    var expectations: ExpectationWaits = ExpectationWaits()
    var absence: Absence = Absence()
    /// Whether the thread has crashed, and so stays in a signal's handler for good.
    var hasCrashed: Bool = false
    private(set) var wait: CurrentWait?
    var wantedLock: SystemLock?
    /// Where the thread is waiting, once it has passed the permit on.
    private(set) var stack: ThreadStack?

    @exclusivity(unchecked) private(set) var isWithdrawn: Bool = false
    @exclusivity(unchecked) private(set) var isDismissed: Bool = false
    /// The simulation that the thread comes back to, if it loses the permit.
    @exclusivity(unchecked) private(set) var runOfLoan: UInt = 0
    @exclusivity(unchecked) private var loan: RunPermit.Loan = 0

    init(owner: SimulationRun?, role: Role = .worker) {
        self.owner = owner
        self.role = role
        firstRun = owner?.number ?? 0
    }

    var isMain: Bool { role == .test || place.isMain }
    var isAway: Bool { absence.run != nil }

    // MARK: Between the model and the user's code

    /// Calls `body` in the model, from the user's code. Returns `nil` if the caller is in no simulation.
    static func withCurrent<Result>(_ body: (SimulatedThread) -> Result) -> Result? {
        guard let thread = seam_current() else { return nil }
        seam_enter(nil)
        defer { seam_enter(thread) }
        return inModel(thread, body)
    }

    /// The same, for a hook, in which the seam is already off.
    static func inModel<Result>(_ pointer: Pointer, _ body: (SimulatedThread) -> Result) -> Result? {
        let thread = Unmanaged<SimulatedThread>.fromOpaque(pointer).takeUnretainedValue()
        guard thread.enterModel() else { return nil }
        defer { thread.leaveModel() }
        return body(thread)
    }

    /// Calls `body` as the user's code, from the model. Returns `false` if the thread was dismissed meanwhile.
    func asUser(_ body: () -> Void) -> Bool {
        leaveModel()
        seam_enter(Unmanaged.passUnretained(self).toOpaque())
        body()
        seam_enter(nil)
        return enterModel()
    }

    /// Lets go of `value` as the user's code, since a `deinit` may run.
    func release<Value>(_ value: consuming Value) {
        var value: Value? = value
        _ = asUser { _ = value.take() }
    }

    func leaveModel() {
        guard !isDismissed else { return }
        runOfLoan = simulator.runs.top?.number ?? 0
        if simulator.scheduler.isExploring { seam_set_has_rival(simulator.scheduler.mayHaveRival(for: owner)) }
        loan = simulator.permit.lend(to: self)
    }

    func enterModel() -> Bool {
        if isDismissed { return false }
        if simulator.permit.end(loan) { return true }
        // What is left of a failed test must not run beside the next, so a withdrawn thread sleeps here until it is
        // dismissed, which may be never.
        if askToComeBack() || isWithdrawn { sleepUntilResumed() } else { didLeave() }
        return !isDismissed
    }

    /// Gives up the permit for good.
    func leave() {
        didLeave()
        simulator.permit.pass(for: simulator.scheduler.next())
    }

    private func didLeave() {
        isDismissed = true
        seam_forget_place()
    }

    // MARK: By whichever thread has the permit

    func withdraw() {
        isWithdrawn = true
        endWait()
        expectations.cancelWatchdogs()
        Conditions.forget(self)
        leaveModelsPlaces()
    }

    /// Removes the thread from the model's tables, run loops and queues.
    func leaveModelsPlaces() {
        simulator.threads.didComeBack(self)
        simulator.threads.remove(self)
        simulator.runLoops.forgetRuns(of: self)
        place.giveUp()
    }

    /// Wakes a withdrawn thread into the real world.
    func dismiss() {
        owner = nil
        wakeUp.signal()
    }

    // MARK: Running jobs

    /// Makes the caller a worker, until it has to give up the permit.
    static func runJobs(from first: consuming Job?) {
        let thread = SimulatedThread(owner: nil)
        var next = first
        while next != nil, next?.thread == nil {
            thread.firstRun = next!.owner.number
            guard thread.run(next.take()!) else { return }
            thread.owner = nil
            next = simulator.scheduler.next()
        }
        simulator.permit.pass(for: next.take())
    }

    func run(_ job: Job) -> Bool {
        simulator.permit.beginTurn()
        (owner, chain, clockUse.readCount, absence.busyTime) = (job.owner, job.chain, 0, 0)
        simulator.owner = job.owner
        let task = job.owner.traceStart(of: job)
        guard occupy(job.queue, for: job, job.perform) else { return false }
        if let task { job.owner.traceEnd(of: task) }
        job.completion.take()?()
        return true
    }

    // MARK: Blocking

    /// Lets other work run until a job resumes this thread. The caller has arranged for one.
    ///
    /// If the very next job is one that `runsItself` accepts, it is returned instead, and the wait is over.
    @discardableResult
    func block(on wait: CurrentWait?, runsItself: (Job) -> Bool = { _ in false }) -> Job? {
        self.wait = wait
        absence.busyTime = 0
        simulator.threads.add(self)
        simulator.runs.active?.chooser?.willBlock(self)
        var job = simulator.scheduler.next()
        if job?.thread === self {
            didResume()
        } else if !isWithdrawn, job.map(runsItself) == true {
            endWait()
            didResume()
            return job
        } else {
            stack = wait.map { ThreadStack(quickly: $0.reason.keepsFramePointers) }
            simulator.permit.pass(for: job.take())
            sleepUntilResumed()
        }
        return nil
    }

    func sleepUntilResumed() {
        wakeUp.wait()
        if isWithdrawn { didLeave() } else { didResume() }
    }

    private func didResume() {
        simulator.permit.beginTurn()
        (wait, stack, owner) = (nil, nil, simulator.owner)
        simulator.threads.remove(self)
    }

    /// Blocks until `isMet` returns `true`, or until `deadline`, and returns whether it did.
    func wait(_ reason: Wait, for subject: Pointer?, until deadline: Span?, _ isMet: @escaping () -> Bool) -> Bool {
        if isMet() { return true }
        var wasMet = false
        let watch = simulator.watches.add(subject, until: isMet) {
            wasMet = true
            self.resume(after: reason)
        }
        block(on: CurrentWait(reason: reason, watch: watch, alarm: deadline.map { timeout(of: reason, at: $0) }))
        return wasMet
    }

    func sleep(until deadline: Span?) {
        block(on: CurrentWait(reason: .sleep, alarm: deadline.map { timeout(of: .sleep, at: $0) }))
    }

    private func timeout(of reason: Wait, at deadline: Span) -> Alarm {
        if deadline == simulator.clock.now { owner.polling.countYield() }
        // A sleep is no timeout to polling, which may well be waiting for its end.
        return Alarm.set(reason == .sleep ? .timer : .timeout, for: deadline) { self.resume(after: reason) }
    }

    private func resume(after reason: Wait) {
        endWait()
        Job(.wait(reason), resuming: self).submit()
    }

    private func endWait() {
        simulator.watches.remove(wait?.watch)
        wait?.alarm?.take()
        wait = wait.map { CurrentWait(reason: $0.reason) }
    }
}

/// Calls `body` with the seam off.
func outside<Result>(_ body: () throws -> Result) rethrows -> Result {
    let thread = seam_enter(nil)
    defer { seam_enter(thread) }
    return try body()
}
#endif
