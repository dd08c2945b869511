#if os(Linux)
extension Explorer {
    /// The allowance is in steps and not seconds, so that a failure shrinks to the same schedule on any machine.
    private static let stepsForShrinking: Int = 500_000
    private static let stepsToStartARun: Int = 100

    /// Tries simpler schedules for as long as one fails in the same way.
    func shrink(_ found: Trial, keeping fault: Fault) async throws -> Trial {
        guard fault.isWorthShrinking else { return found }
        var (best, allowance) = (found, Self.stepsForShrinking)
        // A run that ends in one of these ways leaves threads behind for good, so far fewer such runs are tried.
        let leavesThreads = [.stuck, .dataRace, .crashed].contains(fault.reason)
        let costOfRun = Self.stepsToStartARun * (leavesThreads ? 10 : 1)
        search: while true {
            for candidate in best.chooser.schedule.simplifications(stepCount: best.chooser.stepCount) {
                guard allowance > best.chooser.stepCount, hasTime else { return best }
                let trial = try await run(Chooser(Replay(candidate)), limits: limits.expecting(fault))
                allowance -= trial.chooser.stepCount + costOfRun
                if trial.fault?.kind == fault.kind, trial.chooser.schedule.isSimpler(than: best.chooser.schedule) {
                    best = trial
                    continue search
                }
            }
            return best
        }
    }
}

extension Schedule {
    fileprivate func isSimpler(than other: Schedule) -> Bool {
        func weight(_ schedule: Schedule) -> (Int, Int) {
            let departures = schedule.order + schedule.values
            return (departures.count + schedule.preemptions.count, departures.reduce(0) { $0 + $1.pick })
        }
        return weight(self) < weight(other)
    }

    /// Schedules that may be simpler, beginning with those that drop the most.
    fileprivate func simplifications(stepCount: Int) -> some Sequence<Schedule> {
        func replacing(_ list: WritableKeyPath<Schedule, [Departure]>, with lists: some Sequence<[Departure]>)
            -> AnySequence<Schedule>
        {
            AnySequence(
                lists.lazy.map { departures in
                    var schedule = self
                    schedule[keyPath: list] = departures
                    return schedule
                })
        }
        // One preemption is often enough by itself. But without the other departures its point may come at another
        // count, so nearby counts are tried too.
        let lone: [Schedule] = preemptions.prefix(order.count + preemptions.count > 1 ? 8 : 0).flatMap { preemption in
            (max(preemption.pick - 3, 1)...preemption.pick + 3).map { count in
                Schedule(values: values, preemptions: [Departure(position: preemption.position, pick: count)], lag: lag)
            }
        }
        // Dropping a departure moves the steps after it, so the one that matters may be needed somewhere else.
        let steps: Range<Int> = 0..<(order.count + preemptions.count > 1 ? min(stepCount, 200) : 0)
        let singles: [[Departure]] = [1, 2].flatMap { pick in steps.map { [Departure(position: $0, pick: pick)] } }
        return [
            replacing(\.order, with: order.withRunsDropped), AnySequence(lone),
            replacing(\.preemptions, with: preemptions.withRunsDropped),
            replacing(\.values, with: values.withRunsDropped), replacing(\.values, with: values.withOneLowered),
            AnySequence(singles.lazy.map { Schedule(order: $0, values: values, lag: lag) }),
            replacing(\.order, with: order.count > 1 && !preemptions.isEmpty ? singles : []),
            replacing(\.order, with: order.withOneDroppedAndTheRestMoved),
            replacing(\.order, with: order.withOneLowered),
        ].joined()
    }
}

extension [Schedule.Departure] {
    /// Without all of them, then without each half, each quarter and so on, from the end.
    fileprivate var withRunsDropped: some Sequence<Self> {
        let lengths = sequence(first: Swift.max(count, 1)) { (length: Int) in length > 1 ? (length + 1) / 2 : nil }
        return lengths.lazy.flatMap { (length: Int) in
            stride(from: count, to: 0, by: -length).lazy.map { (end: Int) -> Self in
                edited { $0.removeSubrange(Swift.max(end - length, 0)..<end) }
            }
        }
    }

    fileprivate var withOneLowered: some Sequence<Self> {
        indices.lazy.flatMap { (index: Int) in
            (1..<self[index].pick).prefix(11).lazy.map { (pick: Int) -> Self in edited { $0[index].pick = pick } }
        }
    }

    fileprivate var withOneDroppedAndTheRestMoved: some Sequence<Self> {
        indices.dropLast().lazy.flatMap { (index: Int) in
            [-1, 1, -2, 2].lazy.map { (distance: Int) -> Self in
                edited { departures in
                    departures.remove(at: index)
                    for later in index..<departures.count { departures[later].position += distance }
                }
            }
        }
    }

    private func edited(by edit: (inout Self) -> Void) -> Self {
        var copy = self
        edit(&copy)
        return copy
    }
}
#endif
