import Foundation

/// Runs SwiftPM on the package that is being written.
struct SwiftPM {
    let package: URL

    /// Builds the package as `swift test` would, so that `swift test` finds it built.
    func buildWithTests() throws -> Invocation { try build(["--build-tests"]) }

    /// Builds `target`, and returns the flags by which SwiftPM showed it its dependencies.
    func searchFlags(afterBuilding target: String) throws -> [String] {
        struct Plan: Decodable {
            struct Command: Decodable {
                let moduleName: String
                let importPath: String
                let otherArguments: [String]
            }
            let swiftCommands: [String: Command]
        }
        let result = try build(["--target", target])
        guard result.succeeded else { throw result.refusal("The package's dependencies do not build.") }
        let plan = try JSONDecoder().decode(
            Plan.self, from: Data(contentsOf: package.appending(path: ".build/debug/description.json")))
        guard let command = plan.swiftCommands.values.first(where: { $0.moduleName == target }) else {
            throw Refusal("SwiftPM's build plan has no command for \(target).")
        }
        // SwiftPM never removes a module, so one from an earlier run would answer an import that nothing supplies now.
        let current = Set(plan.swiftCommands.values.map { $0.moduleName + ".swiftmodule" })
        for name in try FileManager.default.contentsOfDirectory(atPath: command.importPath)
        where name.hasSuffix(".swiftmodule") && !current.contains(name) {
            try FileManager.default.removeItem(atPath: command.importPath + "/" + name)
        }
        return ["-I", command.importPath] + Self.searchFlags(in: command.otherArguments)
    }

    static func searchFlags(in arguments: [String]) -> [String] {
        let withAValue: Set<String> = [
            "-I", "-Xcc", "-Xfrontend", "-target", "-sdk", "-module-cache-path", "-plugin-path",
        ]
        var rest = arguments[...]
        var flags: [String] = []
        while let flag = rest.popFirst() {
            if withAValue.contains(flag), let value = rest.popFirst() {
                flags += [flag, value]
            } else if flag.hasPrefix("-I") {
                flags.append(flag)
            }
        }
        return flags
    }

    /// The libraries of `packages` that have a module which the app imports.
    func products(of packages: [PackageLocation], supplying imports: Set<String>) throws -> [Manifest.Product] {
        struct Graph: Decodable {
            let identity: String
            let path: String
            let dependencies: [Graph]
        }
        struct Contents: Decodable {
            struct Product: Decodable {
                struct Kind: Decodable { let library: [String]? }
                let name: String
                let targets: [String]
                let type: Kind
            }
            let products: [Product]
        }
        let graph: Graph = try Invocation.answer(of: [
            "swift", "package", "--package-path", package.path, "show-dependencies", "--format", "json",
        ])
        return try graph.dependencies.filter { packages.map(\.identity).contains($0.identity) }.flatMap { dependency in
            let contents: Contents = try Invocation.answer(of: [
                "swift", "package", "--package-path", dependency.path, "--scratch-path",
                package.path + "/.build/runnel-port/Manifests", "dump-package",
            ])
            // A library may come twice, static and dynamic, and the two cannot both be linked.
            var wanted = imports
            return contents.products.filter { product in
                guard product.type.library != nil, !wanted.isDisjoint(with: product.targets) else { return false }
                wanted.subtract(product.targets)
                return true
            }.map { Manifest.Product(name: $0.name, package: dependency.identity) }
        }
    }

    private func build(_ arguments: [String]) throws -> Invocation {
        try Invocation(["swift", "build", "--package-path", package.path] + arguments)
    }
}
