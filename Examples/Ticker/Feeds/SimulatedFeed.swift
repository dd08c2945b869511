import Foundation
import Runnel
import RunnelSeeded

/// A random walk of made-up symbols. The same seed gives the same prices in the same order, at any rate.
public struct SimulatedFeed: PriceFeed, Sendable {
    public static let rates: ClosedRange<Int> = 1...1_000_000
    public static let defaultRate: Int = 20
    public static let defaultSeed: UInt64 = 1

    /// The ticks that are sent at once, so that the list starts with something to show.
    private static let headStart: Int = 250

    let seed: UInt64
    let ticksPerSecond: Int
    let tickCount: Int?

    /// - Parameter tickCount: How many ticks to send before finishing, or `nil` to go on for ever.
    public init(seed: UInt64 = defaultSeed, ticksPerSecond: Int = defaultRate, tickCount: Int? = nil) {
        precondition(Self.rates.contains(ticksPerSecond))
        self.seed = seed
        self.ticksPerSecond = ticksPerSecond
        self.tickCount = tickCount
    }

    public var label: String { "Simulated prices, not real (seed \(seed))" }

    public func start(sendingTo subject: FeedSubject, on scheduler: AnyScheduler) -> AnyCancellable {
        var walk = RandomWalk(seed: seed)
        var sent = 0
        let start = scheduler.now
        let timer = scheduler.schedule(after: start, interval: .milliseconds(20)) {
            // Counting from the start makes up for late timers, a second's worth at a time.
            let seconds = start.distance(to: scheduler.now).duration / .seconds(1)
            let owed = Self.headStart + Int(seconds * Double(ticksPerSecond))
            let due = min(owed, sent + Self.headStart + ticksPerSecond, tickCount ?? .max)
            if due > sent { subject.send((sent..<due).map { _ in .tick(walk.next()) }) }
            sent = due
            if sent == tickCount { subject.send(completion: .finished) }
        }
        return subject.handleEvents(receiveCancel: timer.cancel)
            .sink(receiveCompletion: { _ in timer.cancel() }, receiveValue: { _ in })
    }
}

/// Opens each symbol in turn, then moves a random one at each step.
private struct RandomWalk {
    private static let listings: [(symbol: String, cents: Int)] = [
        ("ALDER", 4_210), ("BIRCH", 9_875), ("CEDAR", 15_340), ("ELDER", 1_265), ("HAZEL", 10_120), ("HOLLY", 6_480),
        ("LARCH", 23_900), ("MAPLE", 9_990), ("OLIVE", 3_055), ("ROWAN", 7_725), ("SUMAC", 845), ("THUJA", 12_600),
    ]

    private var random: SeededGenerator
    private var cents: [Int] = []

    init(seed: UInt64) {
        random = SeededGenerator(seed: seed)
    }

    mutating func next() -> Tick {
        guard cents.count == Self.listings.count else {
            cents.append(Self.listings[cents.count].cents)
            return tick(at: cents.count - 1)
        }
        let index = Int.random(in: cents.indices, using: &random)
        let opening = Self.listings[index].cents
        let reach = opening / 400
        // The pull towards the opening price keeps a long run plausible, and above zero.
        cents[index] += Int.random(in: -reach...reach, using: &random) + (opening - cents[index]) / 100
        return tick(at: index)
    }

    private func tick(at index: Int) -> Tick {
        let price = Decimal(sign: .plus, exponent: -2, significand: Decimal(cents[index]))
        return Tick(symbol: Self.listings[index].symbol, price: price)
    }
}
