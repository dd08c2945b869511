import Runnel
import ShowcaseSupport

/// A section of the list. Its header is a title such as "Gainers (3)".
public typealias QuoteSection = ListSection<Trend, String, Quote>

/// Everything on the screen at one moment, so that no part can lag behind another.
public struct TickerBoard: Equatable, Sendable {
    /// Gainers, losers and unchanged, with the biggest movers first. Empty sections are left out.
    public let sections: [QuoteSection]
    public let status: FeedStatus

    /// The latest by date, unconverted.
    let lastTick: Tick?
    public let badLineCount: Int

    /// The first few bad lines, then the latest.
    public let badLines: [BadLine]

    /// Why the prices may not be what the file meant.
    public let caveat: String?

    /// Such as "1200 ticks, 1 bad line".
    public let summary: String

    init(market: Market, terms: Terms) {
        let quotes = market.book.listings
            .map { Quote(symbol: $0.key, listing: $0.value, terms: terms) }
            .sorted { (abs($1.change), $0.symbol) < (abs($0.change), $1.symbol) }
        let quotesByTrend = Dictionary(grouping: quotes, by: \.trend)
        sections = Trend.allCases.compactMap { trend in
            quotesByTrend[trend].map { QuoteSection(id: trend, header: "\(trend.rawValue) (\($0.count))", rows: $0) }
        }
        status = market.status
        lastTick = market.book.lastTick
        badLineCount = market.badLineCount
        badLines = market.badLines
        caveat = market.caveat
        summary =
            market.tickCount.counting("tick") + (market.book.disorder == (0, 0) ? "" : " put in date order")
            + (badLineCount == 0 ? "" : ", \(badLineCount.counting("bad line"))")
    }
}
