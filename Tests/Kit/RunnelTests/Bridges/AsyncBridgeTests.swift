import RunnelSimulation
import RunnelTesting
import Testing

@Suite(.simulatedStrictly) struct AsyncToPublisherTests {
    @Test func aClosureRunsForEachSubscriberAndItsResultWaitsForDemand() async throws {
        let runs = Locked(0)
        let publisher = TaskPublisher {
            runs.withLock { count in
                count += 1
                return count
            }
        }
        #expect(try await publisher.firstValue() == 1)

        let recorder = publisher.record(demand: .none)
        try await waitUntil { runs.current == 2 }
        #expect(recorder.values.isEmpty)
        recorder.request(.max(1))
        try await recorder.waitForCompletion()
        #expect(recorder.values == [2])
    }

    @Test func aThrownErrorIsTheFailure() async throws {
        let recorder = TaskPublisher<Int> { throw Offline() }.record()
        try await recorder.waitForCompletion()
        #expect(recorder.failure is Offline)
    }

    @Test func cancellingTheSubscriptionCancelsTheTask() async throws {
        let work = EndlessWork()
        let recorder = TaskPublisher { await work.run() }.record()
        try await waitUntil { work.hasStarted }
        recorder.cancel()
        try await waitUntil { work.wasCancelled }
        #expect(recorder.values.isEmpty)
    }

    @Test func aSequenceIsReadOneElementAheadOfDemand() async throws {
        let reads = Locked(0)
        let endless = AsyncStream<Int> {
            reads.withLock { count in
                count += 1
                return count
            }
        }
        let recorder = endless.publisher.record(demand: .max(2))
        try await waitUntil { reads.current >= 3 }
        recorder.request(.max(1))
        try await waitUntil { reads.current >= 4 && recorder.values.count == 3 }
        #expect(recorder.values == [1, 2, 3])
        #expect(reads.current == 4)
    }

    @Test func aSequencesErrorFollowsItsElements() async throws {
        let (stream, continuation) = AsyncThrowingStream<Int, any Error>.makeStream()
        continuation.yield(1)
        continuation.finish(throwing: Offline())
        let recorder = stream.publisher.record()
        try await recorder.waitForCompletion()
        #expect(recorder.values == [1])
        #expect(recorder.failure is Offline)
    }

    @Test func theSubscribersToOneThrowingStreamShareOutItsElements() async throws {
        let (stream, continuation) = AsyncThrowingStream<Int, any Error>.makeStream()
        let publisher = stream.publisher
        let recorders = [publisher, publisher, stream.publisher, stream.map { $0 }.publisher].map { $0.record() }
        for number in 0..<20 {
            continuation.yield(number)
            try await waitUntil { recorders.contains { $0.values.last == number } }
        }
        continuation.finish(throwing: Offline())
        for recorder in recorders { try await recorder.waitForCompletion() }
        #expect(recorders.flatMap(\.values).sorted() == Array(0..<20))
        #expect(recorders.contains { $0.failure is Offline })
    }

    @Test func aSequenceThatHandsOutAStreamsIteratorSharesItsElementsToo() async throws {
        struct Events: AsyncSequence, Sendable {
            let stream: AsyncThrowingStream<Int, any Error>
            func makeAsyncIterator() -> AsyncThrowingStream<Int, any Error>.Iterator { stream.makeAsyncIterator() }
        }
        let (stream, continuation) = AsyncThrowingStream<Int, any Error>.makeStream()
        let events = Events(stream: stream)
        let filtered = events.dropFirst(0).filter { $0 >= 0 }.prefix(9).compactMap { $0 }
        let recorders = [events.publisher, events.publisher, filtered.publisher].map { $0.record() }
        #if os(Linux)
        await Simulation.current?.settle()
        #endif
        for number in 0..<5 { continuation.yield(number) }
        continuation.finish()
        for recorder in recorders { try await recorder.waitForCompletion() }
        #expect(recorders.flatMap(\.values).sorted() == Array(0..<5))
    }

    @Test func sequencesThatMerelyStoreOneStreamDoNotWaitForEachOther() async throws {
        struct Source: AsyncSequence, Sendable {
            let unused: AsyncThrowingStream<Int, any Error>
            let own: AsyncStream<Int>
            func makeAsyncIterator() -> AsyncStream<Int>.Iterator { own.makeAsyncIterator() }
        }
        let shared = AsyncThrowingStream<Int, any Error> { _ in }
        let feeds = (0..<3).map { _ in AsyncStream<Int>.makeStream() }
        let sources = feeds.map { Source(unused: shared, own: $0.stream) }
        let recorders = [sources[0].publisher, sources[1].publisher, sources[2].map { $0 }.publisher].map {
            $0.record()
        }
        for number in [2, 1, 0, 1, 2] {
            feeds[number].continuation.yield(number)
            #expect(try await recorders[number].next() == number)
        }
    }

    @Test func cancellingTheSubscriptionEndsTheIteration() async throws {
        let (stream, continuation) = AsyncStream<Int>.makeStream()
        let hasEnded = Locked(false)
        continuation.onTermination = { _ in hasEnded.withLock { $0 = true } }
        continuation.yield(1)
        let recorder = stream.publisher.record()
        #expect(try await recorder.next() == 1)
        recorder.cancel()
        try await waitUntil { hasEnded.current }
    }
}

@Suite(.simulatedStrictly) struct PublisherToAsyncTests {
    let source = CountedSubject<Int, Offline>()

    @Test func aTightLoopOfSendsLosesNothing() async throws {
        let values = source.values(buffer: .unbounded)
        let reader = Task { try await values.reduce(into: []) { $0.append($1) } }
        for number in 0..<1_000 { source.subject.send(number) }
        source.subject.send(completion: .finished)
        #expect(try await reader.value == Array(0..<1_000))
    }

    @Test(arguments: [(ValueBuffer.droppingOldest(limit: 2), [4, 5]), (.droppingNewest(limit: 2), [1, 2])])
    func aFullBufferDropsWhatItsPolicySays(buffer: ValueBuffer, expected: [Int]) async throws {
        let values = try await (1...5).publisher.values(buffer: buffer).reduce(into: []) { $0.append($1) }
        #expect(values == expected)
    }

    @Test func aFailingBufferStopsEvenAnEndlessSource() async {
        var received: [Int] = []
        await #expect(throws: BufferOverflowError.self) {
            for try await number in (1...).publisher.values(buffer: .failing(limit: 2)) { received.append(number) }
        }
        #expect(received == [1, 2])
    }

    @Test func leavingTheLoopCancelsTheSubscription() async throws {
        for try await _ in source.prepend(1).values(buffer: .unbounded) {
            #expect(source.subscriberCount == 1)
            break
        }
        try await waitUntil { source.subscriberCount == 0 }
    }

    @Test func theFirstMatchingValueEndsTheSubscription() async throws {
        #expect(
            try await source.merge(with: [1, 2, 3].publisher.setFailureType(to: Offline.self)).firstValue { $0 > 1 }
                == 2)
        #expect(source.subscriberCount == 0)
    }

    @Test func aSourceThatEndsFirstThrows() async {
        await #expect(throws: MissingValueError()) { try await Empty<Int, Never>().firstValue() }
        await #expect(throws: Offline()) { try await Fail<Int, Offline>(error: Offline()).firstValue() }
    }

    @Test func cancellingTheWaitOnASilentSourceCancelsTheSubscription() async throws {
        let task = Task { [source] in try await source.firstValue() }
        try await waitUntil { source.subscriberCount == 1 }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        try await waitUntil { source.subscriberCount == 0 }
    }
}
