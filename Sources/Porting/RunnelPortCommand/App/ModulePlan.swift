/// Decides which module each file belongs to, from its folder and its imports.
struct ModulePlan {
    private struct Key: Hashable {
        let name: String
        let role: Module.Role
    }

    /// Linux has modules of these names already, so what a fake adds to one goes in the app.
    private static let supplied: Set<String> = [
        "Combine", "CoreGraphics", "Foundation", "OSLog", "SwiftUI", "UIKit", "os",
    ]

    private let app: App
    private let imports: [Set<String>]
    /// The module of each folder.
    private let homes: [Key]

    init(_ app: App, imports: [FileID: Set<String>]) {
        let imports = app.files.indices.map { Set(imports[$0, default: []].map(\.topLevelModule)) }
        let imported = Set(imports.joined())
        let sourceNames = Set(app.folders.filter { $0.role == .sources }.map(\.moduleName))
        homes = app.folders.enumerated().map { index, folder in
            let name = folder.moduleName
            if folder.role == .tests {
                return Key(name: sourceNames.contains(name) ? name + "Tests" : name, role: .tests)
            }
            // A further folder is a framework if it is imported or imports another, and else more of the first.
            let importsAnother = app.files.indices.contains {
                app.files[$0].folder == index && !imports[$0].isDisjoint(with: sourceNames)
            }
            let standsAlone = folder.role == .sources && (imported.contains(name) || importsAnother)
            return Key(name: standsAlone ? name : app.name, role: .app)
        }
        self.app = app
        self.imports = imports
    }

    /// The modules, each after those that it depends on.
    var modules: [Module] {
        var found: [Module] = [Module(name: app.name, role: .app)]
        func place(of key: Key) -> Int {
            if let index = found.firstIndex(where: { $0.name == key.name && $0.role == key.role }) { return index }
            found.append(Module(name: key.name, role: key.role))
            return found.count - 1
        }
        for id in app.files.indices {
            let index = place(of: home(ofSource: id))
            found[index].files.append(id)
            found[index].imports.formUnion(imports[id])
        }
        // The first resource of a name wins, so fakes come first.
        for file in app.resources.filter(\.isFake) + app.resources.filter({ !$0.isFake }) {
            found[place(of: homes[file.folder])].resources.append(file)
        }
        return ordered(found)
    }

    private func home(ofSource id: FileID) -> Key {
        let file = app.files[id]
        if file.isFake, file.path.count > 3, file.path[1] == "Modules", !Self.supplied.contains(file.path[2]) {
            return Key(name: Module.name(forFolder: file.path[2]), role: .fake)
        }
        if file.isFake, let original = app.files.firstIndex(where: { !$0.isFake && $0.name == file.name }) {
            return home(ofSource: original)
        }
        let home = homes[file.folder]
        guard home.role == .app, !imports[id].isDisjoint(with: ["XCTest", "Testing", home.name]) else { return home }
        return homes.first { $0.role == .tests } ?? Key(name: app.name + "Tests", role: .tests)
    }

    /// An import that would close a cycle gets no edge, so the compiler finds no such module.
    private func ordered(_ modules: [Module]) -> [Module] {
        var result: [Module] = []
        var entered: Set<String> = []
        func visit(_ module: Module) {
            guard entered.insert(module.target).inserted else { return }
            // Imports under `canImport` are not known, so a module also gets all that it could safely import.
            let wanted = modules.filter {
                $0.role != .tests
                    && (module.imports.contains($0.name) || module.role == .tests
                        || (module.role, $0.role) == (.app, .fake))
            }
            wanted.forEach(visit)
            var module = module
            module.dependencies = result.map(\.target).filter(wanted.map(\.target).contains)
            result.append(module)
        }
        modules.forEach(visit)
        return result
    }
}
