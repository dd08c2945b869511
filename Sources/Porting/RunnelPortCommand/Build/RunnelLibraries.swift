import Foundation
import RunnelPortCutting
import RunnelPortProject

/// Runnel's stand-ins, simulation and test runner, as SwiftPM built them. All of a user's apps share one build.
struct RunnelLibraries: Sendable {
    /// The libraries that are built only for an app that imports them.
    static let optional: Set<String> = [
        "Runnel", "RunnelDiff", "RunnelNavigation", "RunnelOperators", "RunnelQuery", "RunnelUIKit",
    ]
    /// The products that are not named as the app imports them.
    private static let aliases: [String: String] = ["RunnelUIKit": "RunnelHeadlessBindings"]
    private static let name: String = "RunnelPortLibraries"

    /// A static library with all the libraries' code, and the `main` of a test program.
    let archive: URL
    let searchFlags: [String]
    /// Apple's names for the stand-ins.
    let standIns: Set<String>
    /// Changes when the libraries are built again.
    let stamp: String

    var modules: Set<String> {
        standIns.union([
            "Runnel", "RunnelDiff", "RunnelSimulation", "RunnelTesting", "RunnelPorting", "RunnelUITesting",
        ]).union(extras)
    }
    private let extras: Set<String>

    init(runnel: PackageLocation, extras: Set<String>, buildSystem: String?, toolchain: Toolchain, cache: URL)
        async throws
    {
        let dependency = runnel.declaration(from: cache.appending(path: "Libraries/Any"))
        let key = Fingerprint([dependency, toolchain.version, buildSystem ?? ""] + extras.sorted())
        let folder = cache.appending(path: "Libraries/\(key)")
        let products = (["RunnelPorting", "RunnelPortRunner"] + extras.sorted().map { Self.aliases[$0] ?? $0 }).map {
            ".product(name: \($0.quoted), package: \(runnel.identity.quoted))"
        }
        try folder.appending(path: "Package.swift").update(to: Self.manifest(dependency, products))
        try folder.appending(path: "Sources/\(Self.name)/Program.swift").update(to: Self.program)

        let build =
            ["swift", "build", "--package-path", folder.path] + (buildSystem.map { ["--build-system", $0] } ?? [])
        let result = try await Self.run(build + ["--product", Self.name])
        guard result.succeeded else { throw result.refusal("Runnel does not build.") }
        let location = try await Self.run(build + ["--show-bin-path"]).output
        let built = URL(filePath: String(location.split(separator: "\n").last ?? ""))
        archive = built.appending(path: "lib\(Self.name).a")

        let sources = try runnel.folder(checkedOutIn: folder).appending(path: "Sources")
        let names = ["Engine/CRunnelCombine", "Porting/CRunnelAppleNames"].map {
            sources.appending(path: $0 + "/module.modulemap")
        }
        let cModules = ["Testing/CRunnelSeam/include", "Kit/CRunnelSQLite"].map {
            sources.appending(path: "\($0)/module.modulemap")
        }
        // One build system has a folder for modules, and the other leaves them among the products.
        searchFlags =
            ["-I", built.path, "-I", built.path + "/Modules"]
            + (names + cModules).flatMap { ["-Xcc", "-fmodule-map-file=" + $0.path] }
            + Self.aliases.flatMap { ["-module-alias", "\($0)=\($1)"] }
        let maps = try names.map { try String(contentsOf: $0, encoding: .utf8) }.joined()
        standIns = Set(maps.matches(of: #/(?m)^module (\w+) \{$/#).map { String($0.1) }.filter { !$0.hasPrefix("_") })
        stamp = try archive.stamp()
        self.extras = extras
    }

    /// Tries a command up to three times, because SwiftPM itself sometimes crashes inside Dispatch.
    private static func run(_ command: [String]) async throws -> Invocation {
        for _ in 1...2 {
            let result = try await Jobs.run(command)
            if result.succeeded || !result.output.contains("*** Program crashed") { return result }
        }
        return try await Jobs.run(command)
    }

    private static func manifest(_ dependency: String, _ products: [String]) -> String {
        """
        // swift-tools-version: 6.1
        import PackageDescription

        let package = Package(
            name: "\(name)",
            products: [.library(name: "\(name)", type: .static, targets: ["\(name)"])],
            dependencies: [\(dependency)],
            targets: [.target(name: "\(name)", dependencies: [\(products.joined(separator: ", "))])]
        )

        """
    }

    private static let program: String = """
        import RunnelPortRunner

        @_cdecl("main") public func runOneTest() -> Int32 { RunnelTests.main() }

        """
}

extension PackageLocation {
    fileprivate func folder(checkedOutIn package: URL) throws -> URL {
        if case .folder(let url) = self { return url }
        let checkouts = package.appending(path: ".build/checkouts")
        return checkouts.appending(
            path: try FileManager.default.contentsOfDirectory(atPath: checkouts.path).first ?? "")
    }
}
