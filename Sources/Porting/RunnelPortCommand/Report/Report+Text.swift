import Foundation
import RunnelPortProject
import RunnelPortRuntime

extension Report {
    /// The report for a terminal, which fits on one screen. Only the JSON has everything.
    var text: String {
        let sections =
            tested
            ? [[summary] + skipSummary + explorationSummary, races, failures, stops, assumptions, limits]
            : [[buildSummary]]
        let files = tested ? "report.json and junit.xml" : "report.json"
        return (sections + [remarks, shortfalls, ["The details are in \(output): \(files)."]])
            .filter { !$0.isEmpty }.map { $0.map { $0.printable }.joined(separator: "\n") }.joined(separator: "\n\n")
    }

    private var summary: String {
        "\(counted(tests.total, "test")): \(tests.passed) passed, \(tests.qualified) qualified, \(tests.failed) failed, \(tests.notRun) not run."
    }

    private var skipSummary: [String] {
        let count = tests.items.count(where: \.isSkipped)
        return count == 0
            ? [] : ["Of those not run, \(count) \(count == 1 ? "is" : "are") skipped by the app or by --skip."]
    }

    private var explorationSummary: [String] {
        let counts = tests.items.compactMap(\.exploration?.schedules)
        let sentence =
            "Explored \(counted(counts.count, "test")) in \(counted(counts.reduce(0, +), "schedule")): \(tests.flaky) flaky."
        let once = tests.items.count { $0.exploration == .init(schedules: 1, flaky: false, token: nil, note: nil) }
        guard !counts.isEmpty, !replayed else { return [] }
        return [sentence + (once > 0 ? " \(once) ran once, with nothing to choose." : "")]
    }

    private var buildSummary: String {
        "\(tests.ported) of \(counted(tests.total, "test")) and \(viewModels.ported) of \(counted(viewModels.total, "view model")) "
            + "were built with no cut. Add --test to run the tests."
    }

    private var races: [String] {
        section("Flaky. Each command shows the steps that fail:", tests.items.filter(\.isFlaky), most: 3) { test in
            [test.name] + ((test.race.map(Self.lines) ?? []) + [test.replay ?? ""]).map { "  " + $0 }
        }
    }

    private static func lines(for race: Race) -> [String] {
        let steps = race.steps.isEmpty ? [] : ["These two steps raced:"] + race.steps.map { "- " + $0 }
        return (race.failure.components(separatedBy: "\n").prefix(3) + steps).map(clipped)
    }

    /// Tests that fail in the same way share one entry, of one line. A replayed schedule is printed with all its steps.
    private var failures: [String] {
        let failed = tests.items.filter { $0.verdict == .failed && !$0.isFlaky }
        let alike = Dictionary(grouping: failed, by: \.explanation)
        return section("Failed:", failed.uniqued(by: \.explanation), most: 4) { test in
            let others = alike[test.explanation, default: []].count - 1
            let explanation = test.explanation ?? ""
            let lines =
                test.exploration == nil ? [Self.clipped(explanation)] : explanation.components(separatedBy: "\n")
            return [test.name + (others > 0 ? ", and \(others) more in the same way" : "")] + lines.map { "  " + $0 }
        }
    }

    private var limits: [String] {
        section("Passed, but not fully explored:", tests.items.filter { $0.exploration?.note != nil }, most: 2) {
            [$0.name, "  " + Self.clipped($0.exploration?.note ?? "")]
        }
    }

    private var stops: [String] {
        section("Not run, by what stops the most tests. Put each fake in \(FakeFolders.usualName):", causes, most: 4) {
            cause in
            let fake = cause.fakes[0]
            let share = cause.fakes.count > 1 ? "\(fake.blocks) of them " : ""
            return [
                Self.clipped("\(counted(cause.blocks, "test")): \(Cause(cause.cause, cause.kind).sentence)"),
                "  \(share)at \(fake.place)"
                    + (cause.kind == .name && cause.fakes.count > 1
                        ? ". A fake that declares it would serve every place" : ""),
                "  " + (fake.code ?? "In a fake, declare what that line uses."),
            ]
        }
    }

    private var assumptions: [String] {
        section(
            "Qualified. To accept one, add its text to \(FakeFolders.usualName)/\(FakeFolders.acceptedName):",
            qualifications, most: 3
        ) {
            ["\(counted($0.tests, "test")): \($0.qualification)"]
        }
    }

    private var remarks: [String] {
        let names =
            missing.prefix(6).map(\.name).joined(separator: ", ")
            + (missing.count > 6 ? " and \(missing.count - 6) more" : "")
        let absent = "These dependencies are placeholders: \(names). Give a copy of one with --package or --checkouts."
        let doubtful = causes.filter(\.kind.mayBeTheAppsMistake).map(\.blocks).reduce(0, +)
        let advice =
            "Check that Xcode builds the tests: what stops \(doubtful) of them may be a mistake in the app's own code."
        return (doubtful == 0 ? [] : [advice]) + (missing.isEmpty ? [] : [absent]) + notes.prefix(3).map(Self.clipped)
            + (notes.count > 3 ? ["… and \(notes.count - 3) more notes."] : [])
    }

    private func section<Item>(_ title: String, _ items: [Item], most: Int, lines: (Item) -> [String]) -> [String] {
        guard !items.isEmpty else { return [] }
        let more = items.count > most ? ["… and \(items.count - most) more."] : []
        return [title] + (items.prefix(most).flatMap(lines) + more).map { "  " + $0 }
    }

    private static func clipped(_ text: String) -> String {
        let line = text.prefix { !$0.isNewline }
        return line.count > 200 ? line.prefix(200) + "…" : String(line)
    }
}
