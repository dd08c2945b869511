import Foundation

extension Project {
    /// Makes targets of an app's folders. `imports` gives the top-level modules that a file imports.
    package init(folders: Folders, sources: PackageSources, imports: (URL) -> Set<String>) throws {
        guard !folders.sources.isEmpty else { throw Refusal("No folder of sources was given.") }
        let given = try GivenFolder.all(in: folders)
        let parents = given.map(\.url.parent)
        let root = sequence(first: parents[0]) { $0.parent }.first { candidate in
            candidate.path == "/" || parents.allSatisfy { $0.isInside(anyOf: [candidate]) }
        }
        self.init(name: given[0].module, root: root ?? parents[0], targets: [])

        let imported = Dictionary(uniqueKeysWithValues: given.flatMap(\.sources).map { ($0, imports($0)) })
        try addTargets(for: given, imports: imported, settings: folders.settings)
        let fromFolders = targets.indices

        let excluded = folders.excluding.map { $0.absoluteURL.resolvingSymlinksInPath() }
        let packages = given.flatMap(\.packages)
        let pins = try Pins(packages.map { $0.following("Package.resolved") })
        let finder = try SourceFinder(sources, near: [self.root] + packages)
        try PackageResolver(sources: sources, finder: finder, pins: pins, excluding: excluded)
            .resolve(own: packages.map { PackageReference(folder: $0, origin: .own) }, uses: [:], taken: [], in: &self)

        let modules = targets.filter { !$0.holdsTests }.map(\.name)
        for index in fromFolders {
            let wanted = Set(targets[index].sources.flatMap { imported[$0] ?? [] })
            targets[index].dependencies += modules.filter(wanted.contains)
        }
        finish(excluding: [])
    }

    private mutating func addTargets(for given: [GivenFolder], imports: [URL: Set<String>], settings: SwiftSettings)
        throws
    {
        let sourceModules = Set(given.filter { !$0.holdsTests }.map(\.module))
        let everyImport = Set(imports.values.joined())
        var strayTests: [URL] = []
        for folder in given {
            let tests =
                folder.holdsTests ? [] : folder.sources.filter { Self.declaresTests($0, imports: imports[$0] ?? []) }
            let files = folder.sources.filter { !tests.contains($0) }
            strayTests += tests
            // A further folder is a framework if it is imported or imports another, and else more of the first.
            let others = sourceModules.subtracting([folder.module])
            let standsAlone =
                everyImport.contains(folder.module) || files.contains { imports[$0]?.isDisjoint(with: others) == false }
            let module =
                folder.holdsTests
                ? folder.module + (sourceModules.contains(folder.module) ? "Tests" : "")
                : standsAlone ? folder.module : name
            if let index = targets.firstIndex(where: { $0.name == module }) {
                targets[index].sources += files
                targets[index].bundle.resources += folder.resources
            } else {
                let info = folder.info(for: folder.holdsTests ? .unitTests : module == name ? .app : .library)
                let bundle = try BundleContents(resources: folder.resources, entries: info)
                let kind: Target.Kind = folder.holdsTests ? .tests(host: name) : module == name ? .app : .library
                targets.append(Target(name: module, kind: kind, sources: files, settings: settings, bundle: bundle))
            }
        }
        if let first = targets.firstIndex(where: \.holdsTests) {
            targets[first].sources += strayTests
        } else if !strayTests.isEmpty {
            targets.append(
                Target(name: name + "Tests", kind: .tests(host: name), sources: strayTests, settings: settings))
        }
        let modules = targets.filter { !$0.holdsTests }.map(\.name)
        for index in targets.indices where targets[index].holdsTests { targets[index].dependencies = modules }
    }

    /// Whether the file declares a test. Importing a testing library is not enough, since a mock or a custom assertion
    /// does that too.
    private static func declaresTests(_ file: URL, imports: Set<String>) -> Bool {
        guard !imports.isDisjoint(with: ["XCTest", "Testing"]), let text = try? file.text() else { return false }
        let test = #"(?m)^(?!\s*//).*(\bfunc\s+test\w*\s*\(\s*\)|@(Test|Suite)\b)"#
        return text.range(of: test, options: .regularExpression) != nil
    }
}

extension Target {
    fileprivate var holdsTests: Bool { if case .tests = kind { true } else { false } }
}
