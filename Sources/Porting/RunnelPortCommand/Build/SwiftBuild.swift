import Foundation
import RunnelPortCutting
import RunnelPortProject

/// Builds a Swift module from copies of its files, and cuts the copies until the compiler takes them.
///
/// Signatures are settled first, by emitting the module without its bodies. Then each file is compiled by itself, so a
/// cut or an edit in one body costs one file.
struct SwiftBuild {
    private struct State: Codable {
        let interface: Fingerprint
        let cuts: ModuleCutter.Saved
    }

    private let module: Module
    /// What the cuts depend on, besides the files.
    private let inputs: [String]
    private let context: BuildContext
    private let compiler: ModuleCompiler
    private var cutter: ModuleCutter

    init(_ module: Module, upstream: [BuiltModule], context: BuildContext) async throws {
        self.module = module
        self.context = context
        compiler = ModuleCompiler(module, upstream: upstream, context: context)

        let (plan, standIns) = (context.plan, context.libraries.standIns)
        let available = try context.toolchain.modules().union(context.libraries.modules)
            .union(upstream.filter(\.isImportable).map(\.name) + [module.name])
        let preparation = plan.preparation(for: module, available: available, standIns: standIns)
        let launch = Launch(of: module.kind == .app ? module.files : [], catalog: plan.catalog)
        var gaps = Gaps(merging: upstream.map(\.gaps))
        gaps.add(launch)
        inputs = [context.stamp] + compiler.inputs + upstream.map(\.stamp) + launch.summary
        let imported = plan.upstream(of: module).filter { $0.kind != .macro }
        cutter = ModuleCutter(
            files: try await module.files.concurrentMap { preparation.copy(of: $0) },
            missingTypes: MissingTypes(
                module: module.name, files: module.files, available: available,
                upstream: imported.map { ($0.name, $0.files) }, gaps: gaps),
            upstreamGaps: gaps, catalog: plan.catalog, upstream: imported.flatMap(\.files))
    }

    consuming func run() async throws -> BuiltModule {
        let stateFile = context.folder(of: module).appending(path: "cuts.json")
        let interface = Fingerprint(
            inputs + [cutter.missingTypes.text] + cutter.files.map(\.interface.description))
        if let state = try? JSONDecoder().decode(State.self, from: Data(contentsOf: stateFile)),
            state.interface == interface,
            state.cuts.suits(context.plan.catalog), compiler.moduleFile.exists
        {
            cutter.restore(state.cuts)
        } else {
            try context.folder(of: module).remove()
            cutter.begin()
            try await settleSignatures()
        }
        while try await !settleBodies(forgetting: stateFile) {
            try await settleSignatures()
        }
        for file in module.files { file.releaseTree() }
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        try stateFile.update(to: encoder.encode(State(interface: interface, cuts: cutter.saved)))
        return BuiltModule(
            name: module.name, stamp: try compiler.moduleFile.stamp(),
            linkerInputs: try compiler.keepOnlyObjects(of: compiler.write(cutter)),
            gaps: cutter.gaps, copies: cutter.files)
    }

    private mutating func settleSignatures() async throws {
        context.progress.say("Checking the signatures of \(module.name), in \(counted(module.files.count, "file"))")
        _ = try compiler.keepOnlyObjects(of: [])
        while true {
            let result = try await compiler.emitModule(compiler.write(cutter))
            if result.succeeded { return }
            let errors = compiler.errors(in: result)
            guard !errors.isEmpty else {
                throw result.refusal("\(module.name) does not compile, and the errors name none of its files.")
            }
            _ = try cutter.repair(errors)
        }
    }

    /// Compiles and cuts the files until each has an object file. Returns false if a cut changed something that other
    /// files could depend on, in which case the whole module must be compiled again.
    ///
    /// It does not stop at the first such cut, so that one recompilation serves all of them.
    private mutating func settleBodies(forgetting state: URL) async throws -> Bool {
        var keptInterface = true
        var suspects: Set<Int> = []
        var alone: Set<Int> = []
        var isFirstRound = true
        while true {
            let copies = try compiler.write(cutter)
            let pending = copies.indices.filter { !copies[$0].object.exists }
            if pending.isEmpty { return keptInterface }
            let own = pending.count { $0 < cutter.files.count }
            if isFirstRound, own > 0 { context.progress.say("Compiling \(counted(own, "file")) of \(module.name)") }
            isFirstRound = false

            // A batch with one error produces no object files. So the files that were just cut, which may well fail
            // again, get batches of their own.
            let together = pending.filter { !alone.contains($0) }
            let batches =
                Self.batches(together.filter(suspects.contains), of: copies)
                + Self.batches(together.filter { !suspects.contains($0) }, of: copies)
                + pending.filter(alone.contains).map { [$0] }
            let results = try await batches.concurrentMap { [compiler] in try await compiler.compile($0, of: copies) }
            var errors: [Diagnostic] = []
            for (batch, result) in zip(batches, results) where !result.succeeded {
                let found = compiler.errors(in: result)
                errors += found
                guard found.isEmpty else { continue }
                guard batch.count > 1 || (batch[0] < cutter.files.count && cutter.trapAllBodies(in: batch[0])) else {
                    throw result.refusal(
                        "\(copies[batch[0]].source.lastPathComponent) of \(module.name) does not compile.")
                }
                alone.formUnion(batch)
            }
            guard !errors.isEmpty else { continue }
            let changes = try cutter.repair(errors)
            if changes.reachInterface {
                keptInterface = false
                try state.remove()
            }
            suspects = changes.files
        }
    }

    /// Splits the files into few batches, because each batch parses the whole module. A large module gets enough
    /// batches to use every core and to limit each compiler's memory.
    private static func batches(_ files: [Int], of copies: [ModuleCompiler.Copy]) -> [[Int]] {
        let size = files.map { copies[$0].size }.reduce(0, +)
        let count = min(files.count, max(size / 500_000 + 1, size > 60_000 ? Jobs.width : 1))
        var batches = [(size: Int, files: [Int])](repeating: (0, []), count: count)
        for file in files.sorted(by: { copies[$0].size > copies[$1].size }) {
            let lightest = batches.indices.min { batches[$0].size < batches[$1].size } ?? 0
            batches[lightest].size += copies[file].size
            batches[lightest].files.append(file)
        }
        return batches.map { $0.files.sorted() }
    }
}
