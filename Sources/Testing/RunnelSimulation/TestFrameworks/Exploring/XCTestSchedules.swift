#if os(Linux)
import Foundation
import XCTest

/// Does an ``Assignment`` in the place of XCTest's own run.
///
/// Each schedule makes a new case and performs it, on a thread that stands in for the main one. The real main thread
/// could not be left behind if a schedule crashed or was stuck.
struct XCTestSchedules: @unchecked Sendable {
    private let assignment: Assignment
    private let name: TestName
    private let type: XCTestCase.Type
    private let makeCase: () -> XCTestCase

    /// Returns `nil` if there is no assignment for any of the tests that `arguments` select.
    init?(among entries: [XCTestCaseEntry], arguments: [String]) {
        guard let assignment = Assignment.current else { return nil }
        let selection = arguments.dropFirst().first?.split(separator: ",").map(String.init)
        for (type, tests) in entries {
            for (method, closure) in tests {
                let name = TestName(type, method: method)
                guard assignment.isFor(name),
                    selection?.contains(where: [name.text, String(reflecting: type)].contains) ?? true
                else { continue }
                (self.assignment, self.name, self.type) = (assignment, name, type)
                makeCase = { type.init(name: method, testClosure: closure) }
                return
            }
        }
        return nil
    }

    /// Returns the exit status. Call it on the main thread.
    func run() -> Int32 {
        ReplayCheck.didTakeToken()
        print("Test Case '\(name.text)' started, for one schedule. No other XCTest is run.")
        nonisolated(unsafe) var finding: Finding?
        Task { @MainActor in
            do {
                finding = Finding(name, replayed: try await answer())
            } catch {
                finding = Finding(name, .failed, reason: "\(error)")
            }
        }
        while finding == nil { _ = RunLoop.main.run(mode: .default, before: .distantFuture) }

        ExplorationSummary.add(finding!)
        if let complaint = finding?.complaint {
            print("\(finding?.failure?.file ?? "<simulation>"):\(finding?.failure?.line ?? 0): error: \(complaint)")
        }
        print("Test Case '\(name.text)' \(finding?.complaint == nil ? "passed" : "failed")")
        return finding?.complaint == nil ? EXIT_SUCCESS : EXIT_FAILURE
    }

    @MainActor
    private func answer() async throws -> Answer {
        nonisolated(unsafe) var limits: Simulation.Limits?
        try await simulateOnMainThread {
            type.setUp()
            if type is any SimulatedTestCase.Type { limits = (makeCase() as? any SimulatedTestCase)?.simulationLimits }
        }
        var settings = SimulationRun.Settings(forXCTestWith: limits)
        settings.sharesChooser = true
        let explorer = Explorer(subject: name.subject, settings: settings) { simulation in
            try await Self.onMainThread { try performNewCase(in: simulation.run) }
        }
        let answer = try await explorer.answer(to: assignment.work)
        assignment.endIfForParent(with: answer)
        try await simulateOnMainThread { type.tearDown() }
        return answer
    }

    private func performNewCase(in run: SimulationRun) throws {
        // A schedule that was cut short has left its waiter on XCTest's list, which would interrupt each later one.
        Thread.current.threadDictionary["org.swift.XCTest.WaiterManager"] = nil
        let testCase = makeCase()
        // XCTest never frees a case, so work that is still under way when the test ends may count on it.
        run.ifCurrent { run.windingDown.objectToFreeLast = testCase }
        XCTestBridge.shared.performing(testCase) { testCase.perform(testCase.testRun!) }
        if testCase.testRun?.hasBeenSkipped == true { throw XCTSkip() }
    }

    @MainActor
    private func simulateOnMainThread(_ work: @escaping @Sendable () -> Void) async throws {
        try await SimulatedBody.complete(.init(forXCTestWith: nil)) { _ in try await Self.onMainThread(work) }.result()
    }

    /// Runs `work` from the main run loop and not from the main queue, as XCTest runs a test. The main queue can then
    /// drain while the test waits.
    private static func onMainThread(
        isolation: isolated (any Actor)? = #isolation, _ work: @escaping @Sendable () throws -> Void
    ) async throws {
        try await withUnsafeThrowingContinuation { continuation in
            RunLoop.main.perform { continuation.resume(with: Result(catching: work)) }
        }
    }
}
#endif
