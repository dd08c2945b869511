#if os(Linux)
import RunnelTesting

/// Two steps whose order decides a test.
struct Race {
    /// A step, and the run that has it. That may be a passing run, since the failing one may end before the overtaken
    /// step.
    struct Side {
        let story: Story
        let index: Int

        var step: Step { story.steps[index] }
    }

    let early: Side
    let overtaken: Side
}

/// Finds the two steps that raced, by running a failing schedule again with steps moved.
///
/// A departure is often not itself the race: it may only put two tasks out of step, for their last hops to cross. So the
/// finder takes a run that passes, and halves the difference between the two until one swap is left.
///
/// It finds no pair if only a chosen outcome causes the failure, or if the run is too long for its ``Story``. Where a
/// latency is the cause, the pair is the first two steps to change places as that latency grows.
@MainActor
struct RaceFinder {
    private struct Run {
        let story: Story
        let fails: Bool
    }

    /// Each departure that is tried costs some twenty runs.
    private static let mostTries: Int = 4

    let failing: Chooser
    /// Runs the test, and returns whether it failed in the same way.
    let rerun: (Chooser) async throws -> Bool

    func find() async throws -> Race? {
        let (schedule, plan) = (failing.schedule, Plan(of: failing))
        guard failing.story.hasRoom else { return nil }
        let preemptions = failing.story.preemptions.sorted { $0.value > $1.value }
        for (preemption, index) in preemptions.prefix(Self.mostTries) {
            if let race = try await findOvertaker(at: preemption, step: index, in: plan) { return race }
        }
        for departure in schedule.order.reversed().prefix(Self.mostTries) {
            var simpler = schedule
            simpler.order.removeAll { $0 == departure }
            if let race = try await findSwap(in: plan, against: Chooser(Replay(simpler), tellsStory: true)) {
                return race
            }
        }
        let durations = failing.story.choices.filter { $0.pick > 0 && $0.count == Simulation.percentages.count }
        for choice in durations.reversed().prefix(Self.mostTries) {
            if let race = try await findCrossing(by: choice, in: plan) { return race }
        }
        return nil
    }

    // MARK: By what departed

    /// Finds the step that must get in at `preemption`, by letting the overtaken thread go on sooner and sooner.
    private func findOvertaker(at preemption: Schedule.Departure, step: Int, in plan: Plan) async throws -> Race? {
        let steps = failing.story.steps
        var unbroken = plan
        unbroken.preemptions.remove(preemption)
        let before = steps[..<step].filter(\.isJob).map(\.key)
        guard let rest = steps[step...].first(where: { $0.isJob && $0.worker === steps[step].worker })?.key else {
            // The overtaken thread never went on, so the step that failed is the one that got in.
            let last = (failing.story.stepsBeforeFailure ?? steps.count) - 1
            return steps[...last].lastIndex(where: \.isJob).map { Race(early: side($0), overtaken: side(step)) }
        }
        let between = plan.order.dropFirst(before.count).prefix { $0 != rest }
        let found = try await boundary(in: 0...between.count) { count in
            try await run(
                count == 0 ? unbroken : plan.with(order: before + between.prefix(count) + [rest] + plan.order))
        }
        guard let found else { return try await findSwap(in: unbroken, against: unbroken.with(order: before).chooser) }
        return failing.story.index(of: between[before.count + found.failing - 1]).map {
            Race(early: side($0), overtaken: side(step))
        }
    }

    /// Shortens a duration until the test just passes, and sees which steps have changed places.
    private func findCrossing(by choice: Story.Choice, in plan: Plan) async throws -> Race? {
        func shortened(to percent: Int) -> Plan {
            var shorter = plan
            shorter.picks[choice.key] = Simulation.percentages.firstIndex(of: percent)
            return shorter
        }
        let found = try await boundary(in: 0...Simulation.percentages[choice.pick]) { try await run(shortened(to: $0)) }
        // Where two steps fall due together, either may go first, and a swap can be tried.
        guard let found else {
            return try await findSwap(in: shortened(to: 0), against: shortened(to: 0).with(order: []).chooser)
        }
        let (late, timely) = (found.failed.story, found.passed.story)
        if let race = try await findSwap(in: shortened(to: found.failing).with(order: late.order), against: timely) {
            return race
        }
        SourcePlace.lookUp((late.steps + timely.steps).map(\.place))
        let crossing = zip(late.stepsInUsersCode, timely.stepsInUsersCode).first {
            !late.steps[$0].isSame(as: timely.steps[$1])
        }
        return crossing.map { Race(early: side($0, of: late), overtaken: side($1, of: timely)) }
    }

    // MARK: Between two orders

