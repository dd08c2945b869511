#if os(Linux)
import Foundation

/// The exploration of one existing test.
///
/// The test's framework runs it once, in the usual order, so a skip or a failure is reported as it always is. If that
/// run had anything to choose, a new process of this program tries the other schedules. So those schedules print
/// nothing, and leave nothing in a singleton for later tests. A failure counts only if its token then fails in yet
/// another process, as it must for the user. That tells a race from a test that merely cannot run twice.
struct TestExploration: Sendable {
    /// What the framework's own run showed. A test with arguments has one for each case.
    struct FirstRun: Sendable {
        var hadChoice: Bool = false
        /// Whether the run crashed or could not end. Only a search reports the steps that led there, so one is always
        /// made.
        var wasCutShort: Bool = false
        var exploresItself: Bool = false
        var failure: FailureRecord?

        mutating func add(_ run: SimulationRun, of test: TestName, fault: Fault?) {
            guard let chooser = run.settings.chooser, let inputs = run.settings.inputs else { return }
            hadChoice = hadChoice || chooser.hadChoice
            wasCutShort = wasCutShort || run.failure != nil
            exploresItself = exploresItself || run.hasOwnExploration
            guard failure == nil, let fault = fault ?? run.failure.map(Fault.init(thrown:)) else { return }
            failure = FailureRecord(
                fault, cause: .noneHasPassed, token: ScheduleToken(for: test.subject, chooser, inputs))
        }
    }

    /// How many schedules a test gets if each needs a process of its own.
    private static let mostProcesses: Int = 25

    let test: TestName
    let options: ExplorationOptions

    func settingsOfFirstRun(from plain: SimulationRun.Settings) -> SimulationRun.Settings {
        var settings = plain
        (settings.chooser, settings.inputs, settings.sharesChooser) = (options.search.begin(), RunInputs(), true)
        return settings
    }

    /// Tries the other schedules, and blocks until that is done. Call this outside any simulation.
    func finish(after first: FirstRun) -> Finding {
        let finding: Finding
        do {
            finding = try conclude(after: first)
        } catch {
            finding = Finding(test, .failed, reason: "It could not be explored. \(error)")
        }
        ExplorationSummary.add(finding)
        return finding
    }

    private func conclude(after first: FirstRun) throws -> Finding {
        if first.exploresItself { return Finding(test, .exploresItself) }
        guard first.hadChoice && options.schedules > 1 || first.wasCutShort else {
            if let failure = first.failure { return Finding(test, .failed, failure: failure) }
            return Finding(test, first.hadChoice ? .passed : .ranOnce)
        }
        let answer = try ask(.search(options))
        if let failure = answer.failure, failure.cause <= .inputs, let confirmed = try confirm(failure, answer.isSteady)
        {
            return Finding(test, .flaky, schedules: answer.schedules, failure: confirmed)
        }
        if let failure = first.failure {
            if let again = answer.failure, again.cause == .noneHasPassed {
                return Finding(test, .failed, failure: again)
            }
            let reason = "It passes alone in a new process, so it may depend on an earlier test, or on luck."
            return Finding(test, .failed, failure: failure, reason: reason)
        }
        guard let failure = answer.failure else {
            guard let shortfall = answer.shortfall else {
                return Finding(test, answer.schedules > 1 ? .passed : .ranOnce, schedules: answer.schedules)
            }
            if answer.needsNewProcesses { return try exploreInNewProcesses(because: shortfall) }
            let reason = "\(shortfall) It passed \(answer.schedules) of \(options.schedules) schedules."
            return Finding(test, .limited, schedules: answer.schedules, reason: reason)
        }
        if failure.cause == .noneHasPassed {
            let reason =
                "It passed, and then failed alone in a new process. It may need an earlier test, or leave a file."
            return Finding(test, .limited, failure: failure, reason: reason)
        }
        let cause =
            failure.cause == .unknown
            ? "It failed after other runs in its process, and not alone."
            : "It fails when it has run before in its process, so it leaves state in a singleton, a static or a file."
        return try exploreInNewProcesses(because: cause, suspecting: failure)
    }

    /// Returns `failure` with a token that fails in a new process, if there is one.
    ///
    /// A process's first run also sets up whatever is lazy, and those steps may shift a schedule that was found later.
    private func confirm(_ failure: FailureRecord, _ mayWarmUp: Bool) throws -> FailureRecord? {
        var (failure, token) = (failure, try ScheduleToken(failure.token))
        // A test whose steps vary from run to run may pass by luck, so it gets three plain tries.
        for needsWarmUp in mayWarmUp ? [false, true] : [false, false, false] {
            token.needsWarmUp = needsWarmUp
            let work: Assignment.Work =
                failure.report.isEmpty ? .replay(token: "\(token)") : .confirm(token: "\(token)")
            guard let again = try ask(work).failure, again.kind == failure.kind else { continue }
            if failure.report.isEmpty { failure = again }
            failure.token = again.token
            return failure
        }
        return nil
    }

    /// Gives each schedule a process of its own, for a test whose runs may be changing each other. The schedule that
    /// seemed to fail, if one did, goes first.
    private func exploreInNewProcesses(because cause: String, suspecting doubt: FailureRecord? = nil) throws -> Finding
    {
        let deadline = ContinuousClock.now + options.realTime
        var count = 0
        for index in 0..<min(options.schedules, Self.mostProcesses) where .now < deadline {
            count += 1
            guard let failure = try index == 0 ? doubt.flatMap({ try confirm($0, false) }) : failure(ofSchedule: index)
            else { continue }
            guard try ask(.schedule(0, options)).failure == nil else {
                let reason = "It fails once it has run a few times, even in a new process. It may leave a file."
                return Finding(test, .limited, schedules: max(index, 1), failure: failure, reason: reason)
            }
            return Finding(test, .flaky, schedules: index + 1, failure: failure)
        }
        let reason = "\(cause) It passed \(count) schedules, with a process for each."
        return Finding(test, .limited, schedules: count, failure: doubt, reason: reason)
    }

    /// Runs one schedule in a new process. No earlier run can be to blame there, so a failure counts even if its token
    /// does not replay.
    private func failure(ofSchedule index: Int) throws -> FailureRecord? {
        guard var failure = try ask(.schedule(index, options)).failure else { return nil }
        if let confirmed = try confirm(failure, false) { return confirmed }
        failure.report =
            "A schedule failed: \(failure.message)\nIts token did not fail again. \(ScheduleToken.causesOfDivergence)"
        return failure
    }

    private func ask(_ work: Assignment.Work) throws -> Answer {
        try Assignment.answer(to: work, for: test)
    }
}
#endif
