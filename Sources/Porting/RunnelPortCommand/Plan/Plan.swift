import Foundation
import RunnelPortCutting
import RunnelPortProject

/// The modules that an app's tests need, with the fakes in their places.
struct Plan: Sendable {
    /// Each module comes after the modules that it imports.
    let modules: [Module]
    let fakes: [SourceFile]
    /// The outlines of all their files.
    let catalog: Catalog
    /// The bundles of the modules, and of the apps that host tests.
    let bundles: [(name: String, contents: BundleContents)]
    /// The tests, by the name of their module.
    let tests: [String: [TestFunction]]

    init(modules: [Module], fakes: [SourceFile], hosts: [Target]) {
        let catalog = Catalog(modules.flatMap(\.files).map(\.outline) + fakes.map(\.outline))
        self.modules = modules
        self.fakes = fakes
        self.catalog = catalog
        bundles = modules.map { ($0.name, $0.bundle) } + hosts.map { ($0.name, $0.bundle) }
        tests = Dictionary(
            uniqueKeysWithValues: modules.filter(\.isTests).map {
                ($0.name, TestFunction.all(in: $0.files, catalog: catalog))
            })
    }

    func upstream(of module: Module) -> [Module] { modules.filter { module.upstream.contains($0.name) } }

    func preparation(for module: Module, available: Set<String>, standIns: Set<String>) -> Preparation {
        // A missing framework may have brought any of the stand-ins that the module's other files ask for by name.
        var preparation = Preparation(
            available: available, standIns: standIns,
            umbrella: module.imports.intersection(standIns).union(AppleSDK.brought.subtracting(modules.map(\.name)))
                .sorted())
        preparation.tests = tests[module.name] ?? []
        preparation.fakes = Fakes(fakes, for: module.files, app: modules.flatMap(\.files).filter { !$0.isFake })
        let users = modules.filter { $0.name == module.name || $0.upstream.contains(module.name) }.flatMap(\.files)
        preparation.unused = Preparation.unusedMocks(in: module.files, users: users + fakes)
        return preparation
    }
}
