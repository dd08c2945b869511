#if os(Linux)
import Runnel

/// Fails a run in which no test took the token of `RUNNEL_REPLAY`, since a pass would look like a race that was mended.
///
/// `swift test` starts one process for XCTest and another for Swift Testing, and neither hears what the other did. So a
/// process fails without the token if it has run any test, or if no other process could have had the token's test.
enum ReplayCheck {
    private static let state: Locked<(hasRunTest: Bool, hasTakenToken: Bool)> = Locked((false, false))

    static func testWillRun() {
        state.withLock { $0.hasRunTest = true }
    }

    static func didTakeToken() {
        state.withLock { $0.hasTakenToken = true }
    }

    /// Why the process must fail as it ends, if it must.
    static var complaint: String? {
        let state = state.current
        guard let token = SimulationSwitch.current.replay, !state.hasTakenToken else { return nil }
        let arguments = CommandLine.arguments
        let isXCTest = !arguments.contains("swift-testing")
        // SwiftPM's default build system puts all of a package's tests in one program. Others make one for each target.
        let hasAllTests = arguments[0].hasSuffix("PackageTests.xctest")
        let onlyLists = ["--list-tests", "-l", "--dump-tests-json"].contains(where: arguments.contains)
        guard state.hasRunTest || hasAllTests && !onlyLists && token.subject.isXCTest == isXCTest else { return nil }
        let (running, wanted) = (framework(isXCTest: isXCTest), framework(isXCTest: token.subject.isXCTest))
        return "RUNNEL_REPLAY is the token of none of the tests that \(running) ran. "
            + "Give --filter the \(wanted) test that printed it, and no other."
    }

    private static func framework(isXCTest: Bool) -> String { isXCTest ? "XCTest" : "Swift Testing" }
}
#endif
