#if os(Linux)
import CRunnelSeam
import RunnelSeeded

/// Names what has a priority: a task, or a chain of jobs in which each asked for the next.
typealias ChainID = Int

/// Makes and records the choices of one explored or replayed simulation.
///
/// The chooser is offered only what could really run next: the jobs that their queues have let through, and an alarm
/// that is due, or near enough for the schedule's lag. It is part of the model, so whoever has the permit owns it.
final class Chooser: @unchecked Sendable {
    /// A step costs time for each candidate, so only this many of the oldest ready jobs are candidates.
    static let mostCandidates: Int = 256
    private static let chainOfAlarms: ChainID = 0

    @exclusivity(unchecked) private(set) var schedule: Schedule = Schedule()
    @exclusivity(unchecked) private(set) var stepCount: Int = 0
    /// How many steps had more than one candidate.
    @exclusivity(unchecked) private(set) var choiceCount: Int = 0
    /// How many points there were to preempt at, each weighted by how likely the search is to pick it.
    private(set) var pointCount: Double = 0
    /// How much longer work may be held up for.
    @exclusivity(unchecked) private(set) var lagLeft: Span
    /// A hash of all that has happened. It is the same in any process.
    @exclusivity(unchecked) private(set) var fingerprint: UInt64 = 0
    /// The story stays empty unless `tellsStory` is set.
    private(set) lazy var story: Story = Story()

    private let tellsStory: Bool
    @exclusivity(unchecked) private var strategy: any Strategy
    /// Until this step the strategy is offered no alarm that is not due, or it would spend the lag on the first few.
    private let firstSlowStep: Int
    private var valueCount: Int = 0
    private var pointsInFunctions: [Int: Int] = [:]
    /// The job that has just been preempted, which it would be pointless to choose.
    @exclusivity(unchecked) private var preempted: Job?
    @exclusivity(unchecked) private var candidates: [ChainID] = []
    @exclusivity(unchecked) private var latestChain: ChainID = chainOfAlarms
    @exclusivity(unchecked) private var chainsOfTasks: [UInt32: ChainID] = [:]
    /// The chain of the job that is running, and whether a job that it asked for has already joined that chain. Any
    /// later one starts a new chain.
    @exclusivity(unchecked) private var running: (chain: ChainID, isContinued: Bool)?

    init(_ strategy: any Strategy, tellsStory: Bool = false, firstSlowStep: Int = 0) {
        self.strategy = strategy
        self.tellsStory = tellsStory
        self.firstSlowStep = firstSlowStep
        lagLeft = strategy.lag
        schedule.lag = lagLeft
    }

    /// Whether any other schedule could have differed from this one.
    var hadChoice: Bool { choiceCount > 0 || valueCount > 0 || pointCount > 0 }

    /// Gives a job its chain, while the code that asked for it is still on the stack.
    func meet(_ job: Job) {
        guard job.chain == nil else { return }
        if tellsStory { story.meet(job) }
        if let task = job.task {
            job.chain = chainsOfTasks[seam_task_number(task)]
            guard job.chain == nil else { return }
            job.chain = newChain()
            chainsOfTasks[seam_task_number(task)] = job.chain
        } else if let thread = job.thread {
            thread.chain = thread.chain ?? newChain()
            job.chain = thread.chain
        } else if let (chain, isContinued) = running, !isContinued || job.origin.isTaskSleep {
            (job.chain, running) = (chain, (chain, true))
        } else {
            job.chain = newChain()
        }
    }

    /// Returns the index of the ready job that runs next, or `nil` if the alarm that is `distance` away rings first.
    func pick(from ready: JobList, alarmIn distance: Span?, at time: Span) -> Int? {
        running = nil
        candidates.removeAll(keepingCapacity: true)
        let skipsLast = preempted.take() === ready[ready.count - 1] && (ready.count > 1 || distance != nil)
        for index in 0..<min(ready.count - (skipsLast ? 1 : 0), Self.mostCandidates) {
            let job = ready[index]
            if job.chain == nil { meet(job) }
            candidates.append(job.chain!)
        }
        let jobCount = candidates.count
        if tellsStory { story.offer((0..<jobCount).map { ready[$0] }) }
        if distance != nil { candidates.append(Self.chainOfAlarms) }

        let offered = distance ?? 0 > 0 && stepCount < firstSlowStep ? candidates.dropLast() : candidates
        let pick = offered.count > 1 ? strategy.pick(among: offered, at: stepCount) : 0
        if pick == jobCount { lagLeft -= distance ?? 0 }
        if pick > 0 { schedule.order.append(Schedule.Departure(position: stepCount, pick: pick)) }
        if candidates.count > 1 { choiceCount += 1 }
        stepCount += 1
        record(candidates[pick] << 20 | candidates.count << 10 | pick)
        record(Int(truncatingIfNeeded: time))

        let job = pick < jobCount ? ready[pick] : nil
        running = job.map { _ in (candidates[pick], false) }
        if tellsStory { story.addStep(job, at: time, isDeparture: pick > 0, fingerprint: fingerprint) }
        return job == nil ? nil : pick
    }

    /// Returns which of `count` values the test gets. `words` describes the chosen one, for the story.
    func pickValue(among count: Int, at time: Span, words: (Int) -> String) -> Int {
        let pick = strategy.pickValue(among: count, at: valueCount)
        if pick > 0 { schedule.values.append(Schedule.Departure(position: valueCount, pick: pick)) }
        valueCount += 1
        record(count << 32 | pick)
        if tellsStory { story.addChoice(words(pick), picking: pick, among: count, at: time, fingerprint: fingerprint) }
        return pick
    }

    /// Returns whether `thread`, whose stack is still as it was at the point, lets other work in.
    func preempts(at reached: seam_point, on thread: SimulatedThread, time: Span) -> Bool {
        thread.chain = thread.chain ?? newChain()
        var point = PreemptionPoint(reached, in: thread.chain!)
        point.name.pick += pointsInFunctions[point.name.position] ?? 0
        pointsInFunctions[point.name.position] = point.name.pick
        pointCount += 1 / Double(point.rarity)
        if tellsStory { story.reach(point) }
        guard strategy.preempts(at: point) else { return false }

        schedule.preemptions.append(point.name)
        record(Int(point.kind.rawValue))
        if tellsStory { story.addPreemption(at: point, time: time, fingerprint: fingerprint) }
        return true
    }

    /// `job` will resume the thread that has just been preempted.
    func didPreempt(_ job: Job) {
        meet(job)
        preempted = job
    }

    /// The running job has begun to wait, so jobs that the model submits next do not join its chain.
    func jobDidStop() {
        running = nil
        if tellsStory { story.jobDidStop() }
    }

    func willBlock(_ thread: SimulatedThread) {
        if tellsStory { story.willBlock(thread) }
    }

    func markFailure() {
        if tellsStory { story.markFailure() }
    }

    private func newChain() -> ChainID {
        latestChain += 1
        return latestChain
    }

    private func record(_ fact: Int) {
        var mixer = SeededGenerator(seed: fingerprint ^ UInt64(truncatingIfNeeded: fact))
        fingerprint = mixer.next()
    }
}

extension Job.Origin {
    var isTaskSleep: Bool {
        if case .taskSleep = self { true } else { false }
    }
}
#endif
