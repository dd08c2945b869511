import Foundation
import RunnelPortCutting
import RunnelPortProject

/// Builds a plan's modules, each as soon as those that it imports are built, and links a program for each test target.
struct Builder {
    let context: BuildContext

    var bundles: URL { context.folder.appending(path: "Bundles") }

    func buildModules() async throws -> [String: BuiltModule] {
        try context.modulesFolder.makeFolder()
        // A module of an earlier run must not answer an import that nothing supplies now.
        let current = Set(context.plan.modules.map { $0.name + ".swiftmodule" })
        for name in try FileManager.default.contentsOfDirectory(atPath: context.modulesFolder.path)
        where !current.contains(name) {
            try context.modulesFolder.appending(path: name).remove()
        }
        return try await withThrowingTaskGroup(of: BuiltModule.self) { group in
            var waiting = context.plan.modules
            var built: [String: BuiltModule] = [:]
            while true {
                for module in waiting where module.upstream.allSatisfy({ built[$0] != nil }) {
                    let upstream = module.upstream.compactMap { built[$0] }
                    group.addTask { [context] in try await Self.build(module, upstream: upstream, context: context) }
                    waiting.removeAll { $0.name == module.name }
                }
                do {
                    guard let next = try await group.next() else { return built }
                    built[next.name] = next
                } catch {
                    Invocation.stopAll()
                    throw error
                }
            }
        }
    }

    /// Lays out every module's bundle, and returns the program of each test target, inside its main bundle.
    func link(_ built: [String: BuiltModule]) async throws -> [String: URL] {
        let plan = context.plan
        let bundles = bundles
        _ = try await plan.bundles.concurrentMap { name, contents in
            try BundleWriter.write(contents, module: name, to: bundles.appending(component: name))
        }
        let programs = try await plan.modules.filter(\.isTests).concurrentMap { module in
            let program = try await link(module, built: built)
            let place = BundleWriter.executable(
                named: module.name + ".xctest", inBundleAt: bundles.appending(component: module.mainBundle))
            try FileManager.default.linkItem(at: program, to: place)
            return (module.name, place)
        }
        return Dictionary(uniqueKeysWithValues: programs)
    }

    private static func build(_ module: Module, upstream: [BuiltModule], context: BuildContext) async throws
        -> BuiltModule
    {
        switch module.kind {
        case .macro: try await MacroBuild(module: module, context: context).run()
        case .c(let c): try await CBuild(module: module, c: c, upstream: upstream, context: context).run()
        case .app, .library, .tests: try await SwiftBuild(module, upstream: upstream, context: context).run()
        }
    }

    private func link(_ module: Module, built: [String: BuiltModule]) async throws -> URL {
        let parts = (module.upstream + [module.name]).compactMap { built[$0] }
        let inputs = parts.flatMap(\.linkerInputs)
        let folder = context.folder(of: module).appending(path: "Program")
        let program = folder.appending(path: Fingerprint(inputs + parts.map(\.stamp) + [context.stamp]).description)
        if program.exists { return program }
        try folder.remove()
        try folder.makeFolder()
        // Nothing refers to the simulation's hooks or to the tests' entry points, so the linker is told to keep them.
        let linker = [
            "--whole-archive", context.libraries.archive.path, "--no-whole-archive",
            "--export-dynamic-symbol=runnel_test_*",
        ]
        // The linker takes a `%` in its output's path for a pattern, so it is given only the name. The driver
        // writes its list of libraries beside the first object, in a file that is named after the module. Without
        // `-module-name`, two targets that link at once could write and read the same file.
        let result = try await Jobs.run(
            [context.toolchain.driver, "-use-ld=lld", "-module-name", module.name, "-o", program.lastPathComponent]
                + inputs + linker.flatMap { ["-Xlinker", $0] }
                + ["-lXCTest", "-lTesting", "-lFoundationNetworking", "-lFoundationXML", "-lswiftObservation"],
            in: folder)
        guard result.succeeded else { throw result.refusal("The tests of \(module.name) do not link.") }
        return program
    }
}
