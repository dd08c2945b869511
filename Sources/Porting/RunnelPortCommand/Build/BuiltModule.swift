import Foundation
import RunnelPortCutting

/// What a module's build leaves for the modules that import it, and for the report.
struct BuiltModule: Sendable {
    let name: String
    /// Changes when the modules that import this one have to be built again.
    var stamp: String
    /// Whether it can be imported. A macro or a C library that does not build cannot.
    var isImportable: Bool = true
    var compilerFlags: [String] = []
    /// Objects, and flags for the linker.
    var linkerInputs: [String] = []
    var gaps: Gaps = Gaps()
    var copies: [FileCopy] = []
    /// What the report should say of it.
    var note: String?
}

/// What every module's build needs.
struct BuildContext: Sendable {
    let folder: URL
    let toolchain: Toolchain
    let libraries: RunnelLibraries
    let plan: Plan
    let progress: ProgressLog
    /// Changes with the tool, the toolchain and Runnel.
    let stamp: String
    /// Whether the compiler instruments memory accesses, so that exploring can find data races.
    var watchesMemory: Bool = false

    var modulesFolder: URL { folder.appending(path: "Modules") }

    func folder(of module: Module) -> URL { folder.appending(components: "Targets", module.name) }
}
