import Foundation
import RunnelOperators
import RunnelTesting
import Testing

@Suite(.timeLimit(.minutes(10))) struct RxOperatorStressTests {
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

    @Test func ambHasOneWinner() {
        for _ in 0..<100 {
            let sides = (0..<2).map { _ in PassthroughSubject<Int, Never>() }
            let recorder = sides[0].amb(sides[1]).record()
            race(sides.indices.map { side in { for _ in 0..<3 { sides[side].send(side) } } })
            #expect(recorder.values == [0, 0, 0] || recorder.values == [1, 1, 1])
        }
    }

    @Test func flatMapFirstLosesNothingThatItStarts() {
        let taps = PassthroughSubject<Int, Never>()
        var started: [Int] = []
        let recorder = taps.flatMapFirst { tap in
            started += [tap, -tap]
            return [tap, -tap].publisher
        }.record()
        race((0..<3).map { _ in { for tap in 1...500 { taps.send(tap) } } })
        #expect(!started.isEmpty && recorder.values == started)
    }

    @Test func aScopedShareLeavesNoRunBehind() {
        let (starts, stops) = (
            ReplaySubject<Void, Never>(bufferSize: .max), ReplaySubject<Void, Never>(bufferSize: .max)
        )
        let shared = AnyPublisher<Int, Never>.create { _ in
            starts.send()
            return AnyCancellable { stops.send() }
        }.share(replay: 1, scope: .whileSubscribed)
        race((0..<3).map { _ in { for _ in 0..<300 { shared.sink { _ in }.cancel() } } })
        #expect(!starts.record().values.isEmpty)
        #expect(starts.record().values.count == stops.record().values.count)
    }

    @Test func anIntervalRisesWhileAnotherThreadAsks() {
        let scheduler = TestScheduler()
        let recorder = AnyPublisher.interval(1, scheduler: scheduler).record(demand: .max(1))
        race([{ scheduler.advance(by: .seconds(1_000)) }, { for _ in 0..<500 { recorder.request(.max(1)) } }])
        #expect((1...501).contains(recorder.values.count))
        #expect(recorder.values == Set(recorder.values).sorted())
    }

    @Test func withLatestFromNeverGoesBack() {
        let (taps, latest) = (PassthroughSubject<Void, Never>(), CurrentValueSubject<Int, Never>(0))
        let recorder = taps.withLatestFrom(latest).record()
        race([{ for _ in 0..<2_000 { taps.send() } }, { for number in 1...2_000 { latest.send(number) } }])
        #expect(recorder.values.count == 2_000)
        #expect(recorder.values == recorder.values.sorted())
    }
}
