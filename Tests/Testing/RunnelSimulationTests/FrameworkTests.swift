#if os(Linux)
import Foundation
import Testing
import XCTest

@testable import RunnelSimulation

struct TraitTests {
    @Test(.simulated, .timeLimit(.minutes(10)), arguments: [1, 2])
    func eachCaseHasItsOwnSimulation(days: Int) async throws {
        try await Task.sleep(for: .seconds(86_400 * days))
        #expect(Simulation.current?.elapsed == .seconds(86_400 * days))
        #expect(Test.current?.name == "eachCaseHasItsOwnSimulation(days:)")
    }

    @Test(.simulated) func aSynchronousTestIsSimulatedToo() {
        Thread.sleep(forTimeInterval: 1000)
        #expect(Simulation.current?.elapsed == .seconds(1000))
    }

    @Test func aTestBesideThemIsOnRealTime() {
        #expect(Simulation.current == nil)
    }

    @Test func aStuckTestThrows() async throws {
        let trait = SimulatedTrait.simulated(limits: Simulation.Limits(grace: .milliseconds(10)))
        let (test, log) = (try #require(Test.current), Log())
        await #expect(throws: SimulationFailure.self) {
            try await trait.provideScope(for: test, testCase: Test.Case.current) {
                log.add("began")
                await never()
            }
        }
        #expect(log.entries == ["began"])
    }

    @Test(
        arguments: [("1", true), (" TRUE", true), ("0", false), ("", false), (nil, false), ("2", nil)]
            as [(String?, Bool?)])
    func theSwitchIsReadAsPeopleTypeIt(value: String?, isOn: Bool?) {
        #expect((try? SimulationSwitch { $0 == "RUNNEL_SIMULATE" ? value : nil })?.isOn == isOn)
    }

    @Test(arguments: [
        ("RUNNEL_EXPLORE", "yes"), ("RUNNEL_EXPLORE", "-1"), ("RUNNEL_EXPLORE", "1,000"), ("RUNNEL_EXPLORE", "1e99"),
        ("RUNNEL_LAG", "200ms"), ("RUNNEL_LAG", "-1"), ("RUNNEL_LAG", "nan"), ("RUNNEL_LAG", "3601"),
        ("RUNNEL_REPLAY", "1"), ("RUNNEL_REPLAY", "v1-CgEBAgBOTYl4iD6bxKI"), ("RUNNEL_REPLAY", "v2-AAAA"),
    ])
    func aBadValueIsRefusedByName(name: String, value: String) {
        let failure = #expect(throws: SimulationFailure.self) { try SimulationSwitch { $0 == name ? value : nil } }
        #expect(failure?.description.hasPrefix(name) == true)
    }

    @Test func whicheverAsksForMoreSchedulesCounts() throws {
        let current = try SimulationSwitch { ["RUNNEL_EXPLORE": " 50\r", "RUNNEL_LAG": "0.2"][$0] }
        let options = [nil, 10, 90].map { current.options(joining: $0.map { ExplorationOptions(schedules: $0) }) }
        #expect(options.map { $0?.schedules } == [50, 50, 90] && options[0]?.lag == .milliseconds(200))
    }
}

final class SimulatedXCTests: XCTestCase, SimulatedTestCase {
    private var elapsed: Duration? { Simulation.current?.elapsed }
    private let log = Log()
    private var timeOfSetUpsBlock = 1000

    override func setUp() async throws {
        DispatchQueue.main.asyncAfter(deadline: .now() + 1) { [log] in log.stamp("from set-up") }
    }

    override func tearDown() async throws {
        try await Task.sleep(for: .seconds(1000))
        XCTAssertEqual(log.entries, ["from set-up \(timeOfSetUpsBlock)"])
    }

    func testAnExpectationIsFulfilledOnVirtualTime() {
        let done = expectation(description: "done")
        DispatchQueue.global().asyncAfter(deadline: .now() + 500) { done.fulfill() }
        wait(for: [done], timeout: 600)
        XCTAssertEqual(elapsed, .seconds(500))
    }

    func testAnInvertedExpectationTakesItsWholeTimeout() {
        let silence = expectation(description: "silence")
        silence.isInverted = true
        wait(for: [silence], timeout: 0.3)
        XCTAssertEqual(elapsed, .milliseconds(300))
    }

