import Foundation
import RunnelPortCutting
import RunnelPortProject
import RunnelPortRuntime

enum Verdict: String, Codable, Sendable {
    case passed
    /// It passed, after using something that was dropped or assumed.
    case qualified
    case failed
    /// It needs something that Linux cannot do, or it was skipped.
    case notRun
}

/// What became of one test.
struct Outcome: Codable, Sendable {
    private(set) var verdict: Verdict
    /// The failures, or the one sentence that says why it did not run.
    var messages: [String] = []
    /// Why it did not run.
    var cause: Cause?
    /// Where the first message arose.
    var place: Place?
    /// What it assumed, and the team has not accepted.
    var qualifications: [String] = []
    /// What a test that failed printed, with the stack if it crashed.
    var output: String?
    var seconds: Double = 0
    /// Whether it went past the time limit.
    var wasStopped: Bool = false
    /// The cause of the first trap that any of its schedules reached.
    var trap: Cause?
    var exploration: TestLog.Exploration?
    var scheduleFailure: TestLog.ScheduleFailure?
    /// The behaviours that the test relied on and that a device may have in either of two ways.
    var choices: [Choice] = []

    var isPass: Bool { [.passed, .qualified].contains(verdict) }

    /// Combines the outcomes of a test's runs with the two ways of a `Choice`. If both pass, the result has the
    /// qualifications of both. If only one passes, the result is a pass that is qualified by `doubt`.
    func merging(_ other: Outcome, ifOnlyOnePasses doubt: String?) -> Outcome {
        guard isPass || other.isPass else { return self }
        var merged = isPass ? self : other
        let added = isPass && other.isPass ? other.qualifications : doubt.map { [$0] } ?? []
        merged.qualifications = Set(merged.qualifications + added).sorted()
        merged.verdict = merged.qualifications.isEmpty ? .passed : .qualified
        return merged
    }
}

extension Outcome {
    init(notRunFor cause: Cause, at place: Place) {
        self.init(verdict: .notRun, messages: [cause.sentence], cause: cause, place: place)
    }

    init(
        of test: TestRun, entries: [TestLog.Entry], process: Invocation, accepting accepted: Set<String>,
        qualifyingOnlyAPass assumed: [String]
    ) {
        func all(_ kind: TestLog.Entry.Kind) -> [TestLog.Entry] { entries.filter { $0.kind == kind } }
        let crash = Place(ofCrashIn: process.output) ?? test.place
        func place(_ entry: TestLog.Entry) -> Place {
            guard let file = entry.file, let line = entry.line, line > 0 else { return crash }
            return Place(file: file, line: line)
        }
        let fatal = process.output.split(separator: "\n").last {
            $0.contains("Fatal error") || $0.contains("Precondition failed")
        }.map(String.init)
        let hasEnded = !all(.end).isEmpty

        // A test that ended well may still have recorded a warning, which Swift Testing calls an issue too.
        let failures = hasEnded && process.succeeded ? [] : all(.failure)
        let finding = all(.exploration).first
        if let finding, !finding.message.isEmpty {
            self.init(verdict: .failed, messages: [finding.message], place: place(finding))
        } else if let first = failures.first {
            self.init(verdict: .failed, messages: failures.map(\.message), place: place(first))
        } else if let trap = all(.trap).first, let cause = trap.cause {
            self.init(notRunFor: cause, at: place(trap))
        } else if hasEnded && process.status == TestLog.noSuchTest {
            self.init(notRunFor: test.cutCause ?? Cause("a test that was left out", .behaviour), at: test.place)
        } else if let fatal, !hasEnded, Self.isUnimplemented(fatal) {
            let cause = Cause("a call that Linux's Foundation does not implement: " + fatal, .behaviour)
            self.init(notRunFor: cause, at: crash)
        } else if !hasEnded || !process.succeeded {
            let why =
                process.timedOut
                ? "It did not end, and was stopped."
                : fatal.map(crash.removed(fromStartOf:)) ?? "It crashed or exited, with status \(process.status)."
            self.init(verdict: .failed, messages: [why], place: crash, wasStopped: process.timedOut)
        } else if !all(.skip).isEmpty {
            self.init(notRunFor: .skipped, at: test.place)
        } else {
            self.init(verdict: all(.qualification).allSatisfy { accepted.contains($0.message) } ? .passed : .qualified)
        }
        qualifications = Set(all(.qualification).map(\.message)).subtracting(accepted).subtracting(
            verdict == .qualified ? [] : assumed
        ).sorted()
        choices = Choice.allCases.filter { all(.choice).map(\.message).contains($0.rawValue) }
        output = verdict == .failed ? String(process.output.suffix(8_000)) : nil
        (seconds, trap) = (process.seconds, all(.trap).first?.cause)
        (exploration, scheduleFailure) = (finding?.exploration, finding?.scheduleFailure)
    }

    private static func isUnimplemented(_ message: String) -> Bool {
        message.hasPrefix("Foundation")
            && ["is not yet implemented", "is not supported on this platform"].contains(where: message.contains)
    }
}

extension Place {
    /// A fatal error's message begins with its module, file and line. The report gives that place already.
    func removed(fromStartOf message: String) -> String {
        let suffix = "/\(URL(filePath: file).lastPathComponent):\(line): "
        return message.firstRange(of: suffix).map { String(message[$0.upperBound...]) } ?? message
    }

    /// The innermost line of the app's in the stack that the runtime prints.
    init?(ofCrashIn output: String) {
        guard let start = output.range(of: "*** Program crashed"),
            let frame = output[start.upperBound...].matches(of: #/ at (/.+\.swift):([1-9]\d*)/#)
                .first(where: { !TestLog.isRunnels(String($0.1)) })
        else { return nil }
        self.init(file: String(frame.1), line: Int(frame.2) ?? 0)
    }
}