    private func findSwap(in plan: Plan, against other: Chooser) async throws -> Race? {
        try await rerun(other) ? nil : try await findSwap(in: plan, against: other.story)
    }

    private func findSwap(in plan: Plan, against passing: Story) async throws -> Race? {
        // First, follow the failing order for some steps and the passing order after them. The step at which that
        // begins to fail is the one that came too early.
        let saving = passing.order
        let turn = try await boundary(in: 0...plan.order.count) {
            try await run(plan.with(order: plan.order.prefix($0) + saving))
        }
        guard let turn else { return nil }
        let (before, early) = (plan.order.prefix(turn.failing - 1), plan.order[turn.failing - 1])

        // Then move that early step ahead of the others one by one. The step that it must not get ahead of is the
        // overtaken one.
        let (saved, isBefore) = (turn.passed.story.order, Set(before))
        let passed = Array(saved.filter { !isBefore.contains($0) }.prefix { $0 != early })
        let swap = try await boundary(in: 0...passed.count) {
            try await run(plan.with(order: before + passed.dropLast($0) + [early] + saved))
        }
        guard let swap, let first = swap.failed.story.index(of: early),
            let second = swap.passed.story.index(of: passed[passed.count - swap.failing])
        else { return nil }
        return Race(early: side(first, of: swap.failed.story), overtaken: side(second, of: swap.passed.story))
    }

    /// Finds a number at which `run` fails, and passes at the one before. It must pass at the first, and fail at the last.
    private func boundary(
        in range: ClosedRange<Int>, _ run: (Int) async throws -> Run
    ) async throws -> (failing: Int, failed: Run, passed: Run)? {
        var (low, high) = (range.lowerBound, range.upperBound)
        guard low < high, case var passed = try await run(low), !passed.fails, case var failed = try await run(high),
            failed.fails
        else { return nil }
        while high - low > 1 {
            let middle = (low + high) / 2
            let outcome = try await run(middle)
            if outcome.fails { (high, failed) = (middle, outcome) } else { (low, passed) = (middle, outcome) }
        }
        return (high, failed, passed)
    }

    private func run(_ plan: Plan) async throws -> Run {
        let chooser = plan.chooser
        return Run(story: chooser.story, fails: try await rerun(chooser))
    }

    /// The step to show for `index`: the first in the user's code that it leads to, taken from the reported run if that
    /// has it.
    private func side(_ index: Int, of story: Story? = nil) -> Race.Side {
        let story = story ?? failing.story
        SourcePlace.lookUp(story.steps.map(\.place))
        let known = story.arrival(after: story.firstInUsersCode(setOffBy: index) ?? index)
        let shown = story.steps[known].isJob ? failing.story.index(of: story.steps[known].key) : nil
        return shown.map { Race.Side(story: failing.story, index: $0) } ?? Race.Side(story: story, index: known)
    }
}

extension Story {
    fileprivate var stepsInUsersCode: [Int] { steps.indices.filter { steps[$0].isJob && steps[$0].isInUsersCode } }

    /// The step at which a resumed task reaches its own queue. It often returns from an `await` by way of a global
    /// queue, where it runs none of its code.
    fileprivate func arrival(after index: Int) -> Int {
        let step = steps[index]
        guard step.action == .resumes, step.isOnGlobalQueue, step.sharedUses.isEmpty else { return index }
        let hops = steps.indices[index...].filter { steps[$0].worker === step.worker }.prefix {
            steps[$0].action == .resumes && steps[$0].time == step.time && steps[$0].place.route == step.place.route
        }
        return hops.first { !steps[$0].isOnGlobalQueue } ?? index
    }

    /// A step in a library, such as the end of a sleep, matters for the user's step that it leads to.
    fileprivate func firstInUsersCode(setOffBy index: Int) -> Int? {
        var setOff: Set<Int> = [index]
        return steps.indices[index...].first { later in
            guard later == index || steps[later].isJob && steps[later].parent.map(setOff.contains) == true else {
                return false
            }
            setOff.insert(later)
            return steps[later].isInUsersCode || steps[later].worker?.kind == .test && steps[later].action == .starts
        }
    }
}

extension Step {
    /// Call `SourcePlace.lookUp` for all the steps first, or each is looked up by itself, which is slow.
    var isInUsersCode: Bool {
        if action == .starts || action == .goesOn, place.isInsideURLSession { return false }
        return place.inUsersCode != nil || !sharedUses.isEmpty
    }

    /// A library may reach a step by another stack from one run to the next, which gives it another key.
    fileprivate func isSame(as other: Step) -> Bool {
        key == other.key || (time, action, place.route) == (other.time, other.action, other.place.route)
    }
}
#endif
