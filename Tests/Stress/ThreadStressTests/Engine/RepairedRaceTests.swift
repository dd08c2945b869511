// Races that Apple's Combine loses, and that the engine repairs on purpose.
#if !canImport(Darwin)
import Foundation
import Runnel
import Testing

@Suite(.timeLimit(.minutes(10))) struct RepairedRaceTests {
    private let left = PassthroughSubject<Int, Never>()
    private let right = PassthroughSubject<Int, Never>()
    private let concurrentQueue = DispatchQueue(label: "stress", attributes: .concurrent)
    private let count = 5_000

    private func sendAll(to subject: PassthroughSubject<Int, Never>) -> () -> Void {
        {
            for number in 1...count { subject.send(number) }
            subject.send(completion: .finished)
        }
    }

    @Test func combineLatestMakesATupleOfEveryValue() async {
        let sums = left.prepend(0).combineLatest(right.prepend(0), +)
        let values = await Threads.gather(sums, racing: [sendAll(to: left), sendAll(to: right)])
        // Each tuple moves one side on by one, so a lost or reordered tuple breaks the run.
        let isWhole = values.elementsEqual(0...2 * count)
        #expect(isWhole, "\(values.count) tuples")
    }

    @Test func twoSubjectsThatFeedEachOtherDoNotDeadlock() async {
        var echoes = (left: 0, right: 0)
        let lock = NSLock()
        let tokens = [
            left.sink { if $0 > 0 { right.send(0) } else { lock.withLock { echoes.left += 1 } } },
            right.sink { if $0 > 0 { left.send(0) } else { lock.withLock { echoes.right += 1 } } },
        ]
        await Threads.race([left, right].map { subject in { (1...count).forEach(subject.send) } })
        for token in tokens { token.cancel() }
        #expect(echoes == (count, count))
    }

    /// Either sender may be the one that closes the cycle, so it is tried several times.
    @Test(arguments: 0..<20) func combineLatestLosesNoValueThatBreaksACycleOfSenders(round: Int) async {
        let other = PassthroughSubject<Void, Never>()
        let bothInside = DispatchGroup()
        var sums: [Int] = []
        func meet() {
            bothInside.leave()
            bothInside.wait()
        }
        let tokens = [
            left.combineLatest(right.prepend(0), +).sink {
                sums.append($0)
                guard $0 == 1 else { return }
                meet()
                other.send()
            },
            other.first().sink {
                meet()
                right.send(10)
            },
        ]
        for _ in 0..<2 { bothInside.enter() }
        await Threads.race([{ left.send(1) }, { other.send() }])
        withExtendedLifetime(tokens) { #expect(sums == [1, 11]) }
    }

    @Test func aConcurrentQueueKeepsValuesInOrder() async {
        let delayed = left.receive(on: concurrentQueue).delay(for: .microseconds(10), scheduler: concurrentQueue)
        let values = await Threads.gather(delayed, racing: [sendAll(to: left)])
        let isWhole = values.elementsEqual(1...count)
        #expect(isWhole, "\(values.count) values")
    }

    @Test func aFinishNeverOvertakesItsValueOnAConcurrentQueue() async {
        let trips = (0..<100_000).publisher.flatMap(maxPublishers: .max(64)) {
            Just($0).receive(on: concurrentQueue).count()
        }
        let values = await Threads.gather(trips.reduce(0, +), racing: [])
        #expect(values == [100_000])
    }

    @Test func aFailureIsNotLostToAFinishOnAnotherThread() async {
        let (letGo, finished) = (DispatchSemaphore(value: 0), DispatchSemaphore(value: 0))
        var failing: AnySubscriber<Int, CancellationError>?
        // The other side finishes at the worst moment: just as merge lets go of the subscription that failed.
        let source = Scripted { subscriber in
            failing = subscriber
            let farewell = AnyCancellable {
                letGo.signal()
                finished.wait()
            }
            subscriber.receive(subscription: Holder(held: farewell))
        }
        let fail: () -> Void = { failing?.receive(completion: .failure(CancellationError())) }
        let finish = {
            letGo.wait()
            left.send(completion: .finished)
            finished.signal()
        }
        let merged = source.merge(with: left.setFailureType(to: CancellationError.self)).replaceError(with: -1)
        #expect(await Threads.gather(merged, racing: [fail, finish]) == [-1])
    }

    @Test func cancellingAndSubscribingDoNotWaitForAnotherSubscribersDelivery() async {
        let subject = CurrentValueSubject<Int, Never>(0)
        let (entered, released) = (DispatchSemaphore(value: 0), DispatchSemaphore(value: 0))
        let slow = subject.dropFirst().sink { _ in
            entered.signal()
            released.wait()
        }
        let other = subject.sink { _ in }
        var seen: [Int] = []
        let meddle = {
            entered.wait()
            other.cancel()
            seen.append(subject.value)
            subject.sink { seen.append($0) }.cancel()
            released.signal()
        }
        await Threads.race([{ subject.send(1) }, meddle])
        slow.cancel()
        #expect(seen == [1, 1])
    }

    private struct Scripted: Publisher {
        typealias Output = Int
        typealias Failure = CancellationError

        let onSubscribe: (AnySubscriber<Output, Failure>) -> Void

        func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            onSubscribe(AnySubscriber(subscriber))
        }
    }

    /// A subscription that only keeps something alive.
    private struct Holder: Subscription {
        let combineIdentifier = CombineIdentifier()
        let held: AnyCancellable

        func request(_ demand: Subscribers.Demand) {}
        func cancel() {}
    }
}
#endif
