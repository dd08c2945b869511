#if os(Linux)
/// What exploring or replaying one test found.
package struct Finding: Codable, Sendable {
    package enum Verdict: Codable, Sendable {
        /// Some schedules fail, and others pass.
        case flaky
        case failed
        /// No schedule has failed, but not all that were asked for could be tried.
        case limited
        case passed
        /// The test had nothing to choose.
        case ranOnce
        case exploresItself
    }

    let test: String
    package let verdict: Verdict
    package let schedules: Int
    /// If the verdict is `limited`, this is what went wrong in another run, and fails nothing.
    package let failure: FailureRecord?
    package let reason: String?
    let command: String?

    init(_ test: TestName, _ verdict: Verdict, schedules: Int = 1, failure: FailureRecord? = nil, reason: String? = nil)
    {
        (self.test, self.verdict, self.schedules, self.failure, self.reason) = (
            test.text, verdict, schedules, failure, reason
        )
        command =
            verdict == .limited || ExplorationSummary.isObserved
            ? nil : failure.map { test.command(replaying: $0.token) }
    }

    init(_ test: TestName, replayed answer: Answer) {
        let hasFailed = answer.failure != nil || answer.divergence != nil
        self.init(
            test, hasFailed ? .failed : .passed, failure: answer.failure,
            reason: answer.failure == nil ? answer.divergence : nil)
    }

    /// Why the test fails, or `nil` if it does not.
    package var report: String? {
        guard verdict == .flaky || verdict == .failed else { return nil }
        let report = failure.map { $0.report.isEmpty ? "It fails in the usual order." : $0.report }
        return [report, reason].compactMap(\.self).joined(separator: "\n")
    }

    /// What to record as the test's failure.
    var complaint: String? { report.map { $0 + (command.map { "\nTo run it again: " + $0 } ?? "") } }
}
#endif
