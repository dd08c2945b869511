import Foundation
import RunnelSimulation
import RunnelTesting
import Testing

@testable import ShowcaseTicker

/// A feed that the test writes.
private final class ScriptedFeed: PriceFeed {
    let label = "Scripted"
    private(set) var subject = FeedSubject()
    private(set) var isStopped = false
    private var parser = PriceParser()

    func start(sendingTo subject: FeedSubject, on scheduler: AnyScheduler) -> AnyCancellable {
        self.subject = subject
        return AnyCancellable { self.isStopped = true }
    }

    func send(_ lines: [String]) {
        subject.send(parser.events(from: lines))
    }
}

@MainActor
@Suite(.simulatedStrictly) struct TickerViewModelTests {
    private let time = TestScheduler()
    private let feed = ScriptedFeed()
    private let model: TickerViewModel

    init() {
        model = TickerViewModel(feed: feed, background: AnyScheduler(time), main: AnyScheduler(time))
    }

    private var quotes: [Quote] { model.board.sections.flatMap(\.rows) }

    private func play(_ lines: String...) {
        feed.send(lines)
        time.advance(by: .seconds(1))
    }

    @Test func symbolsAreGroupedByTrendWithTheBiggestMoversFirst() {
        play("A,10", "B,10", "C,10", "D,10", "E,10", "A,11", "B,12", "C,9", "D,5")
        #expect(model.board.sections.map(\.header) == ["Gainers (2)", "Losers (2)", "Unchanged (1)"])
        #expect(quotes.map(\.symbol) == ["B", "A", "D", "C", "E"])
        #expect(quotes.map(\.changeText) == ["+20.00%", "+10.00%", "-50.00%", "-10.00%", "0.00%"])

        play("E,20", "B,10.00")
        #expect(quotes.map(\.symbol) == ["E", "A", "D", "C", "B"])
    }

    @Test func aSparklineDrawsTheLatestPrices() {
        play("A,1", "A,8", "A,4", "B,3")
        #expect(quotes.map(\.sparkline) == ["▁█▄", "▅"])

        feed.send((1...100).map { "A,\($0)" })
        play()
        #expect(quotes[0].sparkline == "▁▁▂▂▃▃▄▄▅▅▆▆▇▇██")
    }

    @Test(arguments: [
        ("0.1", "3", "0.30"), ("19.99", "0,9137", "18.264863"), ("7", "", "7.00"),
        ("999999999.999999999", "999999999.999999999", "999999999999999998.000000000000000001"),
    ])
    func conversionIsExact(price: String, rate: String, shown: String) {
        model.exchangeRate = rate
        play("A,\(price)")
        #expect(quotes.first?.priceText == shown)
    }

    @Test func onlyAConvertedPriceAboveTheThresholdSignalsABuy() {
        model.exchangeRate = "3"
        play("A,0.1", "B,0.11")
        #expect(quotes.map(\.signalsBuy) == [false, false])

        model.buyThreshold = "0.3"
        play()
        #expect(quotes.map(\.signalsBuy) == [false, true])
    }

    @Test func aMistypedRateIsExplainedAndTheLastGoodOneHolds() {
        model.exchangeRate = "2"
        model.exchangeRate = "2x"
        play("A,10")
        #expect(model.exchangeRateProblem == "“2x” is not a number.")
        #expect(quotes.first?.priceText == "20.00")
    }

    @Test func aFloodOfTicksMakesTenBoardsASecondAndLosesNothing() {
        let boards = model.$board.dropFirst().record(on: time)
        for step in 1...1000 {
            feed.send(["A,\(step)", "B,\(2000 - step)"])
            time.advance(by: .milliseconds(1))
        }
        play()
        // Each of the two throttles holds the last ticks back for at most one interval.
        #expect(boards.times == (0...11).map { Duration.milliseconds(100 * $0) })
        #expect(model.board.summary == "2000 ticks")
        #expect(quotes.map(\.priceText) == ["1000.00", "1000.00"])
    }

    @Test func theFinishIsShownWithTheLastPriceAndSettingsStillApply() {
        let ticks = model.lastTicks.map(\.description).record()
        play("A,1")
        feed.send(["A,2"])
        feed.subject.send(completion: .finished)
        play()
        #expect(ticks.values == ["A 1.00", "A 2.00"])
        #expect(ticks.isFinished)

        model.exchangeRate = "2"
        play()
        #expect(quotes.first?.priceText == "4.00")
    }

    @Test func aFailureIsShownAndThePricesStay() {
        struct Outage: LocalizedError {
            let errorDescription: String? = "The line is down."
        }
        feed.send(["A,1"])
        feed.subject.send(completion: .failure(Outage()))
        play()
        let ticks = model.lastTicks.map(\.description).record()
        #expect(ticks.values == ["A 1.00"])
        #expect(ticks.failure?.message == "The line is down.")
        #expect(quotes.count == 1)
    }

    @Test func everyBadLineIsCountedButOnlyTheFirstAndTheLatestAreKept() {
        feed.send(["A,1"] + Array(repeating: "A,?", count: 99))
        play("A,2")
        #expect(model.board.summary == "2 ticks, 99 bad lines")
        #expect(model.board.badLines.map(\.number) == Array(2...20) + [100])
    }

    @Test func aSymbolPastTheLimitIsABadLine() {
        var parser = PriceParser()
        let lines = (0...Market.maximumSymbols).map { "S\($0),1" } + ["S0,2"]
        let market = Market().after(.events(parser.events(from: lines)))
        #expect(market.badLines.map(\.description) == ["Line 10001: “S10000” is past the limit of 10000 symbols."])
        #expect(market.book.listings["S0"]?.prices.last == 2)
    }

    @Test func releasingTheModelStopsTheFeed() throws {
        let feed = ScriptedFeed()
        try withLeakCheck { leaks in
            _ = leaks.track(TickerViewModel(feed: feed, background: AnyScheduler(time), main: AnyScheduler(time)))
        }
        #expect(feed.isStopped)
    }
}
