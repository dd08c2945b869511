import Foundation
import Runnel
import ShowcaseSupport

/// One price of one symbol.
public struct Tick: Equatable, Sendable, CustomStringConvertible {
    static let maximumSymbolLength: Int = 32

    let symbol: String
    let price: Decimal

    /// The line that it was read from, if it came from a file.
    var line: Int?

    /// When it held. There are no readings if the feed does not say.
    var times: Readings = [:]

    /// Such as "OAK 12.50".
    public var description: String { "\(symbol) \(price.priceText)" }

    /// `text` as a symbol, which is in upper case.
    public static func symbol(_ text: String) throws(FeedFailure) -> String {
        guard !text.isEmpty else { throw FeedFailure("The symbol is missing.") }
        guard text.unicodeScalars.count <= maximumSymbolLength else {
            throw FeedFailure("The symbol \(text.quoted) is longer than \(maximumSymbolLength) characters.")
        }
        guard text.utf8.allSatisfy({ $0 >= UInt8(ascii: " ") }) else {
            throw FeedFailure("The symbol has a control character in it.")
        }
        return text.uppercased()
    }
}

/// A line that gave no price, and why.
public struct BadLine: Equatable, Sendable, CustomStringConvertible {
    /// Counted from 1, blank lines included, as an editor counts.
    let number: Int?
    let reason: String

    public var description: String { number.map { "Line \($0): \(reason)" } ?? reason }
}

public enum FeedEvent: Equatable, Sendable {
    case tick(Tick)
    case badLine(BadLine)
    /// Something that the user should know of how a line was read.
    case caveat(String)
    /// A header has come, so all that went before was its title. A live feed could not wait to find that out.
    case endOfTitle
}

/// Why a feed stopped early, or a line gave no price.
public typealias FeedFailure = Problem

/// Where a feed sends its events, in batches, and then its finish or failure.
public typealias FeedSubject = PassthroughSubject<[FeedEvent], any Error>

/// A source of prices.
public protocol PriceFeed {
    /// Tells the user where the prices come from.
    var label: String { get }

    /// Sends to `subject`, off the main actor, until the feed ends or the result is cancelled.
    ///
    /// Starting is a step of its own, so that the caller can subscribe first and miss nothing.
    ///
    /// - Parameter scheduler: The background scheduler, for a feed that keeps time.
    func start(sendingTo subject: FeedSubject, on scheduler: AnyScheduler) -> AnyCancellable
}
