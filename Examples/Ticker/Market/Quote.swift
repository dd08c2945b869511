import Foundation

/// Which way a symbol has gone since its first price.
public enum Trend: String, CaseIterable, Sendable {
    case gainers = "Gainers"
    case losers = "Losers"
    case unchanged = "Unchanged"
}

/// What the user has set.
struct Terms: Equatable, Sendable {
    var exchangeRate: Decimal = 1
    var buyThreshold: Decimal?
}

/// One row of the list.
public struct Quote: Identifiable, Equatable, Sendable {
    public let symbol: String

    /// The last price times the exchange rate, exactly.
    let price: Decimal
    public let priceText: String

    /// The change since the first price, in per cent.
    public let change: Double
    public let trend: Trend

    /// The latest prices, oldest first, scaled so that the lowest is 0 and the highest 1. If all are equal, 0.5.
    public let levels: [Double]

    /// Whether ``price`` is above the user's threshold.
    public let signalsBuy: Bool

    public var id: String { symbol }

    /// The ``levels`` as bars, such as `▁▃█▆`.
    public var sparkline: String {
        let bars = Array("▁▂▃▄▅▆▇█")
        return String(levels.map { bars[min(Int($0 * Double(bars.count)), bars.count - 1)] })
    }

    /// Such as `+1.25%`.
    public var changeText: String {
        String(format: trend == .unchanged ? "%.2f%%" : "%+.2f%%", change)
    }

    init(symbol: String, listing: Listing, terms: Terms) {
        let prices = listing.prices
        let (opening, last) = (prices[0], prices[prices.count - 1])
        let (price, gain) = (last * terms.exchangeRate, last - opening)
        self.symbol = symbol
        self.price = price
        priceText = price.priceText
        change = 100 * gain.approximation / opening.approximation
        trend = gain.isZero ? .unchanged : gain > 0 ? .gainers : .losers
        levels = Self.levels(of: prices.suffix(Listing.historyLength).map(\.approximation))
        signalsBuy = terms.buyThreshold.map { price > $0 } ?? false
    }

    private static func levels(of prices: [Double]) -> [Double] {
        guard let low = prices.min(), let high = prices.max(), low < high else { return prices.map { _ in 0.5 } }
        return prices.map { ($0 - low) / (high - low) }
    }
}

extension Decimal {
    /// With all its decimal places, and at least two.
    var priceText: String {
        let parts = description.split(separator: ".")
        let places = parts.dropFirst().joined()
        return "\(parts[0]).\(places)\(String(repeating: "0", count: max(2 - places.count, 0)))"
    }

    /// Good for ordering and drawing, but never for a price.
    fileprivate var approximation: Double { NSDecimalNumber(decimal: self).doubleValue }
}
