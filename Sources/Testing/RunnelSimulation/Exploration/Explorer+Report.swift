#if os(Linux)
import Foundation

/// How a schedule failed, in a form that can pass between processes.
package struct FailureRecord: Codable, Sendable {
    let cause: FailureCause
    /// A copy of ``Fault/kind``.
    let kind: String
    package let message: String
    package let file: String?
    package let line: Int?
    /// The message, and the steps that led there.
    package var report: String
    package var token: String
    /// The two steps that the report says raced, each on one line.
    package var racedSteps: [String] = []
    /// The page that the report names.
    package var timeline: URL?

    init(_ fault: Fault, cause: FailureCause, report: String = "", token: ScheduleToken) {
        (self.cause, kind, message) = (cause, fault.kind, "\(fault.error)")
        (file, line, self.report, self.token) = (fault.place?.file, fault.place?.line, report, token.description)
    }
}

/// Shrinks a schedule that failed, and replays it for its story.
extension Explorer {
    func report(_ found: Trial, cause: FailureCause, after exploration: Exploration) async throws -> ScheduleFailure {
        let fault = found.fault!
        var expected = cause == .state || cause == .unknown ? found : try await shrink(found, keeping: fault)
        var shown = try await show(expected.chooser.schedule)
        if shown.fault?.kind != fault.kind, expected.chooser !== found.chooser {
            (expected, shown) = (found, try await show(found.chooser.schedule))
        }
        let repeats = shown.fault?.kind == fault.kind && shown.chooser.fingerprint == expected.chooser.fingerprint
        var remarks = [cause.remark].compactMap(\.self)
        if cause == .order, shown.chooser.schedule.isUsual { remarks.append("It passes in other orders.") }
        if fault.isReportedAnyway {
            remarks.append(
                "It was not shrunk, because Swift Testing would report each try. Move the `#expect` out of its detached "
                    + "task or queue's block.")
        }
        if cause == .unknown || !repeats && cause != .state {
            remarks.append("It did not go the same way twice. \(ScheduleToken.causesOfDivergence)")
        }
        return try await failure(
            shown.fault ?? fault, in: shown, headline: "A schedule failed, after \(exploration)", remarks: remarks,
            cause: cause, exploration: exploration)
    }

    /// Runs the schedule of `token`. A run that fails is reported even if it diverged.
    func replay(_ token: ScheduleToken) async throws -> (failure: ScheduleFailure?, divergence: SimulationFailure?) {
        let shown = try await show(token)
        let divergence = token.divergence(of: shown.chooser.story)
        guard let fault = shown.fault else { return (nil, divergence) }
        let failure = try await failure(
            fault, in: shown, headline: "The replayed schedule failed",
            remarks: divergence == nil ? [] : ["It took other steps than when its token was made."], cause: .order,
            exploration: Exploration(schedules: 1, distinctSchedules: 1), replaying: token)
        return (failure, divergence)
    }

    /// Runs the schedule of `token`, with its date and its random numbers.
    func show(_ token: ScheduleToken) async throws -> Trial {
        if token.needsWarmUp {
            _ = try await withInputs(date: token.date, randomSeed: nil)
                .run(Chooser(Replay(Schedule())), limits: limits, leftoverPolicy: .ring)
        }
        return try await withInputs(date: token.date, randomSeed: token.randomSeed).show(token.schedule)
    }

    /// The run that the user reads about.
    private func show(_ schedule: Schedule) async throws -> Trial {
        try await run(Chooser(Replay(schedule), tellsStory: true), limits: limits, isTraced: true)
    }

    /// Every failure is worded here. A replay runs nothing more, since someone may be watching it in a debugger.
    private func failure(
        _ fault: Fault, in shown: Trial, headline: String, remarks: [String], cause: FailureCause,
        exploration: Exploration, replaying replayed: ScheduleToken? = nil
    ) async throws -> ScheduleFailure {
        var token = ScheduleToken(for: subject, shown.chooser, shown.inputs)
        token.needsWarmUp = replayed?.needsWarmUp ?? false

        var lines = ["\(headline): \(fault.error)"]
        var racedSteps: [String] = []
        if shown.fault != nil {
            // A step's key comes from its stack, and tracing adds frames. So the reruns are traced, as the shown run
            // was.
            let rerun = { try await run($0, limits: limits.expecting(fault), isTraced: true).fault?.kind == fault.kind }
            let mayRerun = replayed == nil && cause == .order && fault.isWorthShrinking
            let explanation = try await Explanation(of: shown.chooser, rerun: mayRerun ? rerun : nil)
            shown.trace?.explain(lines[0], with: explanation)
            lines += explanation.lines
            // A data race's message names its own pair, and more exactly.
            if fault.reason != .dataRace { racedSteps = explanation.narrator.racedSteps }
        }
        lines += remarks
        let traceFile = shown.trace.flatMap(save)
        if let traceFile { lines.append("Its timeline: \(traceFile.path)") }

        var record = FailureRecord(fault, cause: cause, report: lines.joined(separator: "\n"), token: token)
        (record.racedSteps, record.timeline) = (racedSteps, traceFile)
        return ScheduleFailure(
            schedule: record.token, underlyingError: fault.error, exploration: exploration, traceFile: traceFile,
            description: record.report + "\nTo run it again: simulate(replaying: \"\(record.token)\")", record: record)
    }

    /// Returns `nil` if the page cannot be written, since a full disk must not hide the failure.
    private func save(_ trace: SimulationTrace) -> URL? {
        let folder = Assignment.current?.folderForPages ?? FileManager.default.temporaryDirectory
        let file = folder.appending(path: "schedule-\(outside { UUID() }).html")
        return (try? trace.save(to: file)).map { file }
    }
}

extension FailureCause {
    fileprivate var remark: String? {
        switch self {
        case .inputs:
            "The order is not the cause. It fails with this date and these random numbers, which the token holds."
        case .state:
            "This may be no race, since the usual order passed at first and fails now. Something outlives a run, such as "
                + "a singleton, a static property or a file."
        case .order, .unknown, .noneHasPassed: nil
        }
    }
}
#endif
