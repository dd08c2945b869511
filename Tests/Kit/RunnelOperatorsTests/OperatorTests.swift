import RunnelOperators
import RunnelTesting
import Testing

enum Fault: Error {
    case passing, fatal
}

@Suite struct CreateTests {
    @Test func keepsValuesAndTheCompletionUntilTheyAreAskedFor() {
        let recorder = AnyPublisher<Int, Fault>.create { producer in
            for number in 1...3 { producer.send(number) }
            producer.send(completion: .failure(.fatal))
            producer.send(4)
            return AnyCancellable {}
        }.record(demand: .max(2))
        #expect(recorder.values == [1, 2])
        #expect(recorder.completion == nil)
        recorder.request(.unlimited)
        #expect(recorder.values == [1, 2, 3])
        #expect(recorder.failure == .fatal)
    }

    @Test func startsAndCleansUpOnceForEachSubscriber() {
        var producers: [AnyPublisher<Int, Never>.Producer] = []
        var cleanups = 0
        let publisher = AnyPublisher<Int, Never>.create { producer in
            producers.append(producer)
            return AnyCancellable { cleanups += 1 }
        }
        let recorders = [publisher.record(), publisher.record()]
        #expect(cleanups == 0)
        recorders[0].cancel()
        #expect(producers.map(\.isClosed) == [true, false])
        producers[1].send(completion: .finished)
        #expect(cleanups == 2)
        #expect(recorders.map(\.isFinished) == [false, true])
    }

    @Test(.timeLimit(.minutes(10))) func anEndlessLoopSeesTheCancel() {
        let recorder = AnyPublisher<Int, Never>.create { producer in
            while !producer.isClosed { producer.send(1) }
            return AnyCancellable {}
        }.prefix(3).record()
        #expect(recorder.values == [1, 1, 1])
    }
}

@Suite struct SimpleOperatorTests {
    let marbles = Marbles()

    @Test func withLatestFromPairsOnlyWhenTheUpstreamSends() throws {
        let (taps, form) = try (marbles.hot("-a---b-c---d-|"), marbles.hot("---1----2|"))
        try marbles.expect(taps.withLatestFrom(form, +), "-----x-y---z-|", values: ["x": "b1", "y": "c1", "z": "d2"])
    }

    @Test func withLatestFromEndsBothSides() throws {
        let (taps, failing) = try (
            marbles.hot("-a-b-c", failure: Fault.fatal), marbles.hot("1-#", failure: Fault.fatal)
        )
        try marbles.expect(taps.withLatestFrom(failing), "-1#")
        try taps.expectSubscriptions("^-!")

        let (short, endless) = try (marbles.cold("-a|"), marbles.cold("1---2"))
        try marbles.expect(short.withLatestFrom(endless), "-1|")
        try endless.expectSubscriptions("^-!")
    }

    @Test func withLatestFromSeesACurrentValueAndKeepsToDemand() {
        var pulled = 0
        let numbers = (1...).publisher.handleEvents(receiveOutput: { _ in pulled += 1 })
        let recorder = numbers.withLatestFrom(CurrentValueSubject<Int?, Never>(nil)).record(demand: .max(2))
        #expect(recorder.values == [nil, nil])
        #expect(pulled == 2)
    }

    @Test func flatMapLatestFollowsOnlyTheNewest() throws {
        let (queries, replies) = try (marbles.hot("-a---b----|"), marbles.cold("--1--2|"))
        try marbles.expect(queries.flatMapLatest { _ in replies }, "---1---1--2|")
        try replies.expectSubscriptions("-^---!", "-----^-----!")
    }

    @Test func flatMapLatestJoinsFailureTypes() {
        let (safe, risky) = (Just(1).eraseToAnyPublisher(), Result<Int, Fault>.Publisher(2).eraseToAnyPublisher())
        let all = [
            safe.flatMapLatest { _ in risky }, risky.flatMapLatest { _ in safe }, risky.flatMapLatest { _ in risky },
        ]
        #expect(all.map { $0.record().values } == [[2], [1], [2]])
    }

