import Foundation
import RunnelPortCutting
import RunnelPortProject

/// Reads the files of the targets that the tests reach, and works out what depends on what.
///
/// Xcode lets a file import any module that happens to have been built, so the edges come from the imports.
struct Planner {
    private let fakeFolders: FakeFolders
    private let toolchain: Toolchain
    private let reader: SourceReader
    private let extraConditions: [String]
    private var targets: [Target]
    private var looseFakes: [URL]
    private let importable: Set<String>
    private var answers: [[String]: Data] = [:]
    private var read: [String: Module] = [:]

    init(_ project: Project, fakes: FakeFolders, conditions: [String], toolchain: Toolchain, reader: SourceReader) {
        self.reader = reader
        fakeFolders = fakes
        self.toolchain = toolchain
        extraConditions = conditions
        targets = project.targets
        looseFakes = fakes.loose
        importable = Set(project.targets.map(\.name) + project.missing.flatMap(\.modules) + fakes.modules.keys)
    }

    consuming func plan() async throws -> Plan {
        let settings = targets.first?.settings ?? SwiftSettings()
        for (name, files) in fakeFolders.modules.sorted(by: { $0.key < $1.key }) {
            if AppleSDK.standIns.contains(name) {
                looseFakes += files
            } else if !targets.contains(where: { $0.name == name && $0.origin == .own }) {
                // A fake module takes the place of a dependency, whether or not that could be had.
                targets.removeAll { $0.name == name }
                targets.append(Target(fakeNamed: name, settings: settings))
            }
        }
        let own = targets.filter { $0.origin == .own }
        let tests = own.filter { if case .tests = $0.kind { true } else { false } }
        let roots = (tests.isEmpty ? own : tests).map(\.name)
        let conditions = try await conditions(for: settings, origin: .own)
        let loose = try await reader.read(looseFakes, conditions: conditions, areFakes: true)
        try await readModules(roots + loose.flatMap(\.outline.imports))

        let candidates = ordered(from: roots).filter { $0.origin == .own && !$0.files.isEmpty && $0.kind != .macro }
            .map { FakePlacement.Candidate(name: $0.name, files: $0.files, upstream: Set($0.upstream)) }
        for fake in loose {
            for name in FakePlacement.modules(for: fake, among: candidates) { read[name]?.files.append(fake) }
        }
        let modules = ordered(from: roots)
        let hosts = own.filter { target in
            modules.contains { $0.mainBundle == target.name } && !modules.contains { $0.name == target.name }
        }
        return Plan(
            modules: modules,
            fakes: loose
                + modules.filter { $0.origin == .own }.flatMap(\.files).filter {
                    $0.isFake && !looseFakes.contains($0.url)
                }, hosts: hosts)
    }

    private mutating func readModules(_ names: [String]) async throws {
        for name in names where read[name] == nil {
            guard var target = targets.first(where: { $0.name == name }) else { continue }
            if target.origin == .own {
                target.settings.conditions += extraConditions
                target.bundle.resources.insert(contentsOf: fakeFolders.resources, at: 0)
            }
            var module = Module(
                name: name, kind: target.kind, origin: target.origin, settings: target.settings, bundle: target.bundle,
                testPlan: target.testPlan)
            if case .c = target.kind {
                module.cSources = target.sources
            } else {
                let conditions = try await conditions(for: target.settings, origin: target.origin)
                module.files =
                    try await reader.read(target.sources, conditions: conditions)
                    + reader.read(fakeFolders.modules[name] ?? [], conditions: conditions, areFakes: true)
            }
            read[name] = module
            try await readModules(needs(of: module))
        }
    }

    /// The targets that `module` imports, and the macros and C targets that it declares, which need no import.
    private func needs(of module: Module) -> [String] {
        let declared = Set(targets.first { $0.name == module.name }?.dependencies ?? [])
        let imports = module.imports
        return targets.filter { target in
            switch target.kind {
            case .macro, .c: declared.contains(target.name) || imports.contains(target.name)
            case .app, .library: imports.contains(target.name)
            case .tests: false
            }
        }.map(\.name)
    }

    /// An import that would close a cycle gets no edge, and so finds no module.
    private func ordered(from roots: [String]) -> [Module] {
        var result: [Module] = []
        var entered: Set<String> = []
        func visit(_ name: String) {
            guard var module = read[name], entered.insert(name).inserted else { return }
            let needs = needs(of: module)
            needs.forEach(visit)
            let reached = Set(result.filter { needs.contains($0.name) }.flatMap { [$0.name] + $0.upstream })
            module.upstream = result.map(\.name).filter(reached.contains)
            result.append(module)
        }
        roots.forEach(visit)
        return result
    }

    private mutating func conditions(for settings: SwiftSettings, origin: Target.Origin) async throws -> Conditions {
        var settings = settings
        settings.packageName = nil
        let flags = Toolchain.flags(for: settings)
        let known = if let data = answers[flags] { data } else { try await toolchain.conditionAnswers(for: settings) }
        answers[flags] = known
        let isForLinux = origin == .dependency(supportsLinux: true)
        let system = try toolchain.modules()
        let modules =
            isForLinux
            ? system.union(["Combine"]).union(targets.map(\.name))
            : system.subtracting(AppleSDK.absent).union(AppleSDK.modules).union(importable).union(
                RunnelLibraries.optional
            ).union(["RunnelSimulation", "RunnelTesting", "RunnelUITesting"])
        return Conditions(compilerAnswers: known, importable: modules, isForLinux: isForLinux)
    }
}
