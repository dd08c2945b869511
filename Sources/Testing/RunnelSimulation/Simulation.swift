import Foundation

/// The controls of a running simulation. ``simulate(startingAt:limits:fileID:line:_:)`` hands one to its body.
public final class Simulation: Sendable {
    /// When a simulation gives up and fails.
    public struct Limits: Sendable {
        /// How many pieces of work may run. Each resumed task, queued block and timer tick is one.
        public var steps: Int

        /// How much real time one piece of work may take, or a real request, or other real work.
        public var realTime: Duration

        /// How much real time to wait for a real thread, when nothing in the simulation can ever run again.
        public var grace: Duration

        /// Whether a ``SimulationWarning`` fails the simulation when it ends. Otherwise it is printed then.
        public var warningsAreFatal: Bool

        /// Creates limits, with the usual value for each that is left out.
        public init(
            steps: Int = 1_000_000, realTime: Duration = .seconds(60), grace: Duration = .seconds(1),
            warningsAreFatal: Bool = false
        ) {
            self.steps = max(steps, 0)
            self.realTime = realTime
            self.grace = grace
            self.warningsAreFatal = warningsAreFatal
        }
    }

    #if os(Linux)
    /// The stubs for `URLSession`, and the requests that were made.
    public var network: SimulatedNetwork { run.network }

    let run: SimulationRun

    init(_ run: SimulationRun) {
        self.run = run
    }

    /// The simulation whose ``inRealTime(fileID:line:_:)`` the caller is in.
    @TaskLocal static var waitingForCaller: SimulationRun?
    #endif
}

#if os(Linux)
extension Simulation {
    /// The simulation that the caller is in, if any. A test under `.simulated` or `RUNNEL_SIMULATE` gets its own here.
    public static var current: Simulation? { SimulatedThread.withCurrent { _ in simulator.owner.simulation } }

    /// How much virtual time has passed.
    public var elapsed: Duration { .nanoseconds(run.elapsed.load(ordering: .relaxed)) }

    /// Runs all that can run without moving time, and waits for real work that is under way.
    public func settle(isolation: isolated (any Actor)? = #isolation) async {
        await advance(by: .zero)
    }

    /// Moves time on by `duration`. It settles first, and again after each deadline up to and including the last.
    ///
    /// Under `RUNNEL_SIMULATE`, this and ``settle(isolation:)`` make the clocks exact for the rest of the test. Both
    /// stop waiting for a loop of yields, or a thread that spins, once it has been charged 5 s more than `duration`.
    public func advance(by duration: Duration, isolation: isolated (any Actor)? = #isolation) async {
        precondition(duration >= .zero, "A simulation cannot advance by \(duration), because time does not run back.")
        await pause(isolation: isolation) { resume in
            // A test that moves time itself expects exact times, so the clocks stop imitating real ones.
            simulator.clock.imitatesRealTime = false
            Alarm.set(.last, for: Span(duration).map { simulator.clock.now + $0 }, resume)
        }
    }

    /// Runs `operation` outside the simulation, on real threads and real time. Virtual time holds still until it ends.
    ///
    ///     let output = try await simulation.inRealTime { try await runTool() }
    ///
    /// Use it for what a simulation cannot see the end of, such as another process, a file watcher or a socket.
    public func inRealTime<Result: Sendable>(
        fileID: String = #fileID, line: Int = #line, _ operation: @escaping @Sendable () async throws -> Result
    ) async throws -> Result {
        let task = outside { Task { try await Self.$waitingForCaller.withValue(run, operation: operation) } }
        let cancel: @Sendable () -> Void = { outside { task.cancel() } }
        return try await holdingTime(for: "the real work at \(fileID):\(line)", isDeclared: true, abandon: cancel) {
            try await withTaskCancellationHandler(operation: { try await task.value }, onCancel: cancel)
        }
    }

    func holdingTime<Result>(
        for description: String, isDeclared: Bool = false, abandon: @escaping () -> Void,
        during body: () async throws -> Result
    ) async rethrows -> Result {
        let work = RealWork(description, holdsTimeStill: isDeclared || !run.settings.imitatesRealTime, abandon: abandon)
        run.perform { [run] in run.agenda.realWork.append(work) }
        defer { run.perform { [run] in run.agenda.finish(work) } }
        return try await body()
    }

    /// Suspends until the model calls the function that `arrange` is given. Returns `false` at once if the caller is
    /// outside and the simulation has closed.
    @discardableResult
    func pause(isolation: isolated (any Actor)?, _ arrange: @escaping (_ resume: @escaping () -> Void) -> Void) async
        -> Bool
    {
        var isArranged = false
        await withUnsafeContinuation { continuation in
            isArranged = run.perform { arrange(Job.resuming(continuation)) }
            if !isArranged { continuation.resume() }
        }
        return isArranged
    }
}
#else
/// These are declared so that a use of one says why it does not compile.
@available(*, unavailable, message: "Simulation needs Linux. The trait .simulated runs a test in real time elsewhere.")
extension Simulation {
    /// The simulation that the caller is in, on Linux.
    public static var current: Simulation? { nil }

    /// How much virtual time has passed, on Linux.
    public var elapsed: Duration { .zero }

    /// Runs all that can run, on Linux.
    public func settle(isolation: isolated (any Actor)? = #isolation) async {}

    /// Moves time on, on Linux.
    public func advance(by duration: Duration, isolation: isolated (any Actor)? = #isolation) async {}
}
#endif
