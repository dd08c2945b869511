#if os(Linux)
/// A run's choices by their ``StoryKey``s. Unlike a ``Schedule``, it stays the same run when one step is moved.
struct Plan {
    /// Of the jobs that are ready, the one that comes first here runs.
    var order: [StoryKey]
    var picks: [StoryKey: Int]
    var preemptions: Set<Schedule.Departure>
    let lag: Span

    /// The plan that `chooser` followed. It must have been made with `tellsStory`.
    init(of chooser: Chooser) {
        order = chooser.story.order
        picks = Dictionary(chooser.story.choices.map { ($0.key, $0.pick) }, uniquingKeysWith: max)
        (preemptions, lag) = (Set(chooser.schedule.preemptions), chooser.schedule.lag)
    }

    func with(order: some Sequence<StoryKey>) -> Plan {
        var plan = self
        plan.order = Array(order)
        return plan
    }

    var chooser: Chooser {
        let strategy = Rearrangement(self)
        let chooser = Chooser(strategy, tellsStory: true)
        strategy.story = chooser.story
        return chooser
    }
}

/// Follows a plan, as far as the queues allow.
private final class Rearrangement: Strategy {
    /// A loop that polls makes steps that no plan has, and must not starve the rest.
    private static let longestDetour: Int = 50

    var story: Story!
    private let plan: Plan
    private let ranks: [StoryKey: Int]
    private var detourLength: Int = 0

    init(_ plan: Plan) {
        self.plan = plan
        ranks = Dictionary(zip(plan.order, 0...), uniquingKeysWith: min)
    }

    var lag: Span { plan.lag }

    func pick(among chains: [ChainID], at step: Int) -> Int {
        let offered = story.offered.map { ranks[$0] }
        // A step that is not in the plan may lead to the one that is next.
        if detourLength < Self.longestDetour, let unplanned = offered.firstIndex(of: nil) {
            detourLength += 1
            return unplanned
        }
        guard let least = offered.compactMap(\.self).min() else { return 0 }
        detourLength = 0
        let hasAlarm = chains.count > offered.count
        return hasAlarm && isStepMissing(before: least) ? offered.count : offered.firstIndex(of: least)!
    }

    /// Whether the plan has a step between the latest one and the one of this rank, which an alarm may bring.
    private func isStepMissing(before rank: Int) -> Bool {
        let latest = story.steps.reversed().lazy.compactMap { [ranks] in ranks[$0.key] }.first ?? -1
        return latest < rank && plan.order[latest + 1..<rank].contains { story.index(of: $0) == nil }
    }

    func pickValue(among count: Int, at position: Int) -> Int { min(plan.picks[story.keyOfNextChoice] ?? 0, count - 1) }

    func preempts(at point: PreemptionPoint) -> Bool { plan.preemptions.contains(point.name) }
}
#endif
