import Foundation
import Runnel

/// One price of one symbol.
package struct Tick: Equatable, Sendable, CustomStringConvertible {
    package let symbol: String
    package let price: Decimal

    /// The line that it was read from, if it came from a file.
    package let line: Int?

    package init(symbol: String, price: Decimal, line: Int? = nil) {
        self.symbol = symbol
        self.price = price
        self.line = line
    }

    /// Such as "OAK 12.50".
    package var description: String { "\(symbol) \(price.priceText)" }
}

/// A line that gave no price, and why.
package struct BadLine: Equatable, Sendable, CustomStringConvertible {
    /// Counted from 1, blank lines included, as an editor counts.
    package let number: Int?
    package let reason: String

    package var description: String {
        number.map { "Line \($0): \(reason)" } ?? reason
    }
}

package enum FeedEvent: Equatable, Sendable {
    case tick(Tick)
    case badLine(BadLine)
}

/// Why a feed stopped early.
package struct FeedFailure: LocalizedError, Equatable {
    package let reason: String

    package var errorDescription: String? { reason }
}

/// Where a feed sends its events, in batches, and then its finish or failure.
package typealias FeedSubject = PassthroughSubject<[FeedEvent], any Error>

/// A source of prices.
package protocol PriceFeed {
    /// Tells the user where the prices come from.
    var label: String { get }

    /// Sends to `subject`, off the main actor, until the feed ends or the result is cancelled.
    ///
    /// Starting is a step of its own, so that the caller can subscribe first and miss nothing.
    ///
    /// - Parameter scheduler: The background scheduler, for a feed that keeps time.
    func start(sendingTo subject: FeedSubject, on scheduler: AnyScheduler) -> AnyCancellable
}
