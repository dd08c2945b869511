#if canImport(Testing)
import Testing

/// Runs each test in a simulation of its own. Write it as `.simulated` or `.explored(schedules:)`, on a test or a suite.
///
/// On Apple platforms it does nothing, and the tests run in real time.
public struct SimulatedTrait: TestTrait, SuiteTrait, TestScoping {
    /// Both are `nil` for the trait that a switch adds.
    var limits: Simulation.Limits?
    var exploration: ExplorationOptions?

    /// A suite hands the trait down to its tests.
    public var isRecursive: Bool { true }

    /// The trait has a scope around each test, and one around each of the test's cases.
    public func scopeProvider(for test: Test, testCase: Test.Case?) -> Self? {
        test.isSuite ? nil : self
    }

    /// Runs one test or case. Of several such traits, and `.realTime`, the one nearest to the test counts.
    public func provideScope(
        for test: Test, testCase: Test.Case?, performing function: @Sendable () async throws -> Void
    ) async throws {
        #if os(Linux)
        ReplayCheck.testWillRun()
        guard let simulated = SimulatedTest(test, with: self) else { return try await function() }
        try await testCase == nil ? simulated.runCases(function) : simulated.runCase(function)
        #else
        try await function()
        #endif
    }
}

/// Keeps tests on real time. Write it as `.realTime`, on a test or a suite.
public struct RealTimeTrait: TestTrait, SuiteTrait {
    /// A suite hands the trait down to its tests.
    public var isRecursive: Bool { true }
}

extension Trait where Self == SimulatedTrait {
    /// Runs each test in a simulation of its own, on virtual time.
    ///
    ///     @Suite(.simulated) struct SearchTests { … }
    public static var simulated: Self { simulated(limits: Simulation.Limits()) }

    /// Runs each test in a simulation of its own, and fails it if that gives a warning.
    public static var simulatedStrictly: Self { simulated(limits: Simulation.Limits(warningsAreFatal: true)) }

    /// Runs each test in a simulation of its own, with other limits than the usual ones.
    public static func simulated(limits: Simulation.Limits) -> Self { Self(limits: limits) }

    /// Runs each test on many schedules, as `RUNNEL_EXPLORE` does, and fails it if one of them fails.
    ///
    ///     @Suite(.explored(schedules: 200)) struct SearchTests { … }
    ///
    /// For other limits, or exact clocks, write `.simulated` as well.
    ///
    /// The schedules after the first run in another process, which has a temporary folder of its own, and whose output
    /// is not shown. A `simulate` inside the test is explored with it. A test that calls `explore` runs only once.
    ///
    /// - Parameters:
    ///   - schedules: How many to try. A test that has nothing to choose runs once.
    ///   - seed: Picks the schedules.
    ///   - lag: How long a schedule may hold up work, in all, while timers fall due.
    /// - Returns: The trait.
    public static func explored(schedules: Int, seed: UInt64 = 0, lag: Duration = .zero) -> Self {
        Self(exploration: ExplorationOptions(schedules: schedules, seed: seed, lag: lag))
    }
}

extension Trait where Self == RealTimeTrait {
    /// Keeps a test on real time under `RUNNEL_SIMULATE` or `RUNNEL_EXPLORE`, or in a suite that is simulated.
    ///
    ///     @Test(.realTime) func throughput() async { … }
    public static var realTime: Self { Self() }
}

#if os(Linux)
/// The seam calls this for each test function and suite that Swift Testing makes, so a switch needs no edit.
@_cdecl("runnel_testing_made_test")
func testingDidMakeTest(_ pointer: UnsafeMutableRawPointer) {
    let test = pointer.assumingMemoryBound(to: Test.self)
    // On a suite, the trait goes outside the suite's own traits, so that those set up and tear down each schedule.
    let runsSchedules = Assignment.current != nil || SimulationSwitch.current.schedules != nil
    if test.pointee.isSuite ? runsSchedules : SimulationSwitch.current.isOn || SimulationSwitch.failure != nil {
        test.pointee.traits.insert(SimulatedTrait(), at: 0)
    }
}
#endif
#endif
