#if os(Linux)
import Foundation
import XCTest

/// Runs one body on many schedules, to find one that fails.
@MainActor
struct Explorer {
    typealias Body = @MainActor (Simulation) async throws -> Void

    /// What one run did.
    struct Trial {
        let chooser: Chooser
        let inputs: RunInputs
        let fault: Fault?
        let trace: SimulationTrace?
        let skip: XCTSkip?
    }

    let subject: ScheduleToken.Subject
    /// The settings of every run, to which each adds its own chooser and inputs.
    var settings: SimulationRun.Settings
    /// Without a seed, each run has random numbers of its own.
    var randomSeed: UInt32?
    /// The real time at which searching and shrinking stop.
    var deadline: ContinuousClock.Instant?
    let body: Body
    let faults: FaultCatcher = FaultCatcher()

    var limits: Simulation.Limits { settings.limits }
    var hasTime: Bool { deadline.map { outside { .now } < $0 } ?? true }

    func limited(to realTime: Duration) -> Explorer {
        var explorer = self
        explorer.deadline = outside { .now + realTime }
        return explorer
    }

    /// An explorer whose runs all start at the date of `trial`, and get its random numbers.
    func withInputs(of trial: Trial) -> Explorer {
        withInputs(date: trial.inputs.date, randomSeed: trial.inputs.randomSeed)
    }

    func withInputs(date: Date?, randomSeed: UInt32?) -> Explorer {
        var explorer = self
        (explorer.settings.date, explorer.randomSeed) = (date, randomSeed)
        return explorer
    }

    /// Throws the report of the first schedule that fails.
    func explore(_ search: Search) async throws -> Exploration {
        let usual = try await runNext(in: search)
        if let skip = usual.skip { throw skip }
        if usual.fault != nil {
            throw try await withInputs(of: usual).report(usual, cause: .noneHasPassed, after: search.exploration)
        }
        guard let found = try await findFailure(in: search) else { return search.exploration }
        let diagnosis = try await diagnose(found, against: usual)
        throw try await diagnosis.explorer.report(found, cause: diagnosis.cause, after: search.exploration)
    }

    func runNext(in search: Search) async throws -> Trial {
        let chooser = search.begin()
        let isAtAnEnd = search.begunCount == 1 || !search.hasMore
        let trial = try await run(chooser, limits: limits, leftoverPolicy: isAtAnEnd ? .ring : .ringThenDrop)
        search.end(chooser)
        return trial
    }

    func findFailure(in search: Search) async throws -> Trial? {
        while search.hasMore, hasTime {
            if let trial = try await findFailureInOneTurn(of: search) { return trial }
        }
        return nil
    }

    /// Tries schedules for one turn of the main actor. They run inside one more simulation, so that they follow each
    /// other on one thread: waking a thread for each would take a third of the time.
    private func findFailureInOneTurn(of search: Search) async throws -> Trial? {
        try await SimulatedBody.complete(.init(limits: Simulation.Limits(steps: .max))) { _ in
            let deadline = outside { ContinuousClock.now + MainActorTurns.length }
            repeat {
                let trial = try await runNext(in: search)
                if trial.fault != nil { return trial }
            } while search.hasMore && outside({ .now < deadline })
            return nil
        }.result()
    }

    func run(
        _ chooser: Chooser, limits: Simulation.Limits, leftoverPolicy: SimulationRun.LeftoverPolicy = .ringThenDrop,
        isTraced: Bool = false
    ) async throws -> Trial {
        let inputs = RunInputs(randomSeed: randomSeed)
        var (settings, skip): (SimulationRun.Settings, XCTSkip?) = (settings, nil)
        (settings.limits, settings.leftoverPolicy) = (limits, leftoverPolicy)
        (settings.chooser, settings.inputs, settings.faults) = (chooser, inputs, faults)
        faults.begin(chooser)
        let simulated = try await SimulatedBody.complete(settings, isTraced ? tracedBody : body)
        // A body that was cancelled from outside has found nothing.
        try Task.checkCancellation()
        do {
            try simulated.result()
        } catch let error as XCTSkip {
            skip = error
        } catch {
            faults.add(Fault(thrown: error))
        }
        return Trial(
            chooser: chooser, inputs: inputs, fault: faults.first, trace: simulated.run.observations.trace, skip: skip)
    }

    private var tracedBody: Body {
        { [body] simulation in
            _ = simulation.startTrace()
            try await body(simulation)
        }
    }
}

extension Simulation.Limits {
    /// The limits for one of many runs that are expected to end in `fault`. Each deadlock would wait out the whole
    /// grace, so that is cut short. The run that is reported keeps the whole grace.
    func expecting(_ fault: Fault) -> Self {
        var limits = self
        if fault.reason == .stuck { limits.grace = min(grace, .milliseconds(2)) }
        return limits
    }
}
#endif
