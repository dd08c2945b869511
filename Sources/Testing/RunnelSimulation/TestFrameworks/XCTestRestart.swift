#if os(Linux)
import Foundation
import XCTest

/// Starts the program again for the remaining tests, when a test that has failed will not give the main thread back.
///
/// XCTest's last summary then counts only the tests since the restart.
final class XCTestRestart {
    /// How many failures the earlier starts of the program had.
    private static let variable: String = "RUNNEL_EARLIER_FAILURES"

    private var failureCount: Int = ProcessInfo.processInfo.environment[variable].flatMap { Int($0) } ?? 0
    /// Whether any of them is missing from XCTest's own summary.
    private var hasUncountedFailure: Bool = ProcessInfo.processInfo.environment[variable] != nil
    private var isSettingUpClass: Bool = false
    /// The cases that have yet to start, a class to an array.
    private var remaining: [ArraySlice<XCTestCase>]?

    func suiteWillStart(_ suite: XCTestSuite) {
        func classes(in suite: XCTestSuite) -> [ArraySlice<XCTestCase>] {
            let cases = suite.tests.compactMap { $0 as? XCTestCase }
            return (cases.isEmpty ? [] : [cases[...]]) + suite.tests.compactMap { $0 as? XCTestSuite }.flatMap(classes)
        }
        remaining = remaining ?? classes(in: suite)
        isSettingUpClass = true
    }

    func caseWillStart(_ testCase: XCTestCase) {
        isSettingUpClass = false
        guard remaining?.first?.first === testCase else { return }
        remaining?[0].removeFirst()
        if remaining?[0].isEmpty == true { remaining?.removeFirst() }
    }

    func didFail() {
        failureCount += 1
    }

    /// For failures that belong to no case.
    func report(_ failures: [SimulationFailure], in name: String) {
        for failure in failures { print("<simulation>:0: error: \(name) : \(failure)") }
        failureCount += failures.count
        hasUncountedFailure = hasUncountedFailure || !failures.isEmpty
    }

    func bundleDidFinish() {
        guard hasUncountedFailure else { return }
        print("That summary leaves out a failure above. In all, failures: \(failureCount).")
        ExplorationSummary.finish()
        _exit(EXIT_FAILURE)
    }

    /// Gives up on `testCase`, and restarts. If that is `nil`, what cannot be stopped is a class's set-up or tear-down,
    /// or the making of the cases.
    func leaveBehind(_ testCase: XCTestCase?, failures: [SimulationFailure]) -> Never {
        var classes = remaining ?? []
        if let testCase {
            print("Test Case '\(testCase.name)' failed (it could not be stopped)")
        } else {
            if isSettingUpClass, !classes.isEmpty { classes.removeFirst() }
            report(failures, in: "the work between tests")
        }
        fflush(nil)
        // XCTest takes its selection as one argument, whose length the system limits. So a whole class is named where
        // it can be, and not each of its tests.
        let isWhole = CommandLine.arguments.count == 1
        let names = classes.flatMap { cases in
            let name = String(reflecting: type(of: cases.first!))
            return isWhole && cases.startIndex == 0 ? [name] : cases.map { "\(name)/\($0.methodName)" }
        }
        if !names.isEmpty {
            setenv(Self.variable, "\(failureCount)", 1)
            ExplorationSummary.passOn()
            var signals = sigset_t()
            pthread_sigmask(SIG_SETMASK, &signals, nil)
            let program = Bundle.main.executablePath ?? CommandLine.arguments[0]
            execv(program, [strdup(program), strdup(names.joined(separator: ",")), nil])
            perror("The remaining tests could not be started")
        }
        ExplorationSummary.finish()
        _exit(EXIT_FAILURE)
    }
}
#endif
