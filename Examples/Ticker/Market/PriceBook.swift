import Foundation

/// Every symbol's prices in date order, under one reading of the feed's dates.
///
/// Each tick is put in its place as it comes, so a pipe reads as a file does, and neither is held in memory.
struct PriceBook: Sendable {
    /// How dates such as 01/02/2024 are read. It is `nil` until one comes.
    var order: DateOrder?

    private(set) var listings: [String: Listing] = [:]
    private(set) var lastTick: Tick?

    /// How many ticks fell among their symbol's others, and how many before them all.
    private(set) var disorder: (among: Int, before: Int) = (0, 0)

    private var latestTime: TimeInterval = -.infinity

    mutating func record(_ tick: Tick) {
        let time = tick.times.isEmpty ? nil : tick.times[order] ?? tick.times[nil]
        switch listings[tick.symbol, default: Listing()].record(tick.price, at: time) {
        case .among: disorder.among += 1
        case .before: disorder.before += 1
        case .after where time ?? latestTime >= latestTime: (lastTick, latestTime) = (tick, time ?? latestTime)
        case .after: break
        }
    }
}

/// One symbol's first price and its latest few.
struct Listing: Sendable {
    enum Place {
        case before, among, after
    }

    static let historyLength: Int = 16

    /// Oldest first.
    var prices: [Decimal] { points.map(\.price) }

    private var points: [(price: Decimal, time: TimeInterval)] = []

    /// In a file that runs newest first, so do the rows that share a date.
    private var isNewestFirst: Bool = false

    /// A price with no time is the latest.
    fileprivate mutating func record(_ price: Decimal, at time: TimeInterval?) -> Place {
        let latest = points.last?.time ?? -.infinity
        var index = points.count
        if let time {
            if time < latest, points[0].time == latest { (points, isNewestFirst) = (points.reversed(), true) }
            index = (points.lastIndex { isNewestFirst ? $0.time < time : $0.time <= time } ?? -1) + 1
        }
        let place: Place = index == points.count ? .after : index == 0 ? .before : .among
        points.insert((price, time ?? latest), at: index)
        if points.count > Self.historyLength + 1 { points.remove(at: 1) }
        return place
    }
}
