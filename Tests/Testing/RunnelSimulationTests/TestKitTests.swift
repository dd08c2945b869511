#if os(Linux)
import Foundation
import RunnelSimulation
import RunnelTesting
import Testing

/// RunnelTesting inside a simulation, by way of the trait.
@MainActor
@Suite(.simulated)
struct TestKitTests {
    let simulation = Simulation.current!

    @Test func aWaitEndsAtTheVeryMoment() async throws {
        var (isReady, isLoaded) = (false, false)
        Task { isReady = true }
        DispatchQueue.main.asyncAfter(deadline: .now() + 0.3) { isLoaded = true }
        try await waitUntil { isReady }
        #expect(simulation.elapsed == .zero)
        try await waitUntil { isLoaded }
        #expect(simulation.elapsed == .milliseconds(300))
    }

    @Test func oneWaitCanEndAnother() async throws {
        var step = 0
        let other = Task { try await waitUntil { step == 2 } }
        await simulation.settle()
        DispatchQueue.main.asyncAfter(deadline: .now() + 1) { step = 1 }
        try await waitUntil { step == 1 }
        step = 2
        try await other.value
        #expect(simulation.elapsed == .seconds(1))
    }

    @Test func aWaitTimesOutOnVirtualTime() async throws {
        let failure = await #expect(throws: TestFailure.self) { try await waitUntil(timeout: .seconds(3600)) { false } }
        #expect(failure?.description.contains("of virtual time") == true)
        #expect(simulation.elapsed == .seconds(3600))
    }

    @Test func aCancelledWaitThrowsAtOnce() async throws {
        let wait = Task { try await waitUntil { false } }
        await simulation.advance(by: .seconds(1))
        wait.cancel()
        await #expect(throws: CancellationError.self) { try await wait.value }
        #expect(simulation.elapsed == .seconds(1))
    }

    @Test func aRecorderNotesVirtualTimes() async throws {
        let recorder = Just(1).delay(for: .seconds(3), scheduler: DispatchQueue.main).record()
        #expect(try await recorder.next() == 1)
        #expect(recorder.times == [.seconds(3)])
    }

    @Test func aLeakCheckWaitsForTeardownAndFindsALeak() async throws {
        final class Model: Sendable {}
        try await withLeakCheck { leaks in
            let model = leaks.track(Model())
            let task = Task {
                try? await Task.sleep(for: .seconds(100))
                withExtendedLifetime(model) {}
            }
            await simulation.settle()
            task.cancel()
        }
        #expect(simulation.elapsed == .zero)

        let kept = Model()
        await #expect(throws: TestFailure.self) {
            try await withLeakCheck { leaks in
                leaks.track(kept)
                await Task.yield()
            }
        }
        withExtendedLifetime(kept) {}
    }

    @Test func withVirtualTimeKeepsItsOwnTimeline() async throws {
        try await withVirtualTime { time in
            let recorder = Just(1).delay(for: .seconds(3), scheduler: DispatchQueue.main).record()
            await simulation.advance(by: .seconds(10))
            #expect(recorder.values == [])
            time.advance(by: .seconds(3))
            let value = try await recorder.next()
            #expect(value == 1)
        }
    }
}
#endif
