import RunnelOperators
import RunnelTesting
import Testing

@Suite struct FlatMapFirstTests {
    let marbles = Marbles()

    @Test func dropsValuesWhileAPublisherRuns() throws {
        let (taps, request) = try (marbles.hot("-a-b----c|"), marbles.cold("--1--2|"))
        try marbles.expect(taps.flatMapFirst { _ in request }, "---1--2---1--2|")
    }

    @Test func aFailureEndsTheStream() throws {
        let (taps, request) = try (marbles.hot("-a---b|"), marbles.cold("-1#", failure: Fault.fatal))
        try marbles.expect(taps.flatMapFirst { _ in request }, "--1#")
    }

    @Test func aPublisherThatWaitsForDemandIsStillRunning() {
        let taps = PassthroughSubject<Int, Fault>()
        let recorder = taps.flatMapFirst { Just($0) }.record(demand: .max(1))
        for tap in 1...3 { taps.send(tap) }
        recorder.request(.unlimited)
        taps.send(4)
        #expect(recorder.values == [1, 2, 4])
    }
}

@Suite struct AmbTests {
    let marbles = Marbles()

    @Test func followsTheFirstToSendAndCancelsTheOther() throws {
        let (server, mirror) = try (marbles.cold("---a-b-c|"), marbles.cold("--1---2|"))
        try marbles.expect(server.amb(mirror), "--1---2|")
        try server.expectSubscriptions("^-!")
    }

    @Test(arguments: ["-|", "-#"]) func aCompletionWinsToo(diagram: String) throws {
        let (quick, slow) = try (
            marbles.cold(diagram, failure: Fault.fatal), marbles.cold("--a|", failure: Fault.fatal)
        )
        try marbles.expect(quick.amb(slow), diagram)
    }

    @Test func theOtherIsNotStartedIfTheRaceIsOver() {
        var isStarted = false
        let other = Just(2).handleEvents(receiveSubscription: { _ in isStarted = true })
        #expect(Just(1).amb(other).record().values == [1])
        #expect(!isStarted)
    }
}

@Suite struct IntervalTests {
    let marbles = Marbles()

    @Test func countsFromItsSubscription() throws {
        let ticks = AnyPublisher.interval(.seconds(3), scheduler: marbles.scheduler)
        try marbles.expect(ticks, "----0--1--2", subscription: "-^---------!")
    }

    @Test func skipsWhatIsNotAskedFor() {
        let recorder = AnyPublisher.interval(1, scheduler: marbles.scheduler).record(demand: .max(1))
        marbles.scheduler.advance(by: .seconds(3))
        recorder.request(.max(5))
        marbles.scheduler.advance(by: .seconds(1))
        #expect(recorder.values == [0, 3])
    }
}
