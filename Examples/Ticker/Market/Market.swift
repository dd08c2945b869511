import Foundation

/// How far a feed has come.
package enum FeedStatus: Equatable, Sendable {
    case live, finished
    case failed(String)
}

/// All that is remembered of a feed. Every part is bounded, so memory stays flat however long it runs.
struct Market: Sendable {
    static let maximumSymbols: Int = 10_000
    static let historyLength: Int = 16
    static let maximumBadLines: Int = 20

    /// A feed's batches and its ending alike, so that failure becomes state.
    enum Step {
        case events([FeedEvent])
        case end((any Error)?)
    }

    struct Listing: Sendable {
        let opening: Decimal
        private(set) var last: Decimal
        private(set) var history: [Decimal]

        init(opening: Decimal) {
            (self.opening, last, history) = (opening, opening, [opening])
        }

        mutating func record(_ price: Decimal) {
            if history.count == Market.historyLength { history.removeFirst() }
            history.append(price)
            last = price
        }
    }

    private(set) var listings: [String: Listing] = [:]
    private(set) var lastTick: Tick?
    private(set) var tickCount: Int = 0
    private(set) var badLineCount: Int = 0
    private(set) var status: FeedStatus = .live

    /// The first bad lines, which help to mend a file, and the latest, which tells of a live feed.
    private(set) var badLines: [BadLine] = []

    func after(_ step: Step) -> Market {
        var market = self
        switch step {
        case .events(let events):
            for event in events {
                switch event {
                case .tick(let tick): market.record(tick)
                case .badLine(let line): market.record(line)
                }
            }
        case .end(let error?):
            market.status = .failed(error.localizedDescription)
        case .end(nil) where tickCount == 0:
            market.status = .failed("No prices were found. Each line should read symbol,price.")
        case .end(nil):
            market.status = .finished
        }
        return market
    }

    private mutating func record(_ tick: Tick) {
        if listings[tick.symbol]?.record(tick.price) == nil {
            guard listings.count < Self.maximumSymbols else {
                let reason = "\(tick.symbol.quoted) is past the limit of \(Self.maximumSymbols) symbols."
                return record(BadLine(number: tick.line, reason: reason))
            }
            listings[tick.symbol] = Listing(opening: tick.price)
        }
        lastTick = tick
        tickCount += 1
    }

    private mutating func record(_ line: BadLine) {
        if badLines.count == Self.maximumBadLines { badLines.removeLast() }
        badLines.append(line)
        badLineCount += 1
    }
}