    func testAWaiterTimesOut() {
        let late = XCTestExpectation()
        DispatchQueue.main.asyncAfter(deadline: .now() + 7.001) { late.fulfill() }
        XCTAssertEqual(XCTWaiter.wait(for: [late], timeout: 7), .timedOut)
        XCTAssertEqual(elapsed, .seconds(7))
    }

    func testFulfillmentInAnAsyncTest() async {
        let (done, silence) = (expectation(description: "done"), expectation(description: "silence"))
        silence.isInverted = true
        Task {
            try await Task.sleep(for: .seconds(86_400 * 40))
            done.fulfill()
        }
        await fulfillment(of: [done], timeout: 86_400 * 50)
        await fulfillment(of: [silence], timeout: 5)
        XCTAssertEqual(elapsed, .seconds(86_400 * 40 + 5))
    }

    @MainActor
    func testWaitingForExpectationsOnTheMainActor() async {
        // The test is itself a job of the main queue, which therefore does not drain while it waits.
        timeOfSetUpsBlock = 2000
        let done = expectation(description: "done")
        blocking {
            _ = Timer.scheduledTimer(withTimeInterval: 2, repeats: false) { _ in done.fulfill() }
            waitForExpectations(timeout: 3)
        }
        XCTAssertEqual(elapsed, .seconds(2))
    }

    func testPredicatesAndNotifications() {
        let name = Notification.Name("simulated")
        let expectations = [
            expectation(for: NSPredicate { [log] _, _ in !log.entries.isEmpty }), expectation(forNotification: name),
        ]
        DispatchQueue.main.asyncAfter(deadline: .now() + 3) { NotificationCenter.default.post(name: name, object: nil) }
        wait(for: expectations, timeout: 10)
        XCTAssertEqual(elapsed, .seconds(3))
    }

    func testTheMainQueueWaitsForTheTest() {
        Thread.sleep(forTimeInterval: 0.9)
        RunLoop.main.run(until: Date() + 0.2)
        XCTAssertEqual(log.entries, ["from set-up 1000"])
        XCTAssertEqual(elapsed, .milliseconds(1100))
        MainActor.assumeIsolated { XCTAssertTrue(Thread.isMainThread) }
    }

    func testTheMainOperationQueue() {
        let done = expectation(description: "done")
        OperationQueue.main.addOperation { [log] in
            XCTAssertTrue(Thread.isMainThread && OperationQueue.current === OperationQueue.main && log.entries.isEmpty)
            done.fulfill()
        }
        wait(for: [done], timeout: 1)
    }

    /// Foundation starts a thread for its first process, and every later one needs that thread.
    func testAnotherProcessIsWaitedFor() throws {
        let process = try Process.run(URL(fileURLWithPath: "/bin/sh"), arguments: ["-c", "exit 3"])
        process.waitUntilExit()
        XCTAssertEqual(process.terminationStatus, 3)
    }

    func testSimulateWorksInside() async throws {
        let inner = try await simulate { simulation in
            await simulation.advance(by: .seconds(5))
            return simulation.elapsed
        }
        XCTAssertEqual(inner, .seconds(5))
        XCTAssertEqual(elapsed, .zero)
    }
}

/// Each of these tests must fail, with the message that it names.
final class StuckXCTests: XCTestCase, SimulatedTestCase {
    let simulationLimits = Simulation.Limits(steps: 2_000, grace: .milliseconds(10))
    private var expected = "nothing"
    private let failures = Log()

    override func recordFailure(withDescription text: String, inFile file: String, atLine line: Int, expected: Bool) {
        failures.add(text)
    }

    override func tearDown() {
        guard failures.entries.count != 1 || !failures.entries[0].contains(expected) else { return }
        super.recordFailure(withDescription: "\(failures.entries)", inFile: #filePath, atLine: #line, expected: true)
    }

    func testAStuckAsyncTest() async {
        expected = "the test waits at an `await`"
        await never()
    }

    func testAStuckMainThread() {
        expected = "the test waits for a semaphore"
        DispatchSemaphore(value: 0).wait()
    }

    func testAnEndlessAsyncTest() async throws {
        expected = "a Task.sleep of 1 s"
        while true { try await Task.sleep(for: .seconds(1)) }
    }
}

final class RealTimeXCTests: XCTestCase, SimulatedTestCase, RealTimeTestCase {
    func testOptingOutWins() {
        XCTAssertNil(Simulation.current)
    }
}
#endif
