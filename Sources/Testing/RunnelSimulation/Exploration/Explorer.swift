#if os(Linux)
import Foundation
import RunnelSeeded

/// Looks for a schedule that fails, shrinks it, and replays it for its story.
@MainActor
struct Explorer {
    /// What one run did.
    struct Trial {
        let chooser: Chooser
        let fault: Fault?
        let trace: SimulationTrace?
    }

    let date: Date?
    let limits: Simulation.Limits
    let place: String
    let body: @MainActor (Simulation) async throws -> Void
    let faults: FaultCatcher = FaultCatcher()

    func explore(_ count: Int, seed: UInt64) async throws -> Exploration {
        var (seeds, distinct, mostChoices) = (SeededGenerator(seed: seed), DistinctCount(), 0)
        for number in 1...count {
            let random = SeededGenerator(seed: seeds.next())
            let strategy: any Strategy =
                if number == 1 {
                    Replay(Schedule())
                } else if number.isMultiple(of: 2) {
                    Uniform(random: random)
                } else {
                    Priorities(random: random, expectedChoices: mostChoices)
                }
            let trial = try await run(Chooser(strategy), limits: limits)
            distinct.insert(trial.chooser.fingerprint)
            mostChoices = max(mostChoices, trial.chooser.choiceCount)
            guard let fault = trial.fault else { continue }
            let exploration = Exploration(schedules: number, distinctSchedules: min(distinct.count, number))
            throw try await report(fault, of: trial, after: exploration)
        }
        return Exploration(schedules: count, distinctSchedules: min(distinct.count, count))
    }

    func run(_ chooser: Chooser, limits: Simulation.Limits, isTraced: Bool = false) async throws -> Trial {
        faults.begin(chooser)
        let run = try await SimulationRun.complete(
            startingAt: date, limits: limits, chooser: chooser, place: place, body: isTraced ? tracedBody : body)
        // A body that was cancelled from outside has found nothing.
        try Task.checkCancellation()
        do { try run.result() } catch { faults.add(Fault(thrown: error)) }
        return Trial(chooser: chooser, fault: faults.first, trace: run.simulator.trace)
    }

    private var tracedBody: @MainActor (Simulation) async throws -> Void {
        { [body] simulation in
            _ = simulation.startTrace()
            try await body(simulation)
        }
    }

    /// The run that the user reads about.
    private func replay(_ schedule: Schedule) async throws -> Trial {
        try await run(Chooser(Replay(schedule), tellsStory: true), limits: limits, isTraced: true)
    }

    /// A full disk must not hide the failure, so it returns `nil` then.
    private func save(_ trace: SimulationTrace) -> URL? {
        let file = FileManager.default.temporaryDirectory.appending(path: "schedule-\(UUID()).html")
        return (try? trace.save(to: file)).map { file }
    }

    private func report(_ fault: Fault, of found: Trial, after exploration: Exploration) async throws -> ScheduleFailure
    {
        var expected = try await shrink(found, keeping: fault)
        var shown = try await replay(expected.chooser.schedule)
        if shown.fault?.kind != fault.kind, expected.chooser !== found.chooser {
            (expected, shown) = (found, try await replay(found.chooser.schedule))
        }
        let repeats = shown.fault?.kind == fault.kind && shown.chooser.fingerprint == expected.chooser.fingerprint
        let error = (shown.fault ?? fault).error
        let token = ScheduleToken(shown.chooser.schedule, story: shown.chooser.story).description

        var lines = ["A schedule failed, after \(exploration): \(error)"]
        if shown.fault != nil {
            let isUsual = shown.chooser.schedule == Schedule()
            lines.append(isUsual ? "It fails in the usual order:" : "A * marks each departure from the usual order:")
            lines += shown.chooser.story.lines
        }
        if !repeats { lines.append("It did not go the same way twice. \(ScheduleToken.causesOfDivergence)") }
        let traceFile = shown.trace.flatMap(save)
        if let traceFile { lines.append("Its timeline: \(traceFile.path)") }
        lines.append("To run it again: simulate(replaying: \"\(token)\")")
        return ScheduleFailure(
            schedule: token, underlyingError: error, exploration: exploration, traceFile: traceFile,
            description: lines.joined(separator: "\n"))
    }
}
#endif
