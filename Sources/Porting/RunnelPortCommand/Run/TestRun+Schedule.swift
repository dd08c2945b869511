import Foundation
import RunnelPortCutting
import RunnelPortProject

/// Rewrites the report of a failing schedule, so that it names the app's own lines and a timeline that still exists.
extension TestRun {
    private var buildFolder: URL { bundles.deletingLastPathComponent() }

    /// Call this before the test's home is deleted, since the timeline is there.
    func rewritingSchedule(of outcome: Outcome) throws -> Outcome {
        guard var failure = outcome.scheduleFailure else { return outcome }
        var outcome = outcome
        // A test that empties its temporary folder may have deleted the page.
        if let page = failure.timeline, let html = try? String(contentsOf: page, encoding: .utf8) {
            let kept = buildFolder.appending(path: "Timelines/\(Fingerprint([id])).html")
            try kept.update(to: inAppsLines(html))
            outcome.messages = outcome.messages.map { $0.replacing(page.path, with: kept.path) }
            failure.timeline = kept
        }
        (failure.message, failure.racedSteps) = (inAppsLines(failure.message), failure.racedSteps.map(inAppsLines))
        (outcome.messages, outcome.scheduleFailure) = (outcome.messages.map(inAppsLines), failure)
        return outcome
    }

    /// Debug information ignores `#sourceLocation` inside a macro such as `#expect`, and names a line of the copy.
    private func inAppsLines(_ text: String) -> String {
        let targets = buildFolder.appending(path: "Targets")
        let modules = [module] + ((try? FileManager.default.contentsOfDirectory(atPath: targets.path)) ?? [])
        var known: [Substring: String] = [:]
        return text.replacing(#/(\d+-[\w.]+\.swift):(\d+)/#) { match in
            if let line = known[match.0] { return line }
            let copy = modules.lazy.compactMap {
                try? Data(contentsOf: targets.appending(path: "\($0)/Sources/\(match.1)"))
            }.first
            let place = copy.flatMap { Place(atLine: Int(match.2) ?? 0, ofCopy: Array($0)) }
            // The name goes into a page's data too, so it loses what would need escaping there.
            let name = place.map { URL(filePath: $0.file).lastPathComponent.filter { !"<>&\"\\".contains($0) } }
            known[match.0] = place.map { "\(name ?? ""):\($0.line)" } ?? String(match.0)
            return known[match.0] ?? ""
        }
    }
}
