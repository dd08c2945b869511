import Combine
import Foundation
import RunnelTesting
import Testing

/// These run on real time, since that is what they are about. Each awaits an event; none depends on how soon it comes.
@Suite(.timeLimit(.minutes(10))) struct RealSchedulerTests {
    enum Kind: CaseIterable {
        case serialQueue, mainQueue, mainRunLoop, otherRunLoop, operationQueue, mainOperationQueue

        func makeScheduler() async -> any Scheduler {
            switch self {
            case .serialQueue: return DispatchQueue(label: "serial")
            case .mainQueue: return DispatchQueue.main
            case .mainRunLoop: return RunLoop.main
            case .otherRunLoop: return await RunLoopThread.shared.value.runLoop
            case .mainOperationQueue: return OperationQueue.main
            case .operationQueue:
                let queue = OperationQueue()
                queue.maxConcurrentOperationCount = 1
                return queue
            }
        }
    }

    final class Witness {}

    /// A run loop that sleeps on a thread of its own.
    struct RunLoopThread: @unchecked Sendable {
        static let shared = Task {
            await withCheckedContinuation { (continuation: CheckedContinuation<RunLoopThread, Never>) in
                Thread.detachNewThread {
                    RunLoop.current.add(
                        Timer(fire: .distantFuture, interval: 0, repeats: false) { _ in }, forMode: .default)
                    continuation.resume(returning: RunLoopThread(runLoop: .current))
                    RunLoop.current.run()
                }
            }
        }

        let runLoop: RunLoop
    }

    @Test(arguments: Kind.allCases) func runsActionsInOrder(_ kind: Kind) async throws {
        let events = PassthroughSubject<Int, Never>()
        let recorder = events.record()
        let scheduler = await kind.makeScheduler()
        for number in 0..<100 { scheduler.schedule { events.send(number) } }
        try await recorder.wait(timeout: .patience) { $0.count == 100 }
        #expect(recorder.values == Array(0..<100))
    }

    @Test(arguments: Kind.allCases) func waitsForTheDate(_ kind: Kind) async throws {
        func start(on scheduler: some Scheduler) -> Recorder<Bool, Never> {
            // A timer may be a hair early by another clock.
            let earliest = scheduler.now.advanced(by: .milliseconds(19))
            return Future { promise in
                scheduler.schedule(after: earliest.advanced(by: .milliseconds(1))) {
                    promise(.success(scheduler.now >= earliest))
                }
            }.record()
        }
        let recorder = start(on: await kind.makeScheduler())
        #expect(try await recorder.next(timeout: .patience))
    }

    @Test(arguments: Kind.allCases) func repeatsUntilTheTokenIsFreed(_ kind: Kind) async throws {
        func start(on scheduler: some Scheduler, _ action: @escaping () -> Void) -> any Cancellable {
            scheduler.schedule(after: scheduler.now, interval: .milliseconds(1), action)
        }
        let scheduler = await kind.makeScheduler()
        // A timer that ran on would keep its action, and so the witness.
        try await withLeakCheck(timeout: .patience) { leaks in
            let ticks = PassthroughSubject<Void, Never>()
            let recorder = ticks.record()
            let token = start(on: scheduler) { [witness = leaks.track(Witness())] in
                withExtendedLifetime(witness) { ticks.send() }
            }
            try await recorder.wait(timeout: .patience) { $0.count >= 3 }
            withExtendedLifetime(token) {}
        }
    }

    @Test(arguments: Kind.allCases) func letsGoOfAnActionThatHasRun(_ kind: Kind) async throws {
        func start(on scheduler: some Scheduler, holding witness: Witness) {
            scheduler.schedule { withExtendedLifetime(witness) {} }
            scheduler.schedule(after: scheduler.now) { withExtendedLifetime(witness) {} }
        }
        let scheduler = await kind.makeScheduler()
        try await withLeakCheck(timeout: .patience) { start(on: scheduler, holding: $0.track(Witness())) }
    }

    @MainActor @Test func theMainRunLoopRunsLaterAndOnTheMainActor() async throws {
        var hasRun = false
        RunLoop.main.schedule {
            MainActor.assertIsolated()
            hasRun = true
        }
        #expect(!hasRun)
        try await waitUntil { hasRun }
    }

    @Test func aTimerOnTheMainRunLoopFires() async throws {
        let recorder = Timer.publish(every: 0.001, on: .main, in: .common).autoconnect().record()
        let first = try await recorder.next(timeout: .patience)
        let second = try await recorder.next(timeout: .patience)
        #expect(first <= second)
    }

    @Test func anActionJoinsItsDispatchGroup() {
        let (queue, group) = (DispatchQueue(label: "suspended"), DispatchGroup())
        queue.suspend()
        queue.schedule(options: .init(group: group)) {}
        #expect(group.wait(timeout: .now()) == .timedOut)
        queue.resume()
        group.wait()
    }

    @Test func anOperationQueueWaitsForDelayedWorkButNotForCancelledWork() {
        let queue = OperationQueue()
        let events = PassthroughSubject<String, Never>()
        let recorder = events.record()
        queue.schedule(after: queue.now.advanced(by: .milliseconds(10))) { events.send("soon") }
        queue.schedule(after: queue.now.advanced(by: 3_600), interval: 1) { events.send("never") }.cancel()
        queue.waitUntilAllOperationsAreFinished()
        #expect(recorder.values == ["soon"])
    }

    @Test func theImmediateSchedulerRunsEverythingInlineAndOnce() {
        let scheduler = ImmediateScheduler.shared
        var log: [String] = []
        scheduler.schedule { log.append("now") }
        scheduler.schedule(after: scheduler.now.advanced(by: 60)) { log.append("later") }
        _ = scheduler.schedule(after: scheduler.now, interval: 1) { log.append("repeating") }
        #expect(log == ["now", "later", "repeating"])
    }
}
