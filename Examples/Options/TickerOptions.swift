import Foundation
import ShowcaseTicker

package struct TickerOptions: AppOptions {
    package static let command: String = "ticker"
    package static let help: String = """
        [--source FILE|-] [--buy-above PRICE] [--exchange-rate RATE]
        Live prices, grouped by trend. Without --source they are simulated.
        --source  reads a table of prices from a file, or from standard input
        --symbol  what a table without symbols is of (default: the file's name)
        --dates   dmy, mdy or ymd: how to read a date such as 01/02/2024
        --seed    picks the simulation's prices (default: \(SimulatedFeed.defaultSeed))
        --speed   the simulation's ticks a second (when interactive: \(SimulatedFeed.defaultRate))
        --ticks   ends the simulation after so many (when printing: \(printedTicks))
        """

    private static let printedTicks: Int = 1000

    private var source: String?
    private var symbol: String?
    private var dateOrder: DateOrder?
    private var seed: UInt64?
    private var speed: Int?
    private var ticks: Int?
    private var buyThreshold: String = "100"
    private var exchangeRate: String = "1"

    package init() {}

    package init(_ arguments: inout Arguments) throws(UsageError) {
        buyThreshold = try arguments.amount("--buy-above") ?? buyThreshold
        exchangeRate = try arguments.amount("--exchange-rate") ?? exchangeRate
        source = try arguments.text("--source")
        if source == "-", arguments.isInteractive, isatty(STDIN_FILENO) != 0 {
            throw UsageError("--source - needs a pipe or a file on standard input, not the keyboard.")
        }
        symbol = try arguments.value("--symbol", expected: "1 to 32 characters") { try? Tick.symbol($0) }
        dateOrder = try arguments.choice("--dates")
        guard source != nil || (symbol == nil && dateOrder == nil) else {
            throw UsageError("--symbol and --dates tell how to read a file, so they need --source.")
        }

        seed = try arguments.value("--seed", expected: "a whole number, 0 or more") { UInt64($0) }
        speed = try arguments.integer("--speed", in: SimulatedFeed.rates)
        ticks = try arguments.integer("--ticks", in: 1...1_000_000_000)
        guard source == nil || (seed == nil && speed == nil && ticks == nil) else {
            throw UsageError("--seed, --speed and --ticks set up the simulation, so they do not go with --source.")
        }
    }

    /// - Parameter isPrinting: Whether the screen is printed once, so that the simulation should hurry to an end.
    @MainActor
    package func makeViewModel(isPrinting: Bool = false) -> TickerViewModel {
        let simulation = SimulatedFeed(
            seed: seed ?? SimulatedFeed.defaultSeed,
            ticksPerSecond: speed ?? (isPrinting ? 100_000 : SimulatedFeed.defaultRate),
            tickCount: ticks ?? (isPrinting ? Self.printedTicks : nil)
        )
        let feed: any PriceFeed = source.map { FileFeed(path: $0, symbol: symbol, dateOrder: dateOrder) } ?? simulation
        return TickerViewModel(feed: feed, buyThreshold: buyThreshold, exchangeRate: exchangeRate)
    }
}

extension Arguments {
    fileprivate mutating func amount(_ name: String) throws(UsageError) -> String? {
        guard let text = try text(name) else { return nil }
        if let problem = TypedAmount(text).problem { throw UsageError("\(name): \(problem)") }
        return text
    }
}