    @Test func pairwisePairsNeighboursEvenNilOnes() {
        let recorder = PassthroughSubject<Int?, Never>().prepend(1, nil, 3, 4).pairwise().record(demand: .max(2))
        #expect(recorder.values.map(\.previous) == [1, nil])
        #expect(recorder.values.map(\.current) == [nil, 3])
    }

    @Test func materializeTurnsTheCompletionIntoAValueThatWaitsForDemand() {
        let recorder = Record(output: [1], completion: .failure(Fault.fatal)).materialize().record(demand: .max(1))
        #expect(recorder.values == [.value(1)])
        #expect(recorder.completion == nil)
        recorder.request(.max(1))
        #expect(recorder.values == [.value(1), .failure(.fatal)])
        #expect(recorder.isFinished)
    }

    @Test(arguments: ["-a-b|", "-a#", "|", "(ab)--c"]) func dematerializeUndoesMaterialize(diagram: String) throws {
        try marbles.expect(marbles.cold(diagram, failure: Fault.fatal).materialize().dematerialize(), diagram)
    }

    @Test func dematerializeStopsAtTheFirstCompletion() throws {
        let events: [Character: PublisherEvent<Int, Fault>] = ["1": .value(1), "f": .finished]
        let source = try marbles.cold("1-f-1|", values: events)
        try marbles.expect(source.dematerialize(), "1-|")
        try source.expectSubscriptions("^-!")
    }
}

@Suite struct RetryWithBackoffTests {
    let marbles = Marbles()

    @Test func waitsLongerEachTimeAndThenGivesUp() throws {
        let request = try marbles.cold("a#", failure: Fault.passing)
        let patient = request.retry(2, backoff: .exponential(from: .seconds(1)), scheduler: marbles.scheduler)
        try marbles.expect(patient, "a-a--a#")
        // Each subscriber has its own count.
        try marbles.expect(patient, "a-a--a#")
    }

    @Test func theDelayStopsAtItsLimitHoweverManyTheRetries() throws {
        let scheduler = marbles.scheduler
        let recorder = Fail<Int, Fault>(error: .passing)
            .retry(
                2_000, backoff: .exponential(from: .seconds(1), multiplier: 3, upTo: .seconds(10)), scheduler: scheduler
            )
            .record(on: scheduler)
        try scheduler.run()
        #expect(recorder.completionTime == .seconds(19_983))
    }

    @Test func aFailureThatIsTurnedDownGoesOutAtOnce() throws {
        var failures: [Fault] = [.fatal, .passing]
        let request = Deferred { Fail<Int, Fault>(error: failures.removeLast()) }
        let patient = request.retry(.max, backoff: .constant(.seconds(2)), scheduler: marbles.scheduler) {
            $0 == .passing
        }
        try marbles.expect(patient, "--#", failure: Fault.fatal)
    }

    @Test func cancellingDuringTheWaitStopsTheTimer() throws {
        let request = try marbles.cold("#", failure: Fault.passing)
        let patient = request.retry(1, backoff: Backoff { .seconds(9 * $0) }, scheduler: marbles.scheduler)
        try marbles.expect(patient, "", subscription: "^-!")
        try request.expectSubscriptions("(^!)")
        #expect(marbles.scheduler.elapsed == .seconds(2))
    }

    @Test func manyImmediateRetriesKeepTheStackFlat() {
        var attempts = 0
        let request = Fail<Int, Fault>(error: .passing).handleEvents(receiveSubscription: { _ in attempts += 1 })
        let recorder = request.retry(10_000, backoff: .constant(.zero), scheduler: ImmediateScheduler.shared).record()
        #expect(attempts == 10_001)
        #expect(recorder.failure == .passing)
    }
}
