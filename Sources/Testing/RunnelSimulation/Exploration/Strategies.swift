#if os(Linux)
import RunnelSeeded

/// A way to make a run's choices. Each answer is an index, and 0 is the usual one.
protocol Strategy {
    /// How long work may be held up in all, while timers fall due.
    var lag: Span { get }

    /// Which candidate runs at this step. Each is given as its chain, oldest first, and there are at least two.
    mutating func pick(among chains: [ChainID], at step: Int) -> Int

    /// Which of `count` values the test gets, the `position`th time that it asks.
    mutating func pickValue(among count: Int, at position: Int) -> Int

    /// Whether other work gets in at this point.
    mutating func preempts(at point: PreemptionPoint) -> Bool
}

/// Picks the few points at which a random schedule preempts. Most races need only one or two, and each costs a thread.
struct PreemptionOdds {
    /// How many preemptions a schedule may aim for.
    private static let counts: [Int] = [0, 0, 1, 1, 2, 4]
    /// A test with fewer points gets fewer preemptions, since it soon tries them all.
    private static let fewestPoints: Int = 16

    /// One over the chance at a place's first visit. It is `nil` for a schedule with no preemptions.
    private let odds: Int?

    init(expectedPoints: Double, random: inout SeededGenerator) {
        let count = Self.counts[random.index(below: Self.counts.count)]
        odds = count == 0 ? nil : max(Int(expectedPoints), Self.fewestPoints) / count
    }

    func picks(_ point: PreemptionPoint, random: inout SeededGenerator) -> Bool {
        odds.map { random.index(below: $0 * point.rarity) == 0 } ?? false
    }
}

/// Follows a schedule, as far as it fits.
struct Replay: Strategy {
    let lag: Span
    private let order: [Int: Int]
    private let values: [Int: Int]
    private let preemptions: Set<Schedule.Departure>

    init(_ schedule: Schedule) {
        lag = schedule.lag
        preemptions = Set(schedule.preemptions)
        order = Dictionary(schedule.order.map { ($0.position, $0.pick) }, uniquingKeysWith: max)
        values = Dictionary(schedule.values.map { ($0.position, $0.pick) }, uniquingKeysWith: max)
    }

    func pick(among chains: [ChainID], at step: Int) -> Int { min(order[step] ?? 0, chains.count - 1) }

    func pickValue(among count: Int, at position: Int) -> Int { min(values[position] ?? 0, count - 1) }

    func preempts(at point: PreemptionPoint) -> Bool { preemptions.contains(point.name) }
}

/// Gives every candidate the same chance.
struct Uniform: Strategy {
    var random: SeededGenerator
    let odds: PreemptionOdds
    let lag: Span

    mutating func pick(among chains: [ChainID], at step: Int) -> Int { random.index(below: chains.count) }

    mutating func pickValue(among count: Int, at position: Int) -> Int { random.index(below: count) }

    mutating func preempts(at point: PreemptionPoint) -> Bool { odds.picks(point, random: &random) }
}

/// Runs the chain with the highest of random priorities, and at a few random steps or points sends it to the back.
///
/// So one chain can get far ahead of another, which uniform choice almost never allows. This is PCT, from Burckhardt,
/// Kothari, Musuvathi and Nagarakatte, "A Randomized Scheduler with Probabilistic Guarantees of Finding Bugs", 2010.
struct Priorities: Strategy {
    /// A chain that polls for another's work would starve it for ever, which no real scheduler does.
    private static let longestWait: Int = 100

    let lag: Span
    private let odds: PreemptionOdds
    private var random: SeededGenerator
    private var priorities: [Int] = []
    private var demotions: [Int] = []
    private var choiceCount: Int = 0
    private var waitOfOldest: Int = 0

    init(random: SeededGenerator, expectedChoices: Int, odds: PreemptionOdds, lag: Span) {
        self.lag = lag
        self.odds = odds
        self.random = random
        demotions = (0..<self.random.index(below: 4)).map { _ in self.random.index(below: max(expectedChoices, 1)) }
    }

    mutating func pick(among chains: [ChainID], at step: Int) -> Int {
        choiceCount += 1
        var best = highest(of: chains)
        if demotions.contains(choiceCount - 1) || waitOfOldest >= Self.longestWait {
            priorities[chains[best]] = -choiceCount
            best = waitOfOldest >= Self.longestWait ? 0 : highest(of: chains)
        }
        waitOfOldest = best == 0 ? 0 : waitOfOldest + 1
        return best
    }

    /// Favours the first values, which for a latency are the ends of its range and then the round ones, so that things
    /// often fall due together.
    mutating func pickValue(among count: Int, at position: Int) -> Int {
        random.index(below: min(count, random.index(below: 2) == 0 ? 2 : 11))
    }

    mutating func preempts(at point: PreemptionPoint) -> Bool {
        guard odds.picks(point, random: &random) else { return false }
        choiceCount += 1
        givePriorities(upTo: point.chain)
        priorities[point.chain] = -choiceCount
        return true
    }

    private mutating func givePriorities(upTo chain: ChainID) {
        while priorities.count <= chain { priorities.append(random.index(below: 1 << 30)) }
    }

    private mutating func highest(of chains: [ChainID]) -> Int {
        var best = 0
        for index in chains.indices {
            givePriorities(upTo: chains[index])
            if priorities[chains[index]] > priorities[chains[best]] { best = index }
        }
        return best
    }
}

extension SeededGenerator {
    /// `Int.random` may change its method with the toolchain, and a seed's schedules should not.
    mutating func index(below count: Int) -> Int {
        Int(next().multipliedFullWidth(by: UInt64(count)).high)
    }
}
#endif
