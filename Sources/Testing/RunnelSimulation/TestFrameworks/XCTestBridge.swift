#if os(Linux)
import CRunnelSeam
import Foundation
import XCTest

/// Runs each XCTest case, from its set-up to its tear-down, in a simulation of its own.
///
/// XCTest runs its cases one at a time on the real main thread, which owns all the state here. That thread joins the
/// simulation as the holder of the main queue, and another supervises. If the simulation fails, the failure is recorded,
/// the main thread's wait times out, and the rest of the case runs on real time.
final class XCTestBridge: XCTestObservation {
    private enum Stage { case testing, tearingDown, done }

    /// The case that is running, simulated or not.
    nonisolated(unsafe) private(set) static var currentCase: XCTestCase?
    nonisolated(unsafe) private static var thread: SimulatedThread?
    nonisolated(unsafe) private static var stage: Stage = .testing
    nonisolated(unsafe) private static var caseDidFinish: Signal?

    /// Reads the value of `RUNNEL_SIMULATE`. Returns `nil` if it is neither a yes nor a no.
    static func isSwitchOn(_ value: String?) -> Bool? {
        switch value?.trimmingCharacters(in: .whitespaces).lowercased() {
        case "1", "true", "yes", "on": true
        case "0", "false", "no", "off", "", nil: false
        default: nil
        }
    }

    func testCaseWillStart(_ testCase: XCTestCase) {
        Self.currentCase = testCase
        let value = ProcessInfo.processInfo.environment["RUNNEL_SIMULATE"]
        guard let isOn = Self.isSwitchOn(value) else {
            return Self.record("RUNNEL_SIMULATE must be 1 or 0, and is “\(value ?? "")”.", in: testCase)
        }
        guard !(testCase is any RealTimeTestCase), isOn || testCase is any SimulatedTestCase else { return }
        if let failure = Probe.failure { return Self.record(failure.description, in: testCase) }

        // XCTest made every case before it ran the first, so their properties may have left work on the real queue.
        _ = RunLoop.main.run(mode: .default, before: .distantPast)
        // The first block to be added is the last to run.
        testCase.addTeardownBlock { Self.stage = .tearingDown }
        Self.begin(testCase, limits: (testCase as? any SimulatedTestCase)?.simulationLimits ?? Simulation.Limits())
    }

    func testCaseDidFinish(_ testCase: XCTestCase) {
        Self.currentCase = nil
        guard let thread = Self.thread.take() else { return }
        seam_enter(nil)
        if thread.enterModel() { Self.end(thread) }
        Self.caseDidFinish.take()?.signal()
    }

    /// The last thing that a case does is its `async` tear-down.
    static func asyncPartDidEnd() {
        if stage == .tearingDown { stage = .done }
    }

    /// XCTest then reads the clock for the case's duration, after which no failure can be recorded.
    static func testThreadWillReadClock(_ thread: SimulatedThread) {
        if stage == .done { end(thread) }
    }

    private static func begin(_ testCase: XCTestCase, limits: Simulation.Limits) {
        let simulator = Simulation.open(startingAt: nil, limits: limits).simulator
        simulator.isAloneInProcess = true
        let (thread, main, didFinish) = (SimulatedThread(in: simulator, role: .test), simulator.mainQueue, Signal())
        (Self.thread, stage, caseDidFinish) = (thread, .testing, didFinish)
        _ = main.enterAtOnce(Job(.simulation, on: main, .resume(thread)))
        thread.queues = [main]

        nonisolated(unsafe) let testCase = testCase
        ThreadPool.run {
            var supervisor = Supervisor(simulator)
            supervisor.didClose = { if let failure = simulator.failure { record(failure.description, in: testCase) } }
            supervisor.waitForBaton()
            supervisor.run()
            if let failure = simulator.failure, !didFinish.wait(for: limits.realTime) {
                fflush(nil)
                fatalError("\(testCase.name) cannot be stopped, because it blocks the main thread. \(failure)")
            }
        }
        thread.leaveModel()
        seam_enter(Unmanaged.passUnretained(thread).toOpaque())
    }

    private static func end(_ thread: SimulatedThread) {
        thread.simulator.end()
        thread.simulator.mainQueue.leave()
        thread.block(on: nil)
    }

    private static func record(_ message: String, in testCase: XCTestCase) {
        testCase.recordFailure(withDescription: message, inFile: "<simulation>", atLine: 0, expected: true)
    }
}

/// The seam calls this as the program loads, so the switch needs no import.
@_cdecl("runnel_simulation_did_load")
func simulationDidLoad() {
    XCTestObservationCenter.shared.addTestObserver(XCTestBridge())
}
#endif
