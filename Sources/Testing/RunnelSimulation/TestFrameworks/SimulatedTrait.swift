#if canImport(Testing)
import Testing

/// Runs each test in a simulation of its own. Write it as `.simulated`, on a test or a suite.
///
/// On Apple platforms it does nothing, and the tests run in real time.
public struct SimulatedTrait: TestTrait, SuiteTrait, TestScoping {
    fileprivate let limits: Simulation.Limits

    /// A suite hands the trait down to its tests.
    public var isRecursive: Bool { true }

    /// Runs one test case. Of several such traits, the one nearest to the test counts.
    public func provideScope(
        for test: Test, testCase: Test.Case?, performing function: @Sendable () async throws -> Void
    ) async throws {
        #if os(Linux)
        guard !Self.isInScope else { return try await function() }
        let limits = test.traits.compactMap { $0 as? Self }.last?.limits ?? limits
        let (body, place) = (BorrowedTestBody(function), test.sourceLocation)
        try await Self.$isInScope.withValue(true) {
            try await simulate(limits: limits, fileID: place.fileID, line: place.line) { _ in try await body() }
        }
        #else
        try await function()
        #endif
    }

    @TaskLocal private static var isInScope: Bool = false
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
}
#endif
