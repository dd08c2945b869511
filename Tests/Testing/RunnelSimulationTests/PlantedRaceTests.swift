#if os(Linux)
import Foundation
import RunnelSimulation
import Testing

/// Each race is found, and its mended version passes.
@MainActor
struct PlantedRaceTests {
    private func check(_ scenario: @escaping @MainActor (Simulation, _ isMended: Bool) async throws -> Void)
        async throws
    {
        try await simulate { try await scenario($0, false) }
        let failure = try await race(schedules: 1_000) { try await scenario($0, false) }
        #expect((1...3).contains(failure.departures.count), "\(failure)")
        #expect(try await explore(schedules: 200) { try await scenario($0, true) }.distinctSchedules > 1)
    }

    @Test func aStaleReply() async throws {
        try await check { simulation, isMended in
            var (query, shown) = ("", "")
            for text in ["du", "dune"] {
                query = text
                Task {
                    let reply = await Task.detached { text }.value
                    if !isMended || query == text { shown = reply }
                }
            }
            await simulation.settle()
            #expect(shown == "dune")
        }
    }

    @Test func aDoubleSubmit() async throws {
        try await check { simulation, isMended in
            var (isSubmitting, orders) = (false, 0)
            for _ in 1...2 {
                Task {
                    guard !isSubmitting else { return }
                    if isMended { isSubmitting = true }
                    try await Task.sleep(for: simulation.choose(in: .milliseconds(10) ... .milliseconds(300)))
                    isSubmitting = true
                    orders += 1
                }
                await simulation.advance(by: .milliseconds(200))
            }
            await simulation.advance(by: .seconds(1))
            #expect(orders == 1)
        }
    }

    private actor Account {
        private(set) var balance = 100

        func withdraw(_ amount: Int, checking: Bool) {
            if !checking || balance >= amount { balance -= amount }
        }
    }

    @Test func aCheckThenAnAwait() async throws {
        try await check { simulation, isMended in
            let (account, prices) = (Account(), [50, 30])
            for _ in 1...2 {
                Task.detached {
                    guard await account.balance >= prices.reduce(0, +) else { return }
                    await account.withdraw(80, checking: isMended)
                }
            }
            await simulation.settle()
            #expect(await account.balance == 20)
        }
    }

    @Test func aCheckThenASync() async throws {
        try await check { simulation, isMended in
            let (lock, made) = (DispatchQueue(label: "lock"), Log())
            for _ in 1...2 {
                DispatchQueue.global().async {
                    guard lock.sync(execute: { made.entries.isEmpty }) else { return }
                    lock.sync { if !isMended || made.entries.isEmpty { made.add("one") } }
                }
            }
            await simulation.settle()
            #expect(made.entries == ["one"])
        }
    }

    @Test func aLostRollback() async throws {
        try await check { simulation, isMended in
            var (shown, saved) = (0, 0)
            for _ in 1...2 {
                let before = shown
                shown += 1
                Task {
                    try await Task.sleep(for: simulation.choose(in: .milliseconds(10) ... .seconds(1)))
                    if simulation.choose(from: [true, false]) {
                        saved += 1
                        return
                    }
                    shown = isMended ? shown - 1 : before
                }
            }
            await simulation.advance(by: .seconds(2))
            #expect(shown == saved)
        }
    }
}
#endif
