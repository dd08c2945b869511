/// How much an exploration tried.
public struct Exploration: Hashable, Sendable, CustomStringConvertible {
    /// How many schedules were run.
    public let schedules: Int

    /// How many of them differed. If it is 1, the test left nothing to choose. Past 10,000 it is an estimate.
    public let distinctSchedules: Int

    /// Such as "1000 schedules, 212 distinct".
    public var description: String {
        let about = distinctSchedules > DistinctCount.mostExact ? "about " : ""
        return "\(schedules) schedule\(schedules == 1 ? "" : "s"), \(about)\(distinctSchedules) distinct"
    }
}

/// Counts distinct hashes in constant memory. Whenever it has too many, it keeps half as large a share of them.
struct DistinctCount {
    static let mostExact: Int = 10_000

    private var sample: Set<UInt64> = []
    private var halvings: Int = 0

    var count: Int { halvings == 0 ? sample.count : max(sample.count << halvings, Self.mostExact + 1) }

    mutating func insert(_ hash: UInt64) {
        if hash.trailingZeroBitCount >= halvings { sample.insert(hash) }
        guard sample.count > Self.mostExact else { return }
        halvings += 1
        sample = sample.filter { $0.trailingZeroBitCount >= halvings }
    }
}
