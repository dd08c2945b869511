import RunnelOperators
import RunnelTesting
import Testing

@Suite struct ShareScopeTests {
    let marbles = Marbles()

    @Test func whileSubscribedStartsAfreshOnceEveryoneHasLeft() throws {
        let prices = try marbles.cold("-a-b-c-d-e")
        let shared = prices.share(replay: 1, scope: .whileSubscribed)
        let first = shared.record()
        marbles.scheduler.advance(by: .seconds(3))
        let second = shared.record()
        first.cancel()
        marbles.scheduler.advance(by: .seconds(2))
        second.cancel()
        let third = shared.record()
        marbles.scheduler.advance(by: .seconds(1))
        #expect([first.values, second.values, third.values] == [["a", "b"], ["b", "c"], ["a"]])
    }

    @Test func stayingConnectedRunsOnWithNobodyListening() throws {
        let shared = try marbles.cold("-a-b-c-d-e|").share(replay: 1, scope: .stayingConnected)
        try marbles.expect(shared.prefix(2), "-a-(b|)")
        #expect(shared.record().values == ["e"])
        #expect(shared.record().isFinished)
    }

    @Test func freeingAConnectedShareCancelsItsUpstream() {
        var isCancelled = false
        let source = Empty<Int, Never>(completeImmediately: false).handleEvents(receiveCancel: { isCancelled = true })
        var shared: AnyPublisher<Int, Never>? = source.share(replay: 1, scope: .stayingConnected)
        shared?.sink { _ in }.cancel()
        #expect(!isCancelled)
        shared = nil
        #expect(isCancelled)
    }

    @Test(arguments: [Publishers.ShareScope.whileSubscribed, .stayingConnected])
    func aFailureIsNotReplayed(scope: Publishers.ShareScope) throws {
        let request = try marbles.cold("-a#", failure: Fault.passing)
        try marbles.expect(request.share(replay: 1, scope: scope).retry(1), "-a-a#")
    }

    @Test func leavingStopsAnEndlessSynchronousUpstream() {
        #expect((1...).publisher.share(replay: 1, scope: .whileSubscribed).prefix(2).record().values == [1, 2])
    }
}
