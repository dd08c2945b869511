#if os(Linux)
import CRunnelHeap
import Foundation
import RunnelSimulation

/// A program of its own, because linking the seam would reach into the other benchmarks' figures.
@main
@MainActor
enum SimulationBenchmarks {
    static let divisor: Int = CommandLine.arguments.contains("--quick") ? 100 : 1

    static func main() async throws {
        guard CommandLine.arguments.dropFirst().allSatisfy({ $0 == "--quick" }) else {
            print("usage: swift run -c release simulation-benchmarks [--quick]")
            exit(2)
        }
        try await simulate { _ in }
        try await ticks(days: 1)
        try await ticks(days: 10)
        try await repeated("an empty simulation") { _ in }
        try await repeated("a simulation of two racing tasks") { _ in
            async let slow: Void = Task.sleep(for: .seconds(2))
            async let quick: Void = Task.sleep(for: .seconds(1))
            _ = try await (slow, quick)
        }
        for count in [10_000, 100_000, 1_000_000] { try await timers(count / divisor) }
        for count in [20_000, 200_000] { try await exploring(count / divisor) }
        for call in OutsideCall.all { call.report(calls: 100_000 / divisor) }
    }

    private actor Counter {
        var count: Int = 0

        func tick() { count += 1 }
    }

    static func ticks(days: Int) async throws {
        let count = 86_400 * days / divisor
        var growth = 0
        let seconds = try await bestTime(of: days == 1 ? 5 : 1) {
            try await simulate(limits: Simulation.Limits(steps: .max)) { simulation in
                let (counter, bytes) = (Counter(), heap_bytes_in_use())
                for _ in 0..<count {
                    try await Task.sleep(for: .seconds(1))
                    await counter.tick()
                }
                growth = heap_bytes_in_use() - bytes
                let ticks = await counter.count
                precondition(ticks == count && simulation.elapsed == .seconds(count))
            }
        }
        print(
            String(format: "%ld one-second ticks through an actor: %.3f s, heap grew %ld bytes", count, seconds, growth)
        )
    }

    static func timers(_ count: Int) async throws {
        let seconds = try await bestTime(of: 3) {
            try await simulate(limits: Simulation.Limits(steps: .max)) { simulation in
                var fired = 0
                for index in 0..<count {
                    // A large prime scatters the deadlines.
                    DispatchQueue.main.asyncAfter(deadline: .now() + .milliseconds(1 + index * 1_000_003 % count)) {
                        fired += 1
                    }
                }
                await simulation.advance(by: .milliseconds(count))
                precondition(fired == count)
            }
        }
        print(String(format: "%ld pending timers: %.0f ns to set and fire each", count, seconds * 1e9 / Double(count)))
    }

    static func repeated(_ name: String, _ body: @escaping @MainActor (Simulation) async throws -> Void) async throws {
        let (count, bytes) = (2_000 / divisor, heap_bytes_in_use())
        let seconds = try await bestTime(of: 10) { for _ in 0..<count { try await simulate(body) } }
        let kept = Double(heap_bytes_in_use() - bytes) / Double(10 * count)
        print(name + String(format: ": %.1f µs, %.1f bytes kept", seconds * 1e6 / Double(count), kept))
    }

    /// Two tasks race for one actor, while the main actor waits for both.
    static func exploring(_ count: Int) async throws {
        var (distinct, most) = (0, 0)
        let bytes = heap_bytes_in_use()
        let seconds = try await bestTime(of: 3) {
            var number = 0
            distinct = try await explore(schedules: count) { _ in
                let counter = Counter()
                async let first: Void = counter.tick()
                async let second: Void = counter.tick()
                _ = await (first, second)
                number += 1
                if number.isMultiple(of: count / 10) { most = max(most, heap_bytes_in_use() - bytes) }
            }.distinctSchedules
        }
        print(
            String(
                format: "%ld schedules of two tasks: %.0f a second, %ld distinct, heap grew at most %ld bytes", count,
                Double(count) / seconds, distinct, most))
    }

    static func bestTime(of runs: Int, _ body: () async throws -> Void) async rethrows -> Double {
        var best = Double.infinity
        for _ in 0..<runs {
            let start = cpuSeconds()
            try await body()
            best = min(best, cpuSeconds() - start)
        }
        return best
    }
}

func cpuSeconds() -> Double {
    var time = timespec()
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
}
#else
@main
enum SimulationBenchmarks {
    static func main() {
        print("Simulation needs Linux.")
    }
}
#endif
