import Foundation
import RunnelPortProject

/// The Swift package through which `swift test` runs the app's tests.
///
/// For each of the app's tests, the package has one of the same name that asks the tool to run it in its own process.
/// So a trap skips only that test. Before the first test, the tool brings the app's build up to date.
struct TestPackage: Codable {
    /// The option by which those tests call the tool. It takes this file and a test's ID.
    static let option: String = "--run-for-package"
    static let fileName: String = "tests.json"

    let runs: [TestRun]
    let accepted: Set<String>

    static func runOne(_ arguments: ArraySlice<String>) async throws {
        guard arguments.count == 2, let path = arguments.first else {
            throw Refusal("\(option) is for the tool's own use.")
        }
        let package = try JSONDecoder().decode(TestPackage.self, from: Data(contentsOf: URL(filePath: path)))
        guard let test = package.runs.first(where: { $0.id == arguments.last }) else {
            throw Refusal("The app no longer has this test.")
        }
        let switched = ProcessInfo.processInfo.environment["RUNNEL_SIMULATE"]?.lowercased() ?? ""
        let exploring = Exploring()
        var outcome =
            ["1", "true", "yes", "on"].contains(switched) || exploring != nil
            ? try await test.outcome(exploring: exploring, accepting: package.accepted)
            : try await test.outcome(simulated: false, accepting: package.accepted)
        if let token = outcome.exploration?.token { outcome.messages.append("To run it again: RUNNEL_REPLAY=\(token)") }
        print(String(decoding: try JSONEncoder().encode(outcome), as: UTF8.self))
    }

    /// The package's files. `command` builds the app again, and leaves this value in `scratch`.
    func files(name: String, command: [String], scratch: URL) -> [String: String] {
        let modules = Dictionary(grouping: runs, by: \.module)
        let targets = modules.keys.sorted().map {
            "        .testTarget(name: \($0.quoted), dependencies: [\"RunnelRelay\"], path: \("Relays/\($0)".quoted)),\n"
        }
        var files = [
            "Package.swift": """
            // swift-tools-version: 6.1
            // Written by runnel-port, which replaces this file at each run.

            import PackageDescription

            let package = Package(
                name: \(name.quoted),
                targets: [
                    .target(name: "RunnelRelay", path: "Relays/RunnelRelay"),
            \(targets.joined())    ]
            )

            """,
            "Relays/RunnelRelay/Relay.swift": Self.relay(
                command: command, list: scratch.appending(path: Self.fileName), ids: runs.map(\.id)),
        ]
        for (module, runs) in modules { files["Relays/\(module)/Tests.swift"] = Self.tests(runs) }
        return files
    }

    private static func tests(_ runs: [TestRun]) -> String {
        func identifier(_ text: some StringProtocol) -> String {
            "`" + text.map { $0.isLetter || $0.isNumber ? "\($0)" : "_" }.joined() + "`"
        }
        var taken: Set<String> = []
        let suites = Dictionary(grouping: runs) { identifier($0.owner.isEmpty ? "Tests" : $0.owner) }.sorted {
            $0.key < $1.key
        }.map { owner, runs in
            let isXCTest = !runs[0].isSwiftTesting
            let functions = runs.map { test in
                var name = String(test.name.prefix { $0 != "(" })
                while !taken.insert(owner + identifier(name)).inserted { name += "_" }
                let call = "Relay(\(test.id.quoted)).\(isXCTest ? "tellXCTest" : "tellSwiftTesting")()"
                return "    \(isXCTest ? "" : "@Test ")func \(identifier(name))() throws { try \(call) }\n"
            }
            return (isXCTest ? "final class \(owner): XCTestCase" : "struct \(owner)") + " {\n\(functions.joined())}\n"
        }
        return "import RunnelRelay\nimport Testing\nimport XCTest\n\n" + suites.joined(separator: "\n")
    }
}
