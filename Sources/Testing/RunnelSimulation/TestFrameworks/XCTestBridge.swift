#if os(Linux)
import CRunnelSeam
import Foundation
import RunnelTesting
import XCTest

/// Runs each XCTest case, from its set-up to its tear-down, in a simulation of its own.
///
/// Under the switch, the making of the cases and each class's set-up and tear-down get one too. XCTest runs its cases one at a time on
/// the real main thread, which owns all the state here.
final class XCTestBridge: XCTestObservation, @unchecked Sendable {
    private enum Stage { case makingCases, betweenCases, testing, tearingDown, done }

    static let shared: XCTestBridge = XCTestBridge()

    /// The case that is running, simulated or not.
    private(set) var currentCase: XCTestCase?
    private var simulation: MainThreadSimulation?
    private var lastCaseOfClass: XCTestCase?
    private var stage: Stage = .done
    /// Failures from before a case began, which it reports.
    private var earlyFailures: [SimulationFailure] = []
    /// The first failure of the case that is running.
    private var fault: Fault?
    private let restart: XCTestRestart = XCTestRestart()

    func willMakeCases() {
        guard SimulationSwitch.current.isOn, Probe.failure == nil else { return }
        begin(.makingCases, for: nil)
    }

    /// Makes `testCase` the current one during `work`. XCTest tells no observer of a case that a schedule performs.
    func performing(_ testCase: XCTestCase, _ work: () -> Void) {
        currentCase = testCase
        work()
        currentCase = nil
    }

    func finishSimulation() {
        simulation.take()?.finish()
    }

    func testBundleWillStart(_ testBundle: Bundle) {
        finishSimulation()
    }

    func testSuiteWillStart(_ suite: XCTestSuite) {
        // A test may run suites and cases of its own.
        guard currentCase == nil else { return }
        restart.suiteWillStart(suite)
        guard SimulationSwitch.current.isOn, Probe.failure == nil else { return }
        let cases = suite.tests.compactMap { $0 as? XCTestCase }
        guard !cases.allSatisfy(\.staysOnRealTime) else { return }
        lastCaseOfClass = cases.last
        begin(.betweenCases, for: nil)
    }

    func testSuiteDidFinish(_ suite: XCTestSuite) {
        guard currentCase == nil else { return }
        finishSimulation()
        restart.report(exchange(&earlyFailures, with: []), in: "\(suite.name).tearDown")
    }

    func testCaseWillStart(_ testCase: XCTestCase) {
        guard currentCase == nil else { return }
        finishSimulation()
        (currentCase, fault) = (testCase, nil)
        restart.caseWillStart(testCase)
        ReplayCheck.testWillRun()
        for failure in exchange(&earlyFailures, with: []) { testCase.record(failure) }
        var exploration: TestExploration?
        do throws(SimulationFailure) {
            if let failure = SimulationSwitch.failure { throw failure }
            let current = SimulationSwitch.current
            guard current.isOn || testCase is any SimulatedTestCase, !testCase.staysOnRealTime else { return }
            if let failure = Probe.failure { throw failure }
            let name = TestName(type(of: testCase), method: testCase.methodName)
            exploration = current.options(joining: nil).map { TestExploration(test: name, options: $0) }
        } catch {
            return testCase.record(error)
        }
        // A real-time test, or a property's initial value, may have left work on the real queue.
        _ = RunLoop.main.run(mode: .default, before: .distantPast)
        // The first block to be added is the last to run.
        testCase.addTeardownBlock { self.stage = .tearingDown }
        begin(.testing, for: testCase, exploration: exploration)
    }

    func testCase(_ testCase: XCTestCase, didFailWithDescription words: String, inFile file: String?, atLine line: Int)
    {
        let fault = Fault(assertion: words, file: file, line: line)
        guard testCase === currentCase || currentCase == nil else { return FaultCatcher.current?.add(fault) ?? () }
        self.fault = self.fault ?? fault
        restart.didFail()
    }

    func testCaseDidFinish(_ testCase: XCTestCase) {
        guard testCase === currentCase else { return }
        currentCase = nil
        finishSimulation()
        if testCase === lastCaseOfClass { begin(.betweenCases, for: nil) }
    }

    func testBundleDidFinish(_ testBundle: Bundle) {
        restart.bundleDidFinish()
    }

    /// The last thing that a case does is its `async` tear-down.
    func asyncPartDidEnd() {
        simulator.owner.bodyTask = nil
        if stage == .tearingDown { stage = .done }
    }

