import Foundation
import RunnelOperators
import RunnelTesting
import Testing

@Suite(.timeLimit(.minutes(5))) struct RxOperatorStressTests {
    /// Runs each job on a thread of its own, and returns when all are done.
    private func race(_ jobs: [() -> Void]) {
        let (start, done) = (DispatchSemaphore(value: 0), DispatchGroup())
        for job in jobs {
            nonisolated(unsafe) let job = job
            done.enter()
            Thread.detachNewThread {
                start.wait()
                job()
                done.leave()
            }
        }
        for _ in jobs { start.signal() }
        done.wait()
    }

    @Test func aReplaySubjectGivesEachNewcomerARisingRun() {
        let subject = ReplaySubject<Int, Never>(bufferSize: 3)
        var recorders: [Recorder<Int, Never>] = []
        let cue = DispatchSemaphore(value: 0)
        race([
            {
                for number in 0..<2_000 {
                    if number.isMultiple(of: 100) { cue.signal() }
                    subject.send(number)
                }
            },
            {
                for _ in 0..<20 {
                    cue.wait()
                    recorders.append(subject.record())
                }
            },
        ])
        for values in recorders.map(\.values) {
            #expect(values.count >= 3)
            #expect(values == Array(2_000 - values.count..<2_000))
        }
    }

    @Test func aReplayDoesNotHoldUpASender() {
        let subject = ReplaySubject<Int, Never>(bufferSize: 2)
        subject.send(1)
        subject.send(2)
        let recorder = subject.handleEvents(receiveOutput: { if $0 == 1 { race([{ subject.send(3) }]) } }).record()
        #expect(recorder.values == [1, 2, 3])
    }

    @Test func subscribersOfAReplaySubjectAgreeOnTheOrder() {
        let subject = ReplaySubject<Int, Never>(bufferSize: .max)
        let early = [subject.record(), subject.record()]
        race((0..<4).map { thread in { for number in 0..<500 { subject.send(thread * 500 + number) } } })
        let replayed = subject.record().values
        #expect(replayed.sorted() == Array(0..<2_000))
        #expect(early.map(\.values) == [replayed, replayed])
    }

    @Test func createSerialisesItsSenders() {
        var total = 0
        let token = AnyPublisher<Int, Never>.create { producer in
            race((0..<4).map { _ in { for _ in 0..<2_000 { producer.send(1) } } })
            return AnyCancellable {}
        }.sink { total += $0 }
        token.cancel()
        #expect(total == 8_000)
    }

    @Test func collectionsLoseNothingToARace() {
        let sides = (0..<3).map { _ in PassthroughSubject<Int, Never>() }
        let (zipped, combined) = (sides.zipAll().record(), sides.combineLatestAll().record())
        race(sides.map { side in { for number in 0..<1_000 { side.send(number) } } })
        #expect(zipped.values == (0..<1_000).map { [$0, $0, $0] })
        #expect(combined.values.last == [999, 999, 999])
    }

    @Test func withLatestFromNeverGoesBack() {
        let (taps, latest) = (PassthroughSubject<Void, Never>(), CurrentValueSubject<Int, Never>(0))
        let recorder = taps.withLatestFrom(latest).record()
        race([{ for _ in 0..<2_000 { taps.send() } }, { for number in 1...2_000 { latest.send(number) } }])
        #expect(recorder.values.count == 2_000)
        #expect(recorder.values == recorder.values.sorted())
    }
}
