#if os(Linux)
import CRunnelSeam
import Foundation
import Synchronization

/// The state of one simulation. Its work keeps it alive after it has closed.
///
/// It is *running* until its body ends or it fails. It has then *ended*, and winds down. Once *closed*, what it has left
/// pending is among the ``Leftovers``.
final class SimulationRun: @unchecked Sendable {
    enum Phase { case waiting, running, ended, closed }

    /// What becomes of the timers that a simulation leaves.
    enum LeftoverPolicy {
        /// They ring when later tests reach their time.
        case wait
        /// The same, unless they pile up, as they can where a loop runs thousands of simulations in no time.
        case waitUnlessMany
        /// Time passes for them now, so that the next schedule starts afresh. Those that repeat then wait.
        case ring
        /// The same, but those that repeat are dropped. A singleton's timer survives, since the first schedule and the
        /// last use `ring`.
        case ringThenDrop
    }

    struct Settings: Sendable {
        var date: Date?
        var limits: Simulation.Limits = Simulation.Limits()
        var leftoverPolicy: LeftoverPolicy = .wait
        /// Whether its test was written for real time, and so must not see clocks that are exact.
        var imitatesRealTime: Bool = false
        /// Whether no other test runs beside it, so that any task that it resumes may as well join it.
        var isAloneInProcess: Bool = false
        /// What departs from the usual order, in an exploration or a replay.
        var chooser: Chooser?
        /// Whether a `simulate` in its body is explored with it, since the body is a whole test.
        var sharesChooser: Bool = false
        /// These two are a schedule's, and a `simulate` in its body has them too.
        var inputs: RunInputs?
        var faults: FaultCatcher?
        /// Where the body is written, if there is one.
        var placeOfBody: (@Sendable () -> String)?
    }

    private static let latestNumber: Atomic<UInt> = Atomic(seam_abandoned)

    /// The mark that the seam puts on this simulation's tasks.
    let number: UInt = latestNumber.add(1, ordering: .relaxed).newValue
    let settings: Settings
    let network: SimulatedNetwork = SimulatedNetwork()
    let observations: Observations = Observations()
    /// A copy of ``time`` that any thread may read. It stops when the body ends.
    let elapsed: Atomic<Span> = Atomic(0)

    @exclusivity(unchecked) var phase: Phase = .waiting
    @exclusivity(unchecked) var start: Span = 0
    @exclusivity(unchecked) var agenda: RunAgenda = RunAgenda()
    @exclusivity(unchecked) var steps: StepCount = StepCount()
    @exclusivity(unchecked) var polling: Polling = Polling()
    @exclusivity(unchecked) var allowance: Leftovers.Allowance = Leftovers.Allowance()
    var windingDown: WindingDown = WindingDown()
    var failure: SimulationFailure?
    /// Whether its body has called `explore`, or replayed a token.
    var hasOwnExploration: Bool = false

    /// The task that must not go on after a failure.
    var bodyTask: AnyObject?
    /// The real main thread, if that runs the test.
    var testThread: SimulatedThread?
    private weak var controls: Simulation?

    init(_ settings: Settings) {
        self.settings = settings
    }

    /// What a stub has captured may expect the main actor when it is freed.
    deinit {
        guard network.hasStubs, !Thread.isMainThread else { return }
        outside { DispatchQueue.main.async { [network] in _ = network } }
    }

    var limits: Simulation.Limits { settings.limits }
    var isOpen: Bool { phase == .running || phase == .ended }
    /// The chooser, until the body has ended.
    var chooser: Chooser? { phase == .running ? settings.chooser : nil }
    /// The virtual time since the simulation began.
    var time: Span { simulator.clock.now - start }

    /// How long one job may compute before other work runs beside it. A test that was written for virtual time counts
    /// on one thing running at a time, so it gets longer.
    var longestTurn: Span { min(settings.imitatesRealTime ? .second / 10 : 2 * .second, Span(limits.realTime) ?? .max) }

    var simulation: Simulation {
        let simulation = controls ?? Simulation(self)
        controls = simulation
        return simulation
    }

    /// Starts to wind down. Only the first failure counts.
    func end(with failure: SimulationFailure? = nil) {
        if phase == .running {
            phase = .ended
            simulator.runs.activeRunDidChange()
            observations.warnings.ignoreDroppedTokens(freedIn: agenda.epoch)
            observations.watchesEverything = false
        }
        guard let failure, self.failure == nil else { return }
        self.failure = failure
        if let bodyTask { seam_mark_task(Unmanaged.passUnretained(bodyTask).toOpaque(), seam_abandoned) }
        abandonRealWork()
        simulator.sharedSession.replace()
        // The `Thread`s that it started are left running, since they may be a singleton's.
        simulator.threads.withdraw {
            $0.owner === self && $0.isMain
                || $0.firstRun == number && ($0.role != .dedicated || $0.expectations.isWaiting)
        }
    }

    /// Moves the simulation's start along the timeline, with its alarms unless they have joined the leftovers.
    func postpone(by span: Span) {
        start += span
        if agenda.alarms !== simulator.leftovers.alarms { agenda.alarms.postpone(by: span) }
    }

    func abandonRealWork() {
        for work in exchange(&agenda.realWork, with: []) { work.abandon() }
    }

    // MARK: From the user's side of the seam

    /// Runs `body` in the model if the caller is this simulation's work, and otherwise not at all.
    @discardableResult
    func ifCurrent<Result>(_ body: () -> Result?) -> Result? {
        SimulatedThread.withCurrent { _ in simulator.owner === self ? body() : nil } ?? nil
    }

    /// Runs `message` in the model: now if the caller is in a simulation, or else soon. Returns `false` if the caller is
    /// in none and this one has closed.
    @discardableResult
    func perform(_ message: @escaping () -> Void) -> Bool {
        SimulatedThread.withCurrent { _ in message() } != nil || simulator.inbox.post(to: number, message)
    }
}
#endif
