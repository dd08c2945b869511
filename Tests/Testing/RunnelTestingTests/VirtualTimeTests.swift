import Foundation
import RunnelTesting
import Testing

#if !canImport(Darwin)
/// Written with no thought for tests.
@MainActor
final class SearchScreen: ObservableObject {
    @Published var query = ""
    @Published private(set) var searched = ""
    @Published private(set) var secondsOpen = 0

    init() {
        $query.debounce(for: 0.5, scheduler: RunLoop.main).assign(to: &$searched)
        Timer.publish(every: 1, on: .main, in: .common).autoconnect()
            .scan(0) { count, _ in count + 1 }
            .assign(to: &$secondsOpen)
    }
}

@Suite struct VirtualTimeTests {
    @MainActor
    @Test func searchWaitsForAPauseInTyping() {
        withVirtualTime { time in
            let screen = SearchScreen()
            screen.query = "dune"
            time.advance(by: .milliseconds(499))
            #expect(screen.searched == "")
            time.advance(by: .milliseconds(1))
            #expect(screen.searched == "dune")

            time.advance(by: .milliseconds(499))
            #expect(screen.secondsOpen == 0)
            time.advance(by: .milliseconds(1))
            #expect(screen.secondsOpen == 1)
        }
    }

    @Test func allSchedulersShareOneTimeline() {
        withVirtualTime { time in
            let recorder = Publishers.Merge4(
                Just("loop").delay(for: 0.3, scheduler: RunLoop.main),
                Just("operations").delay(for: 0.1, scheduler: OperationQueue()),
                Just("global").delay(for: 0.2, scheduler: DispatchQueue.global()),
                Just("main").receive(on: DispatchQueue.main)
            ).record()
            time.advance(by: .seconds(1))
            #expect(recorder.values == ["main", "operations", "global", "loop"])
            #expect(recorder.times == [0, 100, 200, 300].map(Duration.milliseconds))
        }
    }

    @Test func aTimerDoesNotDriftAndTellsTheVirtualDate() {
        let start = Date(timeIntervalSinceReferenceDate: 800_000_000.123)
        withVirtualTime(startingAt: start) { time in
            let recorder = Timer.publish(every: 0.2, on: .main, in: .default).autoconnect().record()
            time.advance(by: .seconds(3_600))
            #expect(recorder.values.count == 18_000)
            #expect(recorder.times.last == .seconds(3_600))
            #expect(recorder.values.last == start + 3_600)
        }
    }

    @Test(arguments: 0..<20) func aDeadlineIsExactWhateverTheStartDate(step: Int) {
        withVirtualTime(startingAt: Date(timeIntervalSinceReferenceDate: 8e8 + Double(step) * 0.123_456_7)) { time in
            time.advance(by: .milliseconds(step * 37))
            let recorder = Just(1).delay(for: 0.3, scheduler: RunLoop.main).record()
            time.advance(by: .seconds(1))
            #expect(recorder.times == [.milliseconds(step * 37 + 300)])
        }
    }

    @Test func aSubscriptionKeepsItsTimelineWhenAValueComesFromAnotherThread() async throws {
        try await withVirtualTime { time in
            nonisolated(unsafe) let subject = PassthroughSubject<Int, Never>()
            let recorder = subject.flatMap { Just($0).delay(for: 60, scheduler: RunLoop.main) }
                .debounce(for: 60, scheduler: DispatchQueue.main).record()
            await withCheckedContinuation { continuation in
                Thread.detachNewThread {
                    subject.send(1)
                    continuation.resume()
                }
            }
            try time.run()
            #expect(recorder.times == [.seconds(120)])
        }
    }

    @MainActor
    @Test func aLoadKeepsItsTimelineAcrossTheHopToTheMainActor() async throws {
        try await withVirtualTime { time in
            nonisolated(unsafe) let queries = PassthroughSubject<Int, Never>()
            let recorder = queries.loadLatest { Just($0).delay(for: 60, scheduler: RunLoop.main) }.record()
            Thread.detachNewThread { queries.send(1) }
            try await recorder.wait { $0.last?.isLoading == true }
            time.advance(by: .seconds(60))
            #expect(recorder.values.last?.value == 1)
        }
    }

    @Test func aSubscriptionOnRealTimeStaysThere() async throws {
        let subject = PassthroughSubject<Int, Never>()
        let recorder = subject.receive(on: DispatchQueue.global()).record()
        withVirtualTime { time in
            subject.send(1)
            #expect(time.pendingCount == 0)
        }
        #expect(try await recorder.next() == 1)
    }

    @Test func aNestedTimelineIsApart() {
        withVirtualTime { outer in
            let subject = PassthroughSubject<Int, Never>()
            let recorder = subject.delay(for: 1, scheduler: RunLoop.main).record()
            withVirtualTime { inner in
                subject.send(1)
                inner.advance(by: .seconds(5))
            }
            #expect(recorder.values == [])
            outer.advance(by: .seconds(1))
            #expect(recorder.values == [1])
        }
    }

    @Test func timelinesInParallelDoNotSeeEachOther() async {
        await withTaskGroup(of: Void.self) { group in
            for seconds in 1...20 {
                group.addTask {
                    await withVirtualTime { time in
                        let recorder = Timer.publish(every: 1, on: .main, in: .common).autoconnect().record()
                        for _ in 0..<seconds {
                            time.advance(by: .seconds(1))
                            await Task.yield()
                        }
                        #expect(recorder.values.count == seconds)
                    }
                }
            }
        }
    }

    @MainActor
    @Test func aWaitRunsTheHopBackFromRealWork() async throws {
        try await withVirtualTime { time in
            let reply = Future<Int, Never> { promise in
                nonisolated(unsafe) let promise = promise
                DispatchQueue.global().async { promise(.success(7)) }
            }
            let recorder = reply.receive(on: DispatchQueue.main).map { $0 + 1 }.record()
            let value = try await recorder.next()
            #expect(value == 8)
            #expect(time.elapsed == .zero)
        }
    }

    @Test func pendingWorkIsDroppedAtTheEnd() throws {
        try withLeakCheck { leaks in
            withVirtualTime { time in
                leaks.track(time)
                DispatchQueue.main.schedule { Issue.record("Work that was never due ran.") }
            }
        }
    }
}
#endif
