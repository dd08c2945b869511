import Foundation

/// Puts questions to `swiftc`, about links to the app's files in a scratch folder.
struct Compiler {
    /// Where the modules of Runnel and of other packages are.
    var searchFlags: [String] = []

    private let files: [AppFile]
    private let ids: [String: FileID]
    private let folder: URL
    private let settings: BuildSettings
    private let indexReader: IndexReader

    init(_ files: [AppFile], in folder: URL, settings: BuildSettings) throws {
        self.files = files
        self.folder = folder
        self.settings = settings
        ids = Dictionary(uniqueKeysWithValues: zip(files.map(\.linkName), files.indices))
        indexReader = try IndexReader()
        if folder.exists { try FileManager.default.removeItem(at: folder) }
        try FileManager.default.createDirectory(
            at: folder.appending(path: "Modules"), withIntermediateDirectories: true)
        for file in files {
            try FileManager.default.createSymbolicLink(
                at: folder.appending(component: file.linkName), withDestinationURL: file.url)
        }
    }

    func errors(in result: Invocation) -> [Diagnostic] { Diagnostic.errors(in: result.output, files: ids) }

    /// What each file imports. The compiler is shown no modules at all, and so complains of each.
    func imports() throws -> [FileID: Set<String>] {
        let readable = files.indices.filter { FileManager.default.isReadableFile(atPath: files[$0].url.path) }
        let flags = ["-resolve-imports", "-parse-stdlib", "-nostdimport", "-show-diagnostics-after-fatal"]
        let result = try Invocation(
            ["swiftc", "-frontend", "-module-name", "RunnelImports"] + flags + commonFlags(for: .app) + paths(readable),
            in: folder)
        return errors(in: result).reduce(into: [:]) { imports, error in
            if let module = error.missingModule { imports[error.file, default: []].insert(module) }
        }
    }

    /// Type-checks `members` in spite of errors. There are no outlines if the compiler gave up.
    func survey(_ members: [FileID], of module: Module) throws -> (Invocation, [FileID: Outline]) {
        let store = folder.appending(path: "Index")
        if store.exists { try FileManager.default.removeItem(at: store) }
        let result = try compile(
            members, of: module,
            [
                "-typecheck", "-index-store-path", store.path, "-index-ignore-system-modules", "-Xfrontend",
                "-show-diagnostics-after-fatal",
            ])
        var outlines: [FileID: Outline] = [:]
        indexReader.read(store) { name, occurrences in
            if let id = ids[name] { outlines[id] = Outline(occurrences) }
        }
        return (result, outlines)
    }

    /// Compiles as far as the last diagnostic, and leaves the module where later ones find it.
    func emit(_ members: [FileID], of module: Module) throws -> Invocation {
        try compile(
            members, of: module,
            ["-emit-module", "-no-emit-module-separately-wmo", "-o", "Modules/\(module.target).swiftmodule"])
    }

    private func compile(_ members: [FileID], of module: Module, _ action: [String]) throws -> Invocation {
        try Data(Prelude.text(for: module).utf8).write(to: folder.appending(path: Prelude.fileName))
        let flags =
            ["-module-name", module.target, "-wmo", "-enable-testing", "-I", "Modules"]
            + (module.role == .tests ? ["-Xfrontend", "-enable-cross-import-overlays"] : [])
        return try Invocation(
            ["swiftc"] + action + flags + searchFlags + commonFlags(for: module.role) + [Prelude.fileName]
                + paths(members), in: folder)
    }

    private func commonFlags(for role: Module.Role) -> [String] {
        ["-parse-as-library", "-suppress-warnings", "-diagnostic-style", "llvm"] + settings.flags(for: role)
    }

    private func paths(_ members: [FileID]) -> [String] { members.map { folder.path + "/" + files[$0].linkName } }
}
