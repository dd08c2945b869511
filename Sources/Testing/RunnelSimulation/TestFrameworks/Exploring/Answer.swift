#if os(Linux)
/// What came of an ``Assignment``.
struct Answer: Codable, Sendable {
    /// How many schedules were run.
    var schedules: Int = 1
    var failure: FailureRecord?
    /// A copy of ``Diagnosis/isSteady`` for the failure.
    var isSteady: Bool = false
    /// Where a replay left its schedule.
    var divergence: String?
    /// Why a search that found nothing left something untried.
    var shortfall: String?
    /// Whether giving each schedule a new process would try what this search could not.
    var needsNewProcesses: Bool = false
}

extension Answer {
    /// Joins the answers of a test's cases. A token does not say which case it is for, so a replay has diverged only if
    /// every case has.
    init(merging answers: [Answer]) {
        self.init()
        let rank = { (answer: Answer) in (answer.failure?.cause.rawValue ?? .max, answer.divergence == nil ? 0 : 1) }
        guard let index = answers.indices.min(by: { rank(answers[$0]) < rank(answers[$1]) }) else { return }
        self = answers[index]
        if failure == nil { schedules = answers.map(\.schedules).max() ?? 1 }
        let short = answers.first(where: \.needsNewProcesses) ?? answers.first { $0.shortfall != nil }
        (shortfall, needsNewProcesses) = (short?.shortfall, short?.needsNewProcesses ?? false)
        guard answers.count > 1, failure?.report.isEmpty == false else { return }
        failure?.report += "\nIt is case \(index + 1) of the \(answers.count) that the test's arguments make."
    }

}

extension Explorer {
    /// How many schedules a test that fails in the usual order gets. If one passes, the test is flaky and not just
    /// wrong.
    private static let triesForAPass: Int = 20
    private static let mostUnrepeatedFailures: Int = 3

    func answer(to work: Assignment.Work) async throws -> Answer {
        try await faults.catching {
            switch work {
            case .search(let options):
                let (search, explorer) = (options.search, limited(to: options.realTime))
                do { return try await explorer.answer(searching: search, options) } catch is CancellationError {
                    return Answer(
                        schedules: search.begunCount, shortfall: "It cancelled itself, or ran into its time limit.",
                        needsNewProcesses: true)
                }
            case .schedule(let index, let options):
                let search = options.search
                for _ in 0..<index { _ = search.begin() }
                return Answer(failure: record(try await runNext(in: search), cause: .unknown))
            case .replay(let token):
                let (failure, divergence) = try await replay(ScheduleToken(token))
                return Answer(failure: failure?.record, divergence: divergence?.description)
            case .confirm(let text):
                let token = try ScheduleToken(text)
                return Answer(failure: record(try await show(token), cause: .order, needsWarmUp: token.needsWarmUp))
            }
        }
    }

    private func answer(searching search: Search, _ options: ExplorationOptions) async throws -> Answer {
        let usual = try await runNext(in: search)
        if usual.fault != nil { return try await answer(failingIn: usual, search, options) }
        if usual.skip != nil { return Answer(shortfall: "It is skipped when it runs alone in a new process.") }
        guard usual.chooser.hadChoice else { return Answer() }

        var doubts: [FailureRecord] = []
        while doubts.count < Self.mostUnrepeatedFailures, let found = try await findFailure(in: search) {
            let diagnosis = try await diagnose(found, against: usual)
            if diagnosis.cause <= .inputs {
                return try await answer(found, diagnosis, after: search.exploration, options)
            }
            doubts += [record(found, cause: diagnosis.cause)!]
            if diagnosis.cause == .state { break }
        }
        var answer = Answer(schedules: search.begunCount, failure: doubts.min { $0.cause < $1.cause })
        if search.hasMore, !hasTime {
            answer.shortfall = "It is slow, and ran out of its \(options.realTime.components.seconds) s."
        } else if doubts.isEmpty, try await hasFewerChoicesNow(thanIn: usual) {
            answer.shortfall = "Its first run does work that later runs skip, such as filling a singleton."
            answer.needsNewProcesses = true
        }
        return answer
    }

    /// Runs the first schedule again. If it now has fewer choices, some work happens only in a process's first run, and
    /// the search has tried that work in only one order.
    private func hasFewerChoicesNow(thanIn first: Trial) async throws -> Bool {
        let again = try await withInputs(of: first).run(Chooser(Replay(first.chooser.schedule)), limits: limits).chooser
        return again.choiceCount < first.chooser.choiceCount || again.pointCount < first.chooser.pointCount
    }

    private func answer(failingIn usual: Trial, _ search: Search, _ options: ExplorationOptions) async throws -> Answer
    {
        let exploration = search.exploration
        var diagnosis = Diagnosis(cause: .noneHasPassed, explorer: withInputs(of: usual))
        var withShortGrace = self
        withShortGrace.settings.limits = limits.expecting(usual.fault!)
        // A run that never ends is too slow to try again and again.
        let mayPass = usual.chooser.hadChoice || usual.inputs.randomSeed != nil
        while mayPass, ![.endless, .timedOut].contains(usual.fault?.reason), search.hasMore, hasTime,
            search.begunCount < Self.triesForAPass
        {
            let trial = try await withShortGrace.runNext(in: search)
            guard trial.fault == nil else { continue }
            let found = try await diagnose(usual, against: trial)
            if found.cause <= .inputs { diagnosis = found }
            break
        }
        return try await answer(usual, diagnosis, after: exploration, options)
    }

    private func answer(
        _ found: Trial, _ diagnosis: Diagnosis, after exploration: Exploration, _ options: ExplorationOptions
    ) async throws -> Answer {
        let failure = try await diagnosis.explorer.limited(to: options.realTime).report(
            found, cause: diagnosis.cause, after: exploration)
        return Answer(schedules: exploration.schedules, failure: failure.record, isSteady: diagnosis.isSteady)
    }

    /// A record with no report.
    private func record(_ trial: Trial, cause: FailureCause, needsWarmUp: Bool = false) -> FailureRecord? {
        trial.fault.map { fault in
            var token = ScheduleToken(for: subject, trial.chooser, trial.inputs)
            token.needsWarmUp = needsWarmUp
            return FailureRecord(fault, cause: cause, token: token)
        }
    }
}
#endif
