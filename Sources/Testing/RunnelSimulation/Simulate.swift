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
/// everything is waiting. When `body` ends, work that is ready is finished. Its timers ring when later tests reach them.
///
/// - Parameters:
///   - date: What `Date()` says at first. The default is the next whole second after the last simulation.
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
    var settings = SimulationRun.Settings(
        date: date, limits: limits, leftoverPolicy: .waitUnlessMany, placeOfBody: { "\(fileID):\(line)" })
    if let outer = SimulatedThread.withCurrent({ _ in simulator.owner.phase == .running ? simulator.owner.settings : nil
    }),
        let outer
    {
        (settings.inputs, settings.faults, settings.sharesChooser) = (outer.inputs, outer.faults, outer.sharesChooser)
        if outer.sharesChooser { settings.chooser = outer.chooser }
    }
    return try await SimulatedBody.complete(settings, body).result()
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
