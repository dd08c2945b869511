import Foundation
import RunnelPortCutting
import RunnelPortProject
import RunnelPortRuntime

/// Works out the parts of the report from the cuts and the tests' outcomes.
struct Analysis {
    typealias Trap = (lines: ClosedRange<Int>, cause: Cause)

    private let plan: Plan
    private let root: URL
    private let missingTypes: Set<String>
    /// The traps in each file, by its path. A file that is in two modules has the traps of both.
    private let traps: [String: [Trap]]

    init(plan: Plan, built: [String: BuiltModule], root: URL) {
        self.plan = plan
        self.root = root
        missingTypes = Set(built.values.flatMap(\.gaps.placeholderNames))
        let copies = plan.modules.filter { $0.origin == .own }.flatMap { built[$0.name]?.copies ?? [] }
        traps = Dictionary(copies.map { ($0.source.path, $0.traps) }, uniquingKeysWith: +)
    }

    /// The cause of the first cut in `test`, or of a cut that removed it.
    func cut(in test: TestFunction) -> Cause? {
        test.missingSuperclass.map { Cause($0, .name) }
            ?? traps[test.place.file]?.first { $0.lines.overlaps(test.lines) }?.cause
    }

    /// A test's entry in the report. `outcome` is nil without `--test`. `tool` is the command that built the app.
    func item(_ test: TestRun, _ outcome: Outcome?, tool: [String]) -> Report.Test {
        let cause = outcome.map(\.cause) ?? test.cutCause
        var item = Report.Test(
            name: test.title, module: test.module, file: path(test.place.file), line: test.place.line,
            ported: cause == nil || cause == .skipped, verdict: outcome?.verdict ?? .notRun,
            causes: cause.map { [$0.text] } ?? [],
            qualifications: outcome?.qualifications ?? [], output: outcome?.output, seconds: outcome?.seconds)
        let place = text(outcome?.place ?? test.place)
        if let cause { item.explanation = "\(place): \(cause.sentence)" }
        if outcome?.verdict == .failed {
            item.explanation = "\(place): \(outcome?.messages.joined(separator: "\n") ?? "")"
        }
        item.isSkipped = cause == .skipped
        item.exploration = outcome?.exploration
        item.race = outcome?.scheduleFailure.map {
            Report.Race(failure: "\(place): \($0.message)", steps: $0.racedSteps)
        }
        item.replay = item.exploration?.token.map { Exploring.command(replaying: $0, of: test, tool: tool) }
        return item
    }

    func causes(_ outcomes: [Outcome]) -> [Report.Blocker] {
        let stops = outcomes.compactMap { outcome -> (cause: Cause, place: Place)? in
            guard let cause = outcome.cause, cause != .skipped, let place = outcome.place else { return nil }
            return (cause, place)
        }
        let templates = templates(at: stops.map(\.place))
        return Dictionary(grouping: stops, by: \.cause).map { cause, stops in
            let fakes = Dictionary(grouping: stops.map(\.place)) { place in
                templates[place].flatMap { $0.resultTypes.isDisjoint(with: missingTypes) ? $0.text : nil }
            }.map { code, places in
                Report.Fake(place: places.map(text).min() ?? "", blocks: places.count, code: code)
            }
            return Report.Blocker(
                cause: cause.text, kind: cause.kind, blocks: stops.count,
                files: Set(stops.map { path($0.place.file) }).sorted(),
                fakes: fakes.sorted { ($1.blocks, $0.place) < ($0.blocks, $1.place) })
        }.sorted { ($1.blocks, $0.cause) < ($0.blocks, $1.cause) }
    }

    func qualifications(_ outcomes: [Outcome]) -> [Report.Qualification] {
        Dictionary(
            outcomes.filter { $0.verdict == .qualified }.flatMap(\.qualifications).map { ($0, 1) }, uniquingKeysWith: +
        )
        .map(Report.Qualification.init).sorted { ($1.tests, $0.qualification) < ($0.tests, $1.qualification) }
    }

    /// The types that are observable, or that are named as view models are.
    var viewModels: Report.ViewModels {
        let files = plan.modules.filter { $0.origin == .own && !$0.isTests }.flatMap(\.files).filter { !$0.isFake }
        let items = files.flatMap { file in
            file.outline.types.filter { type in
                let name = String(type.path.split(separator: ".").last ?? "")
                return ["class", "struct", "actor"].contains(type.kind)
                    && (type.isObservable || name.hasSuffix("ViewModel") || name.hasSuffix("VM")
                        || plan.catalog.ancestors(of: name).contains("ObservableObject"))
            }.map { type in
                let cuts = traps[file.path, default: []].filter { $0.lines.overlaps(type.lines) }
                return Report.ViewModel(
                    name: type.path, file: path(file.url.path), ported: cuts.isEmpty,
                    explanation: cuts.first.map {
                        "\(text(Place(file: file.url.path, line: $0.lines.lowerBound))): \($0.cause.sentence)"
                    },
                    causes: Set(cuts.map(\.cause.text)).sorted())
            }
        }
        return Report.ViewModels(total: items.count, ported: items.count(where: \.ported), items: items)
    }

    var cuts: [Report.Cut] {
        traps.sorted { $0.key < $1.key }.flatMap { file, traps in
            let file = path(file)
            return traps.map { Report.Cut(file: file, line: $0.lines.lowerBound, cause: $0.cause.text) }
        }
    }

    /// The fake to suggest for each place. None is suggested inside a test, since that would replace the test itself.
    private func templates(at places: [Place]) -> [Place: FakeTemplate] {
        let lines = Dictionary(grouping: places, by: \.file).mapValues { Set($0.map(\.line)) }
        let tests = Set(plan.tests.values.joined().map(\.title))
        var templates: [Place: FakeTemplate] = [:]
        for file in plan.modules.flatMap(\.files) {
            guard let wanted = lines[file.path] else { continue }
            for (line, template) in FakeTemplate.around(wanted, in: file) where !tests.contains(template.title) {
                templates[Place(file: file.path, line: line)] = template
            }
        }
        return templates
    }

    private func text(_ place: Place) -> String { "\(path(place.file)):\(place.line)" }

    private func path(_ file: String) -> String {
        let folder = root.path.hasSuffix("/") ? root.path : root.path + "/"
        return String(file.trimmingPrefix(folder))
    }
}
