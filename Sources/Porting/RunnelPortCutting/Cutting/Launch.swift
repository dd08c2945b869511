import SwiftSyntax

/// The shared state that an app changes as it launches. Xcode launches an app before the tests that it hosts, and Linux
/// cannot, so a test that uses this state is qualified.
///
/// It follows the calls that syntax can resolve: to the same type, to a static function, to an initialiser, and to an object
/// whose type is plain from the way that it is made or declared.
package struct Launch {
    /// A static property, or a global if its owner is empty.
    struct State: Hashable {
        static let defaults: State = State(owner: "UserDefaults", name: "standard")

        let owner: String
        let name: String

        var qualification: String { "the app was not launched, which changes \(title)" }
        var title: String { owner.isEmpty ? name : owner + "." + name }
    }

    private static let entryPoints: [String] = [
        "application(_:didFinishLaunchingWithOptions:)", "application(_:willFinishLaunchingWithOptions:)",
        "applicationDidFinishLaunching(_:)", "applicationDidBecomeActive(_:)", "scene(_:willConnectTo:options:)",
        "sceneWillEnterForeground(_:)", "sceneDidBecomeActive(_:)",
    ]

    /// For each type, the files that declare its members, with the members' names.
    private var members: [String: [(file: SourceFile, names: Set<String>)]] = [:]
    private var shared: Set<State> = []
    private let ownTypes: Set<String>
    private let catalog: Catalog
    private var visited: Set<State> = []
    private(set) var changed: Set<State> = []

    package init(of files: [SourceFile], catalog: Catalog) {
        self.catalog = catalog
        ownTypes = Set(files.flatMap(\.outline.types).map(\.path))
        for file in files {
            for (owner, declared) in Dictionary(grouping: file.outline.members, by: \.owner) {
                members[owner, default: []].append((file, Set(declared.flatMap { [$0.name, $0.name.baseName] })))
                shared.formUnion(
                    declared.filter { $0.isStatic || owner.isEmpty }.map { State(owner: owner, name: $0.name) })
            }
        }
        for outline in files.map(\.outline) {
            for type in outline.types where type.isMain {
                for name in ["init", "main", "body"] { follow(State(owner: type.path, name: name)) }
            }
            for member in outline.members where Self.entryPoints.contains(member.name) {
                follow(State(owner: member.owner, name: "init"))
                follow(State(owner: member.owner, name: member.name))
            }
        }
    }

    /// The names of the state that launching changes. When they change, the module is cut again.
    package var summary: [String] { changed.map(\.title).sorted() }

    private mutating func follow(_ function: State) {
        guard visited.insert(function).inserted else { return }
        func isIt(_ name: String) -> Bool { name == function.name || name.baseName == function.name }
        for (file, names) in members[function.owner] ?? []
        where names.contains(function.name) || function.name == "init" {
            let declarations = file.tree.declarations.filter { $0.owner?.path ?? "" == function.owner }
            for declaration in declarations {
                let isMadeWithIt =
                    function.name == "init" && declaration.as(VariableDeclSyntax.self)?.isStored == true
                    && !declaration.modifiers.has("static", "lazy")
                guard isMadeWithIt || declaration.names.contains(where: isIt) else { continue }
                let effects = Effects(of: declaration, beside: declarations)
                for path in effects.uses {
                    let first = State(path, in: function.owner)
                    follow(first)
                    // `Store.shared` is most likely a `Store`.
                    if path[0].first?.isUppercase == true, let last = path.last {
                        follow(State(owner: first.owner, name: last))
                    }
                }
                for path in effects.changes { change(State(path, in: function.owner)) }
            }
        }
    }

    private mutating func change(_ state: State) {
        let isOfAnotherModule = catalog.declares(state.owner) && !ownTypes.contains(state.owner)
        if shared.contains(state) || isOfAnotherModule || state.owner == "UserDefaults" {
            if !isLogger(state) { changed.insert(state) }
        } else if !state.owner.isEmpty, !catalog.hidesGlobal(named: state.name, in: state.owner) {
            change(State(owner: "", name: state.name))
        }
    }

    /// Whether it is a constant that holds Apple's `Logger`. Writing to one changes nothing that a test could read.
    private func isLogger(_ state: State) -> Bool {
        members[state.owner, default: []].filter { $0.names.contains(state.name) }.flatMap(\.file.tree.declarations)
            .filter { $0.owner?.path ?? "" == state.owner && $0.names == [state.name] }
            .contains {
                let constant = $0.as(VariableDeclSyntax.self).flatMap { $0.bindingSpecifier.text == "let" ? $0 : nil }
                let call = constant?.bindings.first?.initializer?.value.as(FunctionCallExprSyntax.self)
                return call?.calledExpression.oneLine.lastName == "Logger" && !catalog.declares("Logger")
            }
    }
}

extension Launch.State {
    /// What a path such as `Container.shared.register` begins with, inside the type `owner`.
    fileprivate init(_ path: [String], in owner: String) {
        let names = path.drop { ["self", "Self"].contains($0) }
        let types = names.prefix { $0.first?.isUppercase == true }
        self.init(
            owner: types.isEmpty ? owner : types.joined(separator: "."),
            name: names.dropFirst(types.count).first ?? "init")
    }
}
