import Foundation
import RunnelTesting
import Testing

@Suite(.timeLimit(.minutes(10)))
struct KitStressTests {
    private final class Tally: @unchecked Sendable {
        private let lock = NSLock()
        private var count = 0

        var value: Int { lock.withLock { count } }

        func add(_ amount: Int) { lock.withLock { count += amount } }
    }

    private final class Source<Output>: @unchecked Sendable {
        let subject = PassthroughSubject<Output, Never>()
    }

    @MainActor
    private final class Inbox {
        var numbers: [[Int]] = Array(repeating: [], count: 4)
        var hasFinished = false
    }

    @MainActor
    @Test func backgroundSendersReachABindingOnTheMainActorInOrder() async throws {
        let source = Source<(sender: Int, number: Int)>()
        let inbox = Inbox()
        let binder = Binder<(sender: Int, number: Int), Never>(inbox) { inbox, message in
            MainActor.preconditionIsolated()
            inbox.numbers[message.sender].append(message.number)
        } onFinish: { inbox in
            inbox.hasFinished = true
        }
        let token = source.subject.bind(to: binder)
        Thread.detachNewThread {
            DispatchQueue.concurrentPerform(iterations: 4) { sender in
                for number in 0..<5_000 { source.subject.send((sender, number)) }
            }
            source.subject.send(completion: .finished)
        }
        try await waitUntil(timeout: .seconds(120)) { inbox.hasFinished }
        token.cancel()
        #expect(inbox.numbers.allSatisfy { $0 == Array(0..<5_000) })
    }

    @Test func aBagSharedByThreadsCancelsEverythingOnce() {
        let bag = CancellableBag()
        let cancels = Tally()
        DispatchQueue.concurrentPerform(iterations: 4) { _ in
            for number in 0..<5_000 {
                AnyCancellable { cancels.add(1) }.store(in: bag)
                if number.isMultiple(of: 100) { bag.cancel() }
            }
        }
        bag.cancel()
        #expect(cancels.value == 20_000)
    }

    @Test func tasksCancelledJustAsTheirValueIsSentEachEndOnce() async throws {
        let live = Tally()
        for number in 0..<10_000 {
            let source = Source<Int>()
            let (subscribed, signal) = AsyncStream<Void>.makeStream()
            let waiter = Task {
                try await source.subject
                    .handleEvents(
                        receiveSubscription: { _ in live.add(1) },
                        receiveCancel: { live.add(-1) },
                        receiveRequest: { _ in signal.finish() }
                    )
                    .firstValue()
            }
            for await _ in subscribed {}
            let sender = Task { source.subject.send(number) }
            if number.isMultiple(of: 2) { await Task.yield() }
            waiter.cancel()
            switch await waiter.result {
            case .success(let value): #expect(value == number)
            case .failure(let error): #expect(error is CancellationError)
            }
            await sender.value
        }
        try await waitUntil { live.value == 0 }
    }

    @Test func aBufferedSequenceLosesNothingToRacingSenders() async throws {
        let source = Source<Int>()
        let values = source.subject.values(buffer: .unbounded)
        Thread.detachNewThread {
            DispatchQueue.concurrentPerform(iterations: 4) { _ in
                for number in 1...2_500 { source.subject.send(number) }
            }
            source.subject.send(completion: .finished)
        }
        #expect(try await values.reduce(0, +) == 4 * 2_500 * 2_501 / 2)
    }

    @Test func anAsyncSequenceKeepsItsOrderUnderRacingRequests() async throws {
        let numbers = AsyncStream<Int> { continuation in
            for number in 0..<4_000 { continuation.yield(number) }
            continuation.finish()
        }
        let recorder = numbers.publisher.record(demand: .none)
        DispatchQueue.concurrentPerform(iterations: 4_000) { _ in recorder.request(.max(1)) }
        try await recorder.waitForCompletion(timeout: .seconds(120))
        #expect(recorder.values == Array(0..<4_000))
    }
}
