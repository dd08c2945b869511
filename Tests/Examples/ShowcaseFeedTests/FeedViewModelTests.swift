import RunnelSimulation
import RunnelTesting
import ShowcaseFeed
import Testing

@MainActor
@Suite(.simulatedStrictly) struct FeedViewModelTests {
    let time = TestScheduler()

    @Test(arguments: [
        (FeedSource.loading, "Loading…"),
        (.error, "The feed could not be loaded: this source always fails."),
        (.empty, "This feed has no items."),
        (.single, "5 items, all loaded"),
        (.paged, "10 items, more to load"),
    ])
    func theFirstAnswerTakesHalfASecond(source: FeedSource, status: String) {
        let model = makeModel(source)
        time.advance(by: .milliseconds(499))
        #expect(model.status == "Loading…")
        time.advance(by: .milliseconds(1))
        #expect(model.status == status)
        time.advance(by: .seconds(3_600))
        #expect(model.status == status)
    }

    @Test func eighteenPagesHoldTheStoryHoweverOftenTheEndIsReached() {
        let model = makeModel(.paged)
        var counts: [Int] = []
        for _ in 1...19 {
            for _ in 1...5 { model.pager.loadMore() }
            time.advance(by: .milliseconds(500))
            counts.append(model.pager.items.count)
        }
        let expected: [Int] = Array(stride(from: 10, through: 170, by: 10)) + [175, 175]
        #expect(counts == expected)
        #expect(model.pager.items.map(\.id) == Array(1...175))
        #expect(model.pager.phase == .loaded)
    }

    @Test func theStreamBringsAnItemEveryFifthOfASecond() {
        let model = makeModel(.stream)
        time.advance(by: .milliseconds(199))
        #expect(model.pager.items.isEmpty)
        time.advance(by: .milliseconds(1))
        #expect(model.status == "1 item, loading…")

        time.advance(to: .milliseconds(34_999))
        #expect(model.status == "174 items, loading…")
        time.advance(to: .seconds(35))
        #expect(model.status == "175 items, all loaded")
    }

    @Test func retryAsksAgain() {
        let model = makeModel(.error)
        time.advance(by: .milliseconds(500))
        model.pager.retry()
        #expect(model.pager.phase == .loading)
        time.advance(by: .milliseconds(500))
        #expect(model.pager.phase.failure != nil)
    }

    @Test func anotherSourceStartsAfreshAndTheSameOneDoesNot() {
        let model = makeModel(.stream)
        time.advance(by: .seconds(1))
        model.source = .stream
        #expect(model.pager.items.count == 5)

        model.source = .single
        #expect(model.pager.items.isEmpty)
        time.advance(by: .seconds(60))
        #expect(model.pager.items.map(\.text) == ["Only", "five", "words", "live", "here"])
    }

    @Test func itAnnouncesThePagersChanges() {
        let model = makeModel(.single)
        let changes = model.objectWillChange.record()
        time.advance(by: .milliseconds(500))
        #expect(!changes.values.isEmpty)
    }

    @Test func itIsFreedInTheMiddleOfAStream() throws {
        try withLeakCheck { leaks in
            let model = leaks.track(makeModel(.stream))
            time.advance(by: .seconds(1))
            #expect(leaks.track(model.pager).items.count == 5)
        }
    }

    private func makeModel(_ source: FeedSource) -> FeedViewModel {
        FeedViewModel(source: source, scheduler: AnyScheduler(time))
    }
}