    /// XCTest reads the clock as a case ends, and the duration should be real, so the simulation ends just before. That
    /// is also the last moment at which a failure can be recorded.
    func testThreadWillReadClock() {
        if stage == .done || stage == .betweenCases && Self.isTimingARun { simulation?.endInModel() }
    }

    var awaitsClockReading: Bool { stage == .betweenCases }

    /// No observer hears of the end of a class's set-up or tear-down, so the stack has to tell.
    private static var isTimingARun: Bool {
        SourcePlace.ofCaller().addresses.prefix(32).contains { address in
            let name =
                UnsafeRawPointer(bitPattern: address).flatMap(system_symbol_name).map { String(cString: $0) } ?? ""
            return name.hasPrefix("$s6XCTest") && ["RunC5startyyF", "RunC4stopyyF"].contains(where: name.hasSuffix)
        }
    }

    private func begin(_ stage: Stage, for testCase: XCTestCase?, exploration: TestExploration? = nil) {
        let settings = SimulationRun.Settings(forXCTestWith: (testCase as? any SimulatedTestCase)?.simulationLimits)
        self.stage = stage
        nonisolated(unsafe) let testCase = testCase
        simulation = MainThreadSimulation(
            exploration?.settingsOfFirstRun(from: settings) ?? settings,
            didClose: { self.didClose($0, of: testCase, exploration: exploration) },
            cannotFinish: { self.restart.leaveBehind(testCase, failures: self.earlyFailures) })
    }

    /// This is the last moment at which a failure can be recorded, so the other schedules are tried here.
    private func didClose(_ run: SimulationRun, of testCase: XCTestCase?, exploration: TestExploration?) {
        guard let testCase else {
            earlyFailures += [run.failure].compactMap(\.self)
            return
        }
        let fault = fault
        run.failure.map(testCase.record)
        guard let exploration, let testRun = testCase.testRun, testRun.stopDate == nil, !testRun.hasBeenSkipped else {
            return
        }
        var firstRun = TestExploration.FirstRun()
        firstRun.add(run, of: exploration.test, fault: fault)
        let finding = exploration.finish(after: firstRun)
        guard let complaint = finding.complaint else { return }
        testCase.recordFailure(
            withDescription: complaint, inFile: finding.failure?.file ?? "<simulation>",
            atLine: finding.failure?.line ?? 0, expected: true)
    }
}

extension SimulationRun.Settings {
    /// A test with no limits of its own was written for real time.
    init(forXCTestWith limits: Simulation.Limits?) {
        self.init(limits: limits ?? Simulation.Limits(), imitatesRealTime: limits == nil, isAloneInProcess: true)
    }
}

extension XCTestCase {
    var methodName: String { String(name.split(separator: ".").last ?? "") }

    fileprivate var staysOnRealTime: Bool {
        guard let optOut = self as? any RealTimeTestCase else { return false }
        return optOut.realTimeTests?.contains(methodName) ?? true
    }

    fileprivate func record(_ failure: SimulationFailure) {
        recordFailure(withDescription: failure.description, inFile: "<simulation>", atLine: 0, expected: true)
    }
}

// The seam calls these, so the switch needs no import.

@_cdecl("runnel_simulation_did_load")
func simulationDidLoad() {
    // This has to be first, since the rest makes dictionaries.
    _ = HashSeed.ofProcess
    ExplorationSummary.processDidLoad()
    Assignment.processDidLoad()
    XCTestObservationCenter.shared.addTestObserver(XCTestBridge.shared)
}

/// `cases` and `arguments` are Swift arrays. Returns `false` to have XCTest run the cases.
@_cdecl("runnel_xctest_runs_instead")
func xcTestRunsInstead(cases: UnsafeRawPointer, arguments: UnsafeRawPointer?, status: UnsafeMutablePointer<Int32>)
    -> Bool
{
    let arguments = arguments.map { unsafeBitCast($0, to: [String].self) } ?? CommandLine.arguments
    guard let schedules = XCTestSchedules(among: unsafeBitCast(cases, to: [XCTestCaseEntry].self), arguments: arguments)
    else {
        XCTestBridge.shared.willMakeCases()
        return false
    }
    status.pointee = schedules.run()
    return true
}

@_cdecl("runnel_xctest_did_return")
func xcTestDidReturn() {
    XCTestBridge.shared.finishSimulation()
}
#endif
