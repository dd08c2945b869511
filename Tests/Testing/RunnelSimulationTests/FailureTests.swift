#if os(Linux)
import Foundation
import Synchronization
import Testing

@testable import RunnelSimulation

/// A simulation never hangs.
struct FailureTests {
    @Test func aBodyThatNothingResumesIsStuck() async throws {
        let failure = try await failure { _ in
            try await Task.sleep(for: .milliseconds(2500))
            await never()
        }
        #expect(failure.reason == .stuck)
        #expect(failure.description.contains("is stuck at 2.5 s of virtual time"))
        #expect(failure.description.contains("the body at RunnelSimulationTests/Support.swift"))
    }

    @Test func aDescriptionIsWordedOnceAndOnlyIfItIsRead() {
        let log = Log()
        let failure = SimulationFailure(.stuck) {
            log.add("worded")
            return "words"
        }
        log.add("made")
        #expect(
            [failure.description, failure.errorDescription] == ["words", "words"] && log.entries == ["made", "worded"])
    }

    @Test func aDeadlockNamesEachWait() async throws {
        let release = DispatchSemaphore(value: 0)
        let failure = try await failure { _ in
            let (queue, lock) = (DispatchQueue(label: "cache"), NSLock())
            queue.async { DispatchSemaphore(value: 0).wait() }
            Thread.detachNewThread { lock.withLock { release.wait() } }
            Thread.detachNewThread { lock.withLock {} }
            Task.detached { try await Task.sleep(nanoseconds: .max) }
            queue.sync {}
        }
        // A `Thread` outlives a failure, and each later step of the process would look at the lock that it waits for.
        try await simulate { _ in _ = release.signal() }
        #expect(failure.reason == .stuck)
        for wait in [
            "work on the main queue waits in `sync` for the queue “cache”", "a thread waits for a lock",
            "work on the queue “cache” waits for a semaphore", "a task sleeps for ever",
        ] {
            #expect(failure.description.contains(wait))
        }
    }

    @MainActor @Test func anEndlessTimerIsNamed() async throws {
        var timer: Timer?
        let failure = try await failure { _ in
            timer = blocking { Timer.scheduledTimer(withTimeInterval: 5, repeats: true) { _ in } }
            await never()
        }
        timer?.invalidate()
        #expect(failure.reason == .endless)
        #expect(failure.description.contains("a Timer that repeats every 5 s, on the main queue"))
    }

    @Test func anEndlessLoopOfYieldsIsNamed() async throws {
        let failure = try await failure { _ in while true { await Task.yield() } }
        #expect(failure.reason == .endless)
        #expect(failure.description.contains("at 0 s of virtual time"))
        #expect(failure.description.contains("a task that yielded"))
    }

    @Test func anEndlessLoopOfSleepsIsNamed() async throws {
        let failure = try await failure { _ in while true { try await Task.sleep(for: .seconds(2)) } }
        #expect(failure.description.contains("a Task.sleep of 2 s"))
        #expect(try await RunnelSimulationTests.failure { _ in while true { usleep(1) } }.reason == .endless)
    }

    @Test func aJobThatSpinsRunsOutOfRealTime() async throws {
        final class Flag: Sendable {
            let isSet = Atomic(false)
        }
        let flag = Flag()
        defer { flag.isSet.store(true, ordering: .relaxed) }
        let failure = try await failure(realTime: .milliseconds(30)) { _ in
            while !flag.isSet.load(ordering: .relaxed) {}
        }
        #expect(failure.reason == .timedOut)
        #expect(failure.description.contains("work on the main queue has run for"))
    }

    @Test func realWorkThatNeverEndsIsNamed() async throws {
        let failure = try await failure(realTime: .milliseconds(30)) { simulation in
            try await simulation.inRealTime { try await Task.sleep(for: .seconds(1000)) }
        }
        #expect(failure.reason == .timedOut)
        #expect(failure.description.contains("the real work at RunnelSimulationTests/FailureTests.swift"))
    }

    @Test func aCallThatIsNotSimulatedDoesNotStopTheRest() async throws {
        let pipe = Pipe()
        let log = Log()
        try await simulate(limits: Simulation.Limits(grace: .milliseconds(10))) { _ in
            let reader = Task.detached {
                let count = pipe.fileHandleForReading.readData(ofLength: 1).count
                log.stamp("read \(count)")
            }
            try await Task.sleep(for: .seconds(1))
            try pipe.fileHandleForWriting.write(contentsOf: [0])
            try await Task.sleep(for: .seconds(1))
            log.stamp("later")
            await reader.value
        }
        #expect(log.entries == ["read 1 1000", "later 2000"])
    }

    @Test func cancellingTheCallerCancelsTheBody() async throws {
        let (started, start) = AsyncStream<Void>.makeStream()
        let caller = Task {
            try await simulate { simulation in
                try await simulation.inRealTime {
                    start.finish()
                    try await Task.sleep(for: .seconds(1000))
                }
            }
        }
        for await _ in started {}
        caller.cancel()
        await #expect(throws: CancellationError.self) { try await caller.value }
    }

    @MainActor
    @Test func theProbeNamesWhatItCannotSee() {
        #expect(Probe.failure == nil)
        let unseen = Probe.Check(name: "a sleep that is real") { outside { usleep(1_000) == 0 } }
        let failure = Probe.firstFailure(of: Probe.checks + Probe.layoutChecks + [unseen])
        #expect(failure?.reason == .unsupported)
        #expect(failure?.description.contains("it does not see a sleep that is real") == true)
    }
}
#endif
