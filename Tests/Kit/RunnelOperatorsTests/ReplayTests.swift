import RunnelOperators
import RunnelTesting
import Testing

@Suite struct ReplaySubjectTests {
    @Test(arguments: [(0, [4]), (2, [2, 3, 4]), (Int.max, [1, 2, 3, 4])])
    func replaysItsMostRecentValues(bufferSize: Int, expected: [Int]) {
        let subject = ReplaySubject<Int, Never>(bufferSize: bufferSize)
        for number in 1...3 { subject.send(number) }
        let recorder = subject.record()
        subject.send(4)
        #expect(recorder.values == expected)
    }

    @Test func replaysBeforeTheCompletionAndIgnoresWhatFollowsIt() {
        let subject = ReplaySubject<Int, Fault>(bufferSize: 2)
        subject.send(1)
        subject.send(completion: .failure(.fatal))
        subject.send(2)
        subject.send(completion: .finished)
        let recorder = subject.record()
        #expect(recorder.values == [1])
        #expect(recorder.failure == .fatal)
    }

    @Test func aSlowSubscriberLosesNothing() {
        let subject = ReplaySubject<Int, Never>(bufferSize: 1)
        let recorder = subject.record(demand: .max(1))
        for number in 1...4 { subject.send(number) }
        #expect(recorder.values == [1])
        recorder.request(.unlimited)
        #expect(recorder.values == [1, 2, 3, 4])
    }

    @Test(.timeLimit(.minutes(10))) func aSubscriberMaySendDuringTheReplay() {
        let subject = ReplaySubject<Int, Never>(bufferSize: 2)
        subject.send(1)
        subject.send(2)
        let recorder = subject.handleEvents(receiveOutput: { if $0 == 1 { subject.send(3) } }).record()
        #expect(recorder.values == [1, 2, 3])
    }
}

@Suite struct ShareReplayTests {
    @Test func aLateSubscriberToASynchronousSourceGetsTheValueToo() {
        var subscriptions = 0
        let source = Just(1).handleEvents(receiveSubscription: { _ in subscriptions += 1 })

        let plain = source.share()
        #expect([plain.record().values, plain.record().values] == [[1], []])

        subscriptions = 0
        let replaying = source.share(replay: 1)
        let recorders = [replaying.record(), replaying.record()]
        #expect(recorders.map(\.values) == [[1], [1]])
        #expect(recorders.map(\.isFinished) == [true, true])
        #expect(subscriptions == 1)
    }

    @Test func theUpstreamRunsOnlyWhileSomeoneListens() throws {
        let marbles = Marbles()
        let source = try marbles.cold("-a-b-c|")
        let shared = source.share(replay: 1)
        try marbles.expect(shared, "-a-b", subscription: "^---!")
        try marbles.expect(shared, "ba-b-c|")
        try marbles.expect(shared, "(c|)")
        try source.expectSubscriptions("^---!", "----^-----!")
    }

    @Test func aCompletedUpstreamIsNotStartedAgainAfterALateCancel() {
        var subscriptions = 0
        let shared = Just(1).handleEvents(receiveSubscription: { _ in subscriptions += 1 }).share(replay: 1)
        shared.record(demand: .none).cancel()
        #expect(shared.record().values == [1])
        #expect(subscriptions == 1)
    }
}
