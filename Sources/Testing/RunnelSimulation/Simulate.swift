import Foundation

#if os(Linux)
/// Runs `body`, and all the work that it starts, on virtual time.
///
///     try await simulate { simulation in
///         let model = SearchViewModel()
///         model.query = "dune"
///         await simulation.advance(by: .milliseconds(300))
///         #expect(model.isSearching)
///     }
///
/// Tasks, actors, queues, run loops, timers, clocks and `URLSession` need no change. One piece of work runs at a time,
/// in the same order on each run. Time stands still while anything can run, and jumps to the next deadline when
/// everything is waiting. When `body` ends, its timers are dropped, and work that is ready or under way is finished.
///
/// - Parameters:
///   - date: What `Date()` says at first. The default is the next whole second of real time.
///   - limits: When to give up.
///   - fileID: The file that a failure names.
///   - line: The line that a failure names.
///   - body: The test.
/// - Returns: What `body` returns.
/// - Throws: ``SimulationFailure`` if `body` cannot end, or whatever `body` throws.
@MainActor
public func simulate<Result: Sendable>(
    startingAt date: Date? = nil, limits: Simulation.Limits = Simulation.Limits(), fileID: String = #fileID,
    line: Int = #line,
    @_implicitSelfCapture _ body: @escaping @MainActor (_ simulation: Simulation) async throws -> Result
) async throws -> Result {
    try await SimulationRun.complete(startingAt: date, limits: limits, place: "\(fileID):\(line)", body: body).result()
}

extension SimulationRun {
    /// Runs a simulation to its end. It throws only if there can be none.
    @MainActor
    static func complete(
        startingAt date: Date?, limits: Simulation.Limits, chooser: Chooser? = nil,
        place: @escaping @autoclosure () -> String, body: @escaping @MainActor (Simulation) async throws -> Value
    ) async throws -> SimulationRun {
        if let date, !VirtualClock.startDates.contains(date) {
            throw SimulationFailure(.unsupported, "A simulation must start between 1970 and 2100, and not at \(date).")
        }
        let start = {
            if let failure = Probe.failure { throw failure }
            return SimulationRun(startingAt: date, limits: limits, chooser: chooser, place: place(), body: body)
        }

        // Inside another simulation, that one stands still until this one is over.
        let nested = SimulatedThread.withCurrent { _ in
            Swift.Result {
                let run = try start()
                var supervisor = Supervisor(run.simulator)
                supervisor.run()
                return run
            }
        }
        if let nested { return try nested.get() }

        let run = try start()
        var supervisor = Supervisor(run.simulator)
        await withTaskCancellationHandler {
            await supervisor.runSharingMainActor()
        } onCancel: {
            run.cancel()
        }
        return run
    }
}
#else
/// Runs `body` on virtual time, on Linux.
@available(*, unavailable, message: "Simulation needs Linux. The trait .simulated runs a test in real time elsewhere.")
@MainActor
public func simulate<Result: Sendable>(
    startingAt date: Date? = nil, limits: Simulation.Limits = Simulation.Limits(), fileID: String = #fileID,
    line: Int = #line, _ body: @escaping @MainActor (_ simulation: Simulation) async throws -> Result
) async throws -> Result {
    fatalError()
}
#endif
