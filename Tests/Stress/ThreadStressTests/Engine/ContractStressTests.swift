// Apple's operators lose cancels in these races, so only the engine is held to them.
#if !canImport(Darwin)
import Foundation
import Runnel
import Testing

/// Two senders race a thread that requests and then cancels, through each operator with several inputs or a scheduler.
@Suite(.timeLimit(.minutes(10))) struct ContractStressTests {
    typealias Input = AnyPublisher<Int, CancellationError>

    struct Pipeline: Sendable, CustomTestStringConvertible {
        let testDescription: String
        let build: @Sendable (Input, Input) -> any Publisher

        init(_ name: String, _ build: @escaping @Sendable (Input, Input) -> any Publisher) {
            testDescription = name
            self.build = build
        }
    }

    private static let queue = DispatchQueue(label: "stress", attributes: .concurrent)

    static let pipelines: [Pipeline] = [
        Pipeline("merge") { $0.merge(with: $1) },
        Pipeline("merge of three") { Publishers.Merge3($0, $1, $0) },
        Pipeline("zip") { $0.zip($1) },
        Pipeline("combineLatest") { $0.combineLatest($1) },
        Pipeline("flatMap") { a, b in a.flatMap(maxPublishers: .max(3)) { _ in b.prefix(2) } },
        Pipeline("switchToLatest") { a, b in a.map { _ in b }.switchToLatest() },
        Pipeline("append") { $0.prefix(20).append($1) },
        Pipeline("catch") { a, b in a.catch { _ in b } },
        Pipeline("retry") { $0.merge(with: $1).retry(2) },
        Pipeline("drop(untilOutputFrom:)") { $0.drop(untilOutputFrom: $1) },
        Pipeline("prefix(untilOutputFrom:)") { $0.prefix(untilOutputFrom: $1.dropFirst(20)) },
        Pipeline("buffer") { a, _ in a.buffer(size: 4, prefetch: .byRequest, whenFull: .dropOldest) },
        Pipeline("reduce") { a, _ in a.reduce(0, +) },
        Pipeline("collect") { a, _ in a.collect(3) },
        Pipeline("removeDuplicates") { a, _ in a.removeDuplicates().replaceError(with: 0) },
        Pipeline("share") { $0.merge(with: $1).share() },
        Pipeline("receive(on:)") { a, _ in a.receive(on: queue) },
        Pipeline("subscribe(on:)") { a, _ in a.subscribe(on: queue) },
        Pipeline("delay") { a, _ in a.delay(for: .microseconds(20), scheduler: queue) },
        Pipeline("debounce") { a, _ in a.debounce(for: .microseconds(5), scheduler: queue) },
        Pipeline("throttle") { a, _ in a.throttle(for: .microseconds(20), scheduler: queue, latest: true) },
        Pipeline("timeout") { a, _ in a.timeout(.microseconds(300), scheduler: queue) },
        Pipeline("measureInterval") { a, _ in a.measureInterval(using: queue) },
        Pipeline("collect by time") { a, _ in a.collect(.byTime(queue, .microseconds(200))) },
        Pipeline("collect by time or count") { a, _ in a.collect(.byTimeOrCount(queue, .microseconds(200), 3)) },
    ]

    @Test(arguments: pipelines) func keepsTheContractUnderRaces(pipeline: Pipeline) async {
        for round in 0..<12 {
            let referee = Referee()
            let subjects = (0..<2).map { _ in PassthroughSubject<Int, CancellationError>() }
            referee.subscribe(to: pipeline.build(referee.watch(subjects[0]), referee.watch(subjects[1])))
            let senders = subjects.map { subject in
                {
                    (0..<100).forEach(subject.send)
                    // In one round of three the inputs stay open, so only the cancel can end their subscriptions.
                    if round % 3 > 0 { subject.send(completion: round % 3 == 1 ? .finished : .failure(.init())) }
                }
            }
            let consumer = {
                for _ in 0..<10 * round { referee.requestOne() }
                referee.cancel()
            }
            await Threads.race(senders + [consumer])
            await referee.waitUntilInputsAreLetGo()
            #expect(referee.faults == [])
            // Inputs that were freed would let go of a pipeline that had failed to cancel them.
            withExtendedLifetime(subjects) {}
        }
    }

    /// Subscribes to a pipeline and watches its inputs, from any thread.
    private final class Referee: @unchecked Sendable {
        private let lock = NSLock()
        private let changes = AsyncStream<Void>.makeStream()
        private var subscription: (any Subscription)?
        private var (demand, openInputs) = (0, 0)
        private var (isDelivering, isCompleted, isCancelled) = (false, false, false)
        private var found: Set<String> = []

        var faults: Set<String> { lock.withLock { found } }

        func watch(_ subject: PassthroughSubject<Int, CancellationError>) -> Input {
            Deferred {
                // A cancel may race a completion, and then both hooks run.
                self.countInput(1)
                let closer = AnyCancellable { self.countInput(-1) }
                return subject.handleEvents(receiveCompletion: { _ in closer.cancel() }, receiveCancel: closer.cancel)
            }
            .eraseToAnyPublisher()
        }

        func subscribe<P: Publisher>(to publisher: P) {
            publisher.subscribe(
                AnySubscriber<P.Output, P.Failure>(
                    receiveSubscription: receive(subscription:),
                    receiveValue: { _ in
                        self.deliver(isCompletion: false)
                        return .none
                    },
                    receiveCompletion: { _ in self.deliver(isCompletion: true) }
                ))
        }

        func requestOne() {
            lock.withLock {
                demand += 1
                return subscription
            }?.request(.max(1))
        }

        func cancel() {
            lock.withLock {
                isCancelled = true
                return subscription.take()
            }?.cancel()
        }

        /// A lost cancel shows as the test's time limit.
        func waitUntilInputsAreLetGo() async {
            changes.continuation.yield()
            for await _ in changes.stream where lock.withLock({ openInputs == 0 }) { break }
        }

        private func receive(subscription: any Subscription) {
            lock.withLock { self.subscription = subscription }
            if lock.withLock({ isCancelled }) { cancel() }
        }

        private func countInput(_ change: Int) {
            lock.withLock { openInputs += change }
            changes.continuation.yield()
        }

        private func deliver(isCompletion: Bool) {
            lock.withLock {
                if isDelivering { found.insert("deliveries overlapped") }
                if isCompleted { found.insert("an event followed the completion") }
                if !isCompletion { demand -= 1 }
                if demand < 0 { found.insert("a value was not demanded") }
                (isDelivering, isCompleted) = (true, isCompletion)
            }
            sched_yield()  // Holds the delivery open, so that another thread has the chance to overlap it.
            lock.withLock { isDelivering = false }
        }
    }
}
#endif
