import Foundation
import FoundationXML

/// How the shared schemes and their test plans run one test target.
package struct TestPlan: Equatable, Sendable {
    /// One scheme's or plan's choice of tests, by names such as `Suite` and `Suite/test`.
    private struct Selection: Equatable {
        var selected: [String]?
        var skipped: [String]
    }

    /// The environment of the first scheme or plan that runs the target.
    package private(set) var environment: [String: String] = [:]
    private var selections: [Selection] = []

    /// Whether every scheme and plan that has the target leaves this test out. `title` is as in `Suite.test(label:)`.
    package func skips(_ title: String) -> Bool {
        func path(_ name: String) -> [Substring] { name.prefix { $0 != "(" }.split { "./".contains($0) } }
        func includes(_ name: String) -> Bool { path(title).starts(with: path(name)) }
        return !selections.isEmpty
            && selections.allSatisfy {
                $0.skipped.contains(where: includes) || $0.selected?.contains(where: includes) == false
            }
    }

    /// The plans in the shared schemes of `containers`, by the names of their targets.
    static func all(inSchemesOf containers: [URL]) throws -> [String: TestPlan] {
        var plans: [String: TestPlan] = [:]
        func add(_ selection: Selection, environment: [String: String], to target: String) {
            plans[target, default: TestPlan(environment: environment)].selections.append(selection)
        }
        for container in containers.uniqued() {
            let folder = container.following("xcshareddata/xcschemes")
            for name in (try? folder.names()) ?? [] where name.fileExtension == "xcscheme" {
                let scheme = try folder.following(name).parsed(as: "XML") { try XMLDocument(data: $0) }
                let files = try scheme.values(at: "//TestAction//TestPlanReference/@reference")
                    .compactMap { container.parent.following(String($0.trimmingPrefix("container:"))).onDisk }
                for file in files {
                    let plan = try file.parsed(as: "a test plan") { try JSONDecoder().decode(PlanFile.self, from: $0) }
                    for entry in plan.testTargets {
                        let selection = Selection(
                            selected: entry.enabled == false ? [] : entry.selectedTests?.names,
                            skipped: entry.skippedTests?.names ?? [])
                        add(selection, environment: plan.environment, to: entry.target.name)
                    }
                }
                guard files.isEmpty else { continue }
                let action =
                    try scheme.values(at: "//TestAction/@shouldUseLaunchSchemeArgsEnv") == ["YES"]
                    ? "LaunchAction" : "TestAction"
                let variables = "//\(action)//EnvironmentVariable[@isEnabled='YES']"
                let environment = Dictionary(
                    try zip(scheme.values(at: variables + "/@key"), scheme.values(at: variables + "/@value"))
                ) { $1 }
                for target in try scheme.nodes(forXPath: "//TestAction//TestableReference") {
                    let isSkipped = try target.values(at: "@skipped") == ["YES"]
                    let isListed = try target.values(at: "@useTestSelectionWhitelist") == ["YES"]
                    let selection = Selection(
                        selected: isSkipped
                            ? [] : isListed ? try target.values(at: "SelectedTests/Test/@Identifier") : nil,
                        skipped: try target.values(at: "SkippedTests/Test/@Identifier"))
                    add(
                        selection, environment: environment,
                        to: try target.values(at: "BuildableReference/@BlueprintName").first ?? "")
                }
            }
        }
        return plans
    }
}

extension XMLNode {
    fileprivate func values(at path: String) throws -> [String] { try nodes(forXPath: path).compactMap(\.stringValue) }
}
