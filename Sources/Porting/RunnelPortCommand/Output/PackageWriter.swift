import Foundation

/// Writes the package: a manifest, a prelude for each module, and links to the app's files.
struct PackageWriter {
    let output: OutputFolder
    let app: App
    let modules: [Module]
    let imports: [FileID: Set<String>]

    /// Writes a package with the dependencies and none of the app.
    func writeProbe(_ manifest: Manifest) throws {
        let imports = modules.allImports.union(modules.contains { $0.role == .tests } ? [Manifest.simulation] : [])
        let probe = Module(name: Manifest.probe, role: .app, imports: imports)
        try write(manifest, modules: [probe]) { _ in true }
    }

    func write(_ manifest: Manifest, keeping isKept: (FileID) -> Bool) throws {
        try write(manifest, modules: modules, keeping: isKept)
        for module in modules where module.role != .fake { try ResourceBundle(module: module).write(in: output) }
    }

    private func write(_ manifest: Manifest, modules: [Module], keeping isKept: (FileID) -> Bool) throws {
        try output.clear()
        var fixtures: [String: [String]] = [:]
        for module in modules {
            try output.write(Prelude.text(for: module, host: app.name), to: "\(module.folder)/\(Prelude.fileName)")
            for file in module.files.filter(isKept).map({ app.files[$0] }) {
                try output.link("\(module.folder)/\(Self.place(of: file, named: file.linkName))", to: file.url)
            }
            // Tests also find their fixtures from `#filePath`.
            for file in module.role == .tests ? module.resources : [] {
                let place = Self.place(of: file, named: file.name.tamed)
                guard !output.has("\(module.folder)/\(place)") else { continue }
                try output.link("\(module.folder)/\(place)", to: file.url)
                fixtures[module.target, default: []].append(place)
            }
        }
        try writeFakeNames()
        let text = manifest.text(for: modules, hasFakeModules: !fakes.isEmpty, in: output.url) {
            fixtures[$0.target] ?? []
        }
        try output.write(text, to: "Package.swift")
    }

    private var fakes: [Module] { modules.filter { $0.role == .fake } }

    private static func place(of file: AppFile, named name: String) -> String {
        // SwiftPM passes over a folder whose name begins with a dot, which the one that was named may.
        (file.path.dropLast().map { String($0.tamed.drop { $0 == "." }) } + [name]).joined(separator: "/")
    }

    /// Names each fake module as Sources/Engine/CRunnelCombine names the engine, with the submodules that are imported.
    private func writeFakeNames() throws {
        guard !fakes.isEmpty else { return }
        let folder = "Sources/\(Manifest.fakeNames)/"
        let imported = Set(imports.values.joined()).sorted().map { $0.split(separator: ".") }
        var map = ""
        for fake in fakes {
            let parts = imported.filter { $0.count == 2 && $0[0] == fake.name }.map { "    module \($0[1]) {}\n" }
            map +=
                "module \(fake.name) {\n    header \"\(fake.name).h\"\n    export *\n\(parts.joined())}\nmodule \(fake.target) {}\n"
            try output.write("#pragma clang module import \(fake.target)\n", to: folder + fake.name + ".h")
        }
        try output.write(map, to: folder + "module.modulemap")
    }
}
