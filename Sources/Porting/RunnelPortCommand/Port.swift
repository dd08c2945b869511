import Foundation

/// One run of the tool, from folders to a package that builds.
struct Port {
    private let options: Options
    private let progress: ProgressLog
    private let app: App
    private let output: OutputFolder

    /// Refuses what it can before anything is written.
    init(_ options: Options, progress: ProgressLog) throws {
        self.options = options
        self.progress = progress
        output = try OutputFolder(options.output)
        app = try App(options, avoiding: output)
    }

    func run() throws -> Report {
        #if canImport(Darwin)
        throw Refusal("It has to ask a compiler for Linux. Run it there, or in a container.")
        #else
        var manifest = Manifest(
            name: app.name, runnel: try options.runnel.map { try PackageLocation($0) } ?? .ofThisTool(),
            packages: try options.packages.map { try PackageLocation($0) }, settings: options.settings)
        try manifest.checkIdentities(for: output.url)
        let swiftPM = SwiftPM(package: output.url)
        try output.claim()

        progress.begin("Reading the imports of \(counted(app.files.count, "Swift file"))")
        var compiler = try Compiler(app.files, in: output.scratch, settings: options.settings)
        let imports = try compiler.imports()
        let modules = ModulePlan(app, imports: imports).modules
        let writer = PackageWriter(output: output, app: app, modules: modules, imports: imports)

        progress.begin("Building Runnel\(options.packages.isEmpty ? "" : " and the packages")")
        if !options.packages.isEmpty {
            try writer.writeProbe(manifest)
            manifest.products = try swiftPM.products(of: manifest.packages, supplying: modules.allImports)
        }
        try writer.writeProbe(manifest)
        compiler.searchFlags = try swiftPM.searchFlags(afterBuilding: Manifest.probe)

        var sieve = Sieve(files: app.files, compiler: compiler, progress: progress)
        for module in modules { try sieve.sift(module) }
        repeat {
            progress.begin("Building the package, with \(counted(sieve.verdicts.keptCount, "file"))")
            try writer.write(manifest, keeping: sieve.verdicts.isKept)
        } while try !sieve.accepts(swiftPM.buildWithTests())

        let report = Report(app: app, modules: modules, verdicts: sieve.verdicts, output: options.output)
        try output.write(report.json() + "\n", to: "report.json")
        return report
        #endif
    }
}
