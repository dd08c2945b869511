import Foundation
import RunnelPortCutting
import RunnelPortProject

/// Writes a module's copies, and runs the compiler on them.
struct ModuleCompiler: Sendable {
    struct Copy: Sendable {
        let source: URL
        /// The object file. Its name has a hash of the source, so it exists only if exactly that source has compiled.
        let object: URL
        let size: Int
    }

    let moduleFile: URL
    private let folder: URL
    private let command: [String]
    private let prelude: String
    private let paths: Set<String>

    init(_ module: Module, upstream: [BuiltModule], context: BuildContext) {
        folder = context.folder(of: module)
        moduleFile = context.modulesFolder.appending(path: module.name + ".swiftmodule")
        command =
            context.toolchain.frontend
            + ["-module-name", module.name, "-parse-as-library", "-enable-testing", "-enable-cross-import-overlays"]
            + ["-Onone", "-diagnostic-style", "llvm", "-I", context.modulesFolder.path] + context.libraries.searchFlags
            + upstream.flatMap(\.compilerFlags) + Toolchain.flags(for: Toolchain.lenient(module.settings))
            // No sanitizer is linked. The simulation defines its hooks, to see each use of shared memory.
            + (context.watchesMemory ? ["-sanitize=thread"] : [])
        let imports =
            ["RunnelPortRuntime"] + (module.isTests ? ["RunnelPortingTesting", "RunnelPortRunner"] : ["RunnelPorting"])
        prelude =
            imports.map { "@_exported import \($0)\n" }.joined()
            + BundleWriter.prelude(module: module.name, isPackageTarget: module.isInAPackage, contents: module.bundle)
        paths = Set((module.files + context.plan.fakes).map(\.path) + [MissingTypes.path])
    }

    /// All that the result depends on, besides the files.
    var inputs: [String] { command + [prelude] }

    /// Writes the cutter's files in their order, and then the placeholders and the prelude.
    func write(_ cutter: ModuleCutter) throws -> [Copy] {
        let texts = cutter.files.map(\.text) + [cutter.missingTypes.text, prelude].map { Array($0.utf8) }
        let names = cutter.files.map { $0.source.url.lastPathComponent } + ["Placeholders.swift", "Prelude.swift"]
        return try texts.indices.map { index in
            // The number keeps files of one name apart.
            let name =
                "\(index)-" + names[index].filter { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == ".") }.suffix(80)
            let source = folder.appending(path: "Sources/" + name)
            try source.update(to: Data(texts[index]))
            let object = folder.appending(path: "Objects/\(index)-\(Fingerprint(bytes: texts[index])).o")
            return Copy(source: source, object: object, size: texts[index].count)
        }
    }

    /// Removes the object files of earlier versions of the sources, and returns the paths of the current ones.
    func keepOnlyObjects(of copies: [Copy]) throws -> [String] {
        let objects = folder.appending(path: "Objects")
        try objects.makeFolder()
        let current = Set(copies.map(\.object.lastPathComponent))
        for name in try FileManager.default.contentsOfDirectory(atPath: objects.path) where !current.contains(name) {
            try objects.appending(path: name).remove()
        }
        return copies.map(\.object.path)
    }

    func emitModule(_ copies: [Copy]) async throws -> Invocation {
        try moduleFile.remove()
        return try await run(
            ["-emit-module", "-experimental-skip-non-inlinable-function-bodies", "-o", moduleFile.path]
                + copies.map(\.source.path))
    }

    func compile(_ batch: [Int], of copies: [Copy]) async throws -> Invocation {
        let inputs = copies.indices.flatMap { (batch.contains($0) ? ["-primary-file"] : []) + [copies[$0].source.path] }
        let result = try await run(
            ["-c", "-gline-tables-only"] + inputs + batch.flatMap { ["-o", copies[$0].object.path] })
        if !result.succeeded { for index in batch { try copies[index].object.remove() } }
        return result
    }

    func errors(in result: Invocation) -> [Diagnostic] { Diagnostic.errors(in: result.output, files: paths) }

    private func run(_ action: [String]) async throws -> Invocation {
        try await Jobs.run(command + action, in: folder)
    }
}
