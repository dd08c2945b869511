import Foundation
import RunnelTesting
import Testing

@Suite struct AnySchedulerTests {
    @Test func aWrappedTestSchedulerKeepsItsTime() {
        let base = TestScheduler()
        base.advance(by: .seconds(5))
        let scheduler = AnyScheduler(AnyScheduler(base))
        #expect(scheduler.now == base.now)

        var log: [Duration] = []
        scheduler.schedule { log.append(base.elapsed) }
        scheduler.schedule(after: scheduler.now.advanced(by: 0.5)) { log.append(base.elapsed) }
        let timer = scheduler.schedule(after: scheduler.now.advanced(by: 1), interval: 2) { log.append(base.elapsed) }
        base.advance(by: .seconds(3))
        timer.cancel()
        base.advance(by: .seconds(9))
        #expect(log == [5, 5.5, 6, 8].map(Duration.seconds))
    }

    #if !canImport(Darwin)
    @Test func theTimeOfEveryKindOfSchedulerIsTranslatedExactly() {
        withVirtualTime { time in
            for scheduler in [.main, AnyScheduler(RunLoop.main), AnyScheduler(OperationQueue())] {
                let start = scheduler.now
                let recorder = Just(1).delay(for: .milliseconds(300), scheduler: scheduler).record()
                time.advance(by: .milliseconds(300) - .microseconds(1))
                #expect(recorder.values == [])
                time.advance(by: .microseconds(1))
                #expect(recorder.values == [1])
                let error = start.distance(to: scheduler.now) - .milliseconds(300)
                #expect(error.magnitude < .microseconds(1))
            }
        }
    }
    #endif

    @Test func immediateRunsInline() {
        #expect(Just(1).delay(for: 60, scheduler: AnyScheduler.immediate).record().values == [1])
    }

    @Test func mainRunsOnTheMainActor() async throws {
        let recorder = Just(1).receive(on: AnyScheduler.main).map { number in MainActor.assumeIsolated { number } }
            .record()
        #expect(try await recorder.next() == 1)
    }

    @Test func optionsGoWithEveryAction() {
        let (queue, group) = (DispatchQueue(label: "suspended"), DispatchGroup())
        queue.suspend()
        defer { queue.resume() }
        AnyScheduler(queue, options: .init(group: group)).schedule {}
        #expect(group.wait(timeout: .now()) == .timedOut)
    }

    @Test func stridesAreExactAndSaturate() {
        let never = AnyScheduler.Stride.seconds(Int.max)
        let tenth: AnyScheduler.Stride = 0.1
        let cases: [(AnyScheduler.Stride, AnyScheduler.Stride)] = [
            (tenth * 3, .milliseconds(300)), (tenth * 0.5, .milliseconds(50)), (tenth - 1, .milliseconds(-900)),
            (.init(.milliseconds(-1_500)), -1.5), ((-tenth).magnitude, tenth), (never + 1, never), (never * 2, never),
            (.seconds(Double.infinity), never), (.init(.seconds(Int64.max)), never),
        ]
        for (actual, expected) in cases {
            #expect(actual == expected)
        }
        #expect(tenth.duration == .milliseconds(100))
        #expect(AnyScheduler.Stride(exactly: Int64.max) == nil)
    }
}
