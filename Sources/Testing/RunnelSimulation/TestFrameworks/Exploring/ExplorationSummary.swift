#if os(Linux)
import Foundation
import Runnel

/// What the process says as it ends: which tests are flaky, and why.
package enum ExplorationSummary {
    private struct State {
        var findings: [Finding] = []
        var observer: (@Sendable (Finding) -> Void)?
    }

    /// Names a file with the findings of an earlier start of the program.
    private static let variable: String = "RUNNEL_EARLIER_FINDINGS"
    private static let state: Locked<State> = Locked(State())

    /// Sends each finding to `observer`, and prints no summary. It is for a program such as `runnel-port`'s runner,
    /// which has its own report and its own command to replay a token.
    package static func observe(_ observer: @escaping @Sendable (Finding) -> Void) {
        state.withLock { $0.observer = observer }
    }

    /// Why an observer will hear nothing: a `RUNNEL_` variable cannot be read.
    package static var refusal: String? { SimulationSwitch.failure?.description }

    static var isObserved: Bool { state.withLock { $0.observer != nil } }

    static func processDidLoad() {
        atexit { ExplorationSummary.finish() }
        guard let path = environmentVariable(variable) else { return }
        unsetenv(variable)
        let earlier = try? JSONDecoder().decode([Finding].self, from: Data(contentsOf: URL(filePath: path)))
        state.withLock { $0.findings = earlier ?? [] }
        unlink(path)
    }

    static func add(_ finding: Finding) {
        state.withLock { $0.findings.append(finding) }
        state.withLock { $0.observer }?(finding)
    }

    /// Saves the findings for the next start of the program. ``XCTestRestart`` calls this before it restarts.
    static func passOn() {
        let findings = state.withLock { $0.findings }
        guard !findings.isEmpty else { return }
        let file = FileManager.default.temporaryDirectory.appending(path: "runnel-\(UUID()).json")
        if (try? JSONEncoder().encode(findings).write(to: file)) == nil {
            finish()
        } else {
            setenv(variable, file.path, 1)
        }
    }

    /// Prints the summary, and ends the process with a failure if a token was never replayed.
    static func finish() {
        fflush(nil)
        let state = state.withLock { exchange(&$0, with: State()) }
        guard state.observer == nil else { return }
        let complaint = ReplayCheck.complaint
        if let complaint {
            print("error: \(complaint)")
        } else if Assignment.current == nil, !state.findings.isEmpty {
            print(text(of: state.findings))
        }
        fflush(nil)
        if complaint != nil { _exit(EXIT_FAILURE) }
    }

    private static func text(of findings: [Finding]) -> String {
        let tally: [(Finding.Verdict, String)] = [
            (.flaky, "flaky"), (.failed, "failed"), (.passed, "passed every schedule"),
            (.limited, "not fully explored"),
            (.ranOnce, "ran once, with nothing to choose"), (.exploresItself, "called `explore`"),
        ]
        let counts = tally.compactMap { verdict, words in
            let count = findings.count { $0.verdict == verdict }
            return count == 0 && verdict != .flaky ? nil : "\(count) \(words)"
        }
        let (tests, schedules) = (findings.count, findings.reduce(0) { $0 + $1.schedules })
        var lines = [
            "Explored \(tests) test\(tests == 1 ? "" : "s") in \(schedules) schedule\(schedules == 1 ? "" : "s"): "
                + counts.joined(separator: "; ") + "."
        ]
        for (verdict, title) in [
            (Finding.Verdict.flaky, "Flaky:"), (.failed, "Failed:"), (.limited, "Not fully explored:"),
        ] {
            let listed = findings.filter { $0.verdict == verdict }.sorted { $0.test < $1.test }
            guard !listed.isEmpty else { continue }
            lines += [title] + listed.flatMap { ["  " + $0.test] + $0.summary.map { "    " + $0 } }
        }
        return lines.joined(separator: "\n")
    }
}

extension Finding {
    fileprivate var summary: [String] {
        let cause = failure?.cause == .inputs ? "With some dates or random numbers: " : "In some orders: "
        let message = failure.map { (verdict == .flaky ? cause : "") + $0.message }
        return [reason, message].compactMap { $0?.split(whereSeparator: \.isNewline).first }.map {
            $0.count > 300 ? $0.prefix(300) + "…" : String($0)
        } + [command].compactMap(\.self)
    }
}
#endif
