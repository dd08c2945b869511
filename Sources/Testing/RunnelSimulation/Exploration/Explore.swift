import Foundation

#if os(Linux)
import Testing

/// Runs `body` again and again, each time in a new simulation and with its work in another order, to find a race.
///
///     try await explore(schedules: 1_000) { simulation in
///         let model = SearchViewModel()
///         model.query = "du"
///         model.query = "dune"
///         await simulation.advance(by: .seconds(5))
///         #expect(model.results == [.dune])
///     }
///
/// Only orders that could really happen are tried. A thrown error, a failed `#expect`, a failed `XCTAssert`, a crash and a
/// simulation that cannot end each fail a schedule. The first to fail is shrunk, and thrown as the one report. Make all
/// that `body` changes inside it, so that each run starts afresh.
///
/// - Parameters:
///   - schedules: How many to try. The first is the one that `simulate` runs.
///   - seed: Picks the schedules. The same seed tries the same ones, in any process.
///   - lag: How long a schedule may hold up work, in all, while timers fall due. Otherwise work takes no time.
///   - date: What `Date()` says at the start of each. The default is the next whole second after the last simulation.
///   - limits: When to give up on one schedule.
///   - fileID: The file that a failure names.
///   - line: The line that a failure names.
///   - body: The test.
/// - Returns: How many schedules were tried, and how many of them differed.
/// - Throws: ``ScheduleFailure`` if a schedule fails.
@MainActor
@discardableResult
public func explore(
    schedules: Int, seed: UInt64 = 0, lag: Duration = .zero, startingAt date: Date? = nil,
    limits: Simulation.Limits = Simulation.Limits(), fileID: String = #fileID, line: Int = #line,
    @_implicitSelfCapture _ body: @escaping @MainActor (_ simulation: Simulation) async throws -> Void
) async throws -> Exploration {
    let (options, place) = (ExplorationOptions(schedules: schedules, seed: seed, lag: lag), "\(fileID):\(line)")
    try options.validate()
    if let failure = SimulationSwitch.failure { throw failure }
    _ = SimulatedThread.withCurrent { _ in simulator.owner.hasOwnExploration = true }
    let explorer = Explorer(
        subject: ScheduleToken.Subject(named: place, isXCTest: Test.current == nil),
        settings: .init(date: date, limits: limits, placeOfBody: { place }), body: body)
    ReplayCheck.testWillRun()
    return try await explorer.faults.catching {
        guard let token = SimulationSwitch.current.replay, token.subject == explorer.subject else {
            return try await explorer.explore(options.search)
        }
        ReplayCheck.didTakeToken()
        let (failure, divergence) = try await explorer.replay(token)
        if let failure { throw failure }
        if let divergence { throw divergence }
        return Exploration(schedules: 1, distinctSchedules: 1)
    }
}

/// Runs `body` once, on the schedule of a ``ScheduleFailure``, so that you can watch it fail.
///
/// - Parameters:
///   - schedule: The failure's ``ScheduleFailure/schedule``.
///   - date: What `Date()` says at first. The default is what it said when the schedule failed.
///   - limits: When to give up.
///   - fileID: The file that a failure names.
///   - line: The line that a failure names.
///   - body: The test that was explored.
/// - Returns: What `body` returns.
/// - Throws: Whatever `body` throws, or ``SimulationFailure`` if `schedule` cannot be read, or if `body` takes other
///   steps than it did then or cannot end.
@MainActor
public func simulate<Result: Sendable>(
    replaying schedule: String, startingAt date: Date? = nil, limits: Simulation.Limits = Simulation.Limits(),
    fileID: String = #fileID, line: Int = #line,
    @_implicitSelfCapture _ body: @escaping @MainActor (_ simulation: Simulation) async throws -> Result
) async throws -> Result {
    let token = try ScheduleToken(schedule)
    let chooser = Chooser(Replay(token.schedule), tellsStory: true)
    _ = SimulatedThread.withCurrent { _ in simulator.owner.hasOwnExploration = true }
    let run = try await SimulatedBody.complete(
        .init(
            date: date ?? token.date, limits: limits, leftoverPolicy: .waitUnlessMany, chooser: chooser,
            inputs: RunInputs(randomSeed: token.randomSeed), placeOfBody: { "\(fileID):\(line)" }), body)
    if let divergence = token.divergence(of: chooser.story) { throw divergence }
    return try run.result()
}
#else
/// Runs `body` in many orders, on Linux.
@available(*, unavailable, message: "Exploration needs Linux.")
@MainActor
@discardableResult
public func explore(
    schedules: Int, seed: UInt64 = 0, lag: Duration = .zero, startingAt date: Date? = nil,
    limits: Simulation.Limits = Simulation.Limits(), fileID: String = #fileID, line: Int = #line,
    _ body: @escaping @MainActor (_ simulation: Simulation) async throws -> Void
) async throws -> Exploration {
    fatalError()
}

/// Runs `body` on the schedule of a ``ScheduleFailure``, on Linux.
@available(*, unavailable, message: "Exploration needs Linux.")
@MainActor
public func simulate<Result: Sendable>(
    replaying schedule: String, startingAt date: Date? = nil, limits: Simulation.Limits = Simulation.Limits(),
    fileID: String = #fileID, line: Int = #line,
    _ body: @escaping @MainActor (_ simulation: Simulation) async throws -> Result
) async throws -> Result {
    fatalError()
}
#endif
