import Foundation
import RunnelPortProject

/// How many tests have to run, so that one which stops running on Linux does not go unnoticed. With no option,
/// the floor is one test.
struct Floor {
    private struct Earlier: Decodable {
        struct Tests: Decodable {
            struct Item: Decodable {
                let module: String
                let name: String
                let verdict: Verdict
            }
            let items: [Item]
        }
        let tests: Tests
    }

    private let minimum: Int
    /// The tests that ran before.
    private var earlier: Set<[String]> = []

    /// Reads the baseline at once, because this run may overwrite that file with its own report.
    init(minimum: Int?, baseline: String?) throws {
        self.minimum = minimum ?? 0
        guard let baseline else { return }
        let data = Data(try URL(existing: baseline).text().utf8)
        guard let items = try? JSONDecoder().decode(Earlier.self, from: data).tests.items else {
            throw Refusal("\(baseline.printable) is not the report.json of a run with --test.")
        }
        earlier = Set(items.filter { $0.verdict != .notRun }.map { [$0.module, $0.name] })
    }

    func shortfalls(of tests: Report.Tests, isFiltered: Bool) -> [String] {
        let count = tests.total - tests.notRun
        let stopped = tests.items.filter { $0.verdict == .notRun && earlier.contains([$0.module, $0.name]) }
        var lines = stopped.prefix(3).map {
            "\($0.name) ran in the baseline, and no longer does. \($0.explanation ?? "")"
        }
        if stopped.count > 3 { lines.append("Nor do \(stopped.count - 3) more.") }
        if count < earlier.count, !isFiltered {
            lines.append("Only \(counted(count, "test")) ran, and \(earlier.count) did in the baseline.")
        }
        if count < minimum { lines.append("Only \(counted(count, "test")) ran, and --at-least asks for \(minimum).") }
        if count == 0 { lines.append("No test ran, so the run fails. Each was skipped, or stopped before its end.") }
        return lines
    }
}
