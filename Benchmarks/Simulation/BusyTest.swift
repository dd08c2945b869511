#if os(Linux)
import Foundation
import Runnel
import RunnelSimulation
import XCTest

/// A test that never waits for time, and so should cost little more in a simulation than outside one.
@MainActor
struct BusyTest {
    let name: String
    let body: @MainActor (_ divisor: Int) -> Void

    static let all: [BusyTest] = [
        BusyTest(name: "computes, with locks and dates") { divisor in
            let (lock, recursive) = (NSLock(), NSRecursiveLock())
            var dates: [String: Date] = [:]
            for index in 0..<100_000 / divisor {
                lock.withLock { recursive.withLock { dates["key \(index % 1_000)"] = Date() } }
            }
            precondition(!dates.isEmpty)
        },
        BusyTest(name: "subscribes 10,000 times") { divisor in
            let subject = CurrentValueSubject<Int, Never>(1)
            var sum = 0
            for _ in 0..<10_000 / divisor { subject.map { $0 * 2 }.removeDuplicates().sink { sum += $0 }.cancel() }
            precondition(sum > 0)
        },
        BusyTest(name: "sends 100,000 values") { divisor in
            let subject = PassthroughSubject<Int, Never>()
            var texts: Set<String> = []
            let token = subject.filter { $0 >= 0 }.map { "\($0 % 100)" }.sink { texts.insert($0) }
            for value in 0..<100_000 / divisor { subject.send(value) }
            token.cancel()
            precondition(!texts.isEmpty)
        },
        BusyTest(name: "combines the latest of 2,000") { divisor in
            var publishers = (0..<2_000 / divisor).map { CurrentValueSubject<Int, Never>($0).eraseToAnyPublisher() }[
                ...]
            while publishers.count > 1 {
                publishers.append(
                    publishers.removeFirst().combineLatest(publishers.removeFirst(), +).eraseToAnyPublisher())
            }
            var sum = 0
            publishers.first?.sink { sum = $0 }.cancel()
            precondition(sum > 0)
        },
        BusyTest(name: "fulfils 1,100 expectations at once") { divisor in
            let expectations = (0..<1_100 / divisor).map { _ in XCTestExpectation() }
            RunLoop.main.perform { for expectation in expectations { expectation.fulfill() } }
            precondition(XCTWaiter.wait(for: expectations, timeout: 60) == .completed)
        },
        BusyTest(name: "fulfils 1,100 expectations in turn") { divisor in
            for _ in 0..<1_100 / divisor {
                let expectation = XCTestExpectation()
                RunLoop.main.perform { expectation.fulfill() }
                precondition(XCTWaiter.wait(for: [expectation], timeout: 60) == .completed)
            }
        },
    ]

    /// Prints each test's real and simulated time. Call it before any other simulation: the first one turns on the
    /// engine's diagnostics for the rest of the process, which would slow the real runs.
    static func report(divisor: Int) async throws {
        var real: [Double] = []
        for test in all { real.append(await SimulationBenchmarks.bestTime(of: 7) { test.body(divisor) }) }
        for (test, real) in zip(all, real) {
            let simulated = try await SimulationBenchmarks.bestTime(of: 7) {
                try await simulate { _ in test.body(divisor) }
            }
            let figures = String(
                format: "%.1f ms real, %.1f simulated, ratio %.2f", real * 1e3, simulated * 1e3, simulated / real)
            print("a test that \(test.name): \(figures)")
        }
    }
}
#endif
