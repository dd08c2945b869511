/// The outlines of several files, arranged to answer questions. Types go by their last names.
package struct Catalog: Sendable {
    /// Standard protocols whose defaults are all listed in `Reach.defaulted`.
    static let plainProtocols: Set<String> = [
        "AnyObject", "CaseIterable", "Codable", "Decodable", "Encodable", "Equatable", "Hashable", "Identifiable",
        "Sendable",
    ]

    private(set) var uses: Uses = Uses()
    private var types: [String: [Outline.TypeDeclaration]] = [:]
    private var heirs: [String: [Outline.TypeDeclaration]] = [:]
    /// The members, by their base names.
    private var members: [String: [Outline.Member]] = [:]

    package init(_ outlines: some Sequence<Outline>) {
        for outline in outlines {
            uses.formUnion(outline.uses)
            for type in outline.types {
                types[type.path.lastName, default: []].append(type)
                for base in type.inherits { heirs[base, default: []].append(type) }
            }
            for member in outline.members { members[member.name.baseName, default: []].append(member) }
        }
    }

    func declares(_ name: String) -> Bool { types[name]?.contains { !$0.isExtension } ?? false }

    func isProtocol(_ name: String) -> Bool { types[name.lastName]?.contains { $0.kind == "protocol" } ?? false }

    /// The name, and those of the types that it is an alias of.
    func meanings(of name: String) -> Set<String> {
        closure(of: name) { types[$0.lastName, default: []].filter { $0.kind == "typealias" }.flatMap(\.inherits) }
            .union([name])
    }

    func requirements(named name: String) -> [Outline.Member] {
        members[name.baseName, default: []].filter { $0.name == name && $0.witness != nil }
    }

    func count(ofBodiesNamed name: String, in owners: Set<String>) -> Int {
        members[name, default: []].count { $0.witness == nil && owners.contains($0.owner.lastName) }
    }

    func hasInstanceMember(named name: String, in owners: Set<String>) -> Bool {
        members[name, default: []].contains { !$0.isStatic && owners.contains($0.owner.lastName) }
    }

    /// Whether the type at `path` has a property of this name, which a use inside it means in place of a global.
    func hidesGlobal(named name: String, in path: String) -> Bool {
        !path.isEmpty && members[name, default: []].contains { $0.owner == path && $0.name == name }
    }

    /// Whether the type, and all that it inherits, are the app's own, and none of them defines a member of this name.
    func provesAbsent(_ member: String, from type: String) -> Bool {
        let family = ancestors(of: type.lastName).union([type.lastName])
        return family.allSatisfy { declares($0) || Self.plainProtocols.contains($0) || $0 == "ObservableObject" }
            && count(ofBodiesNamed: member.baseName, in: family) == 0
    }

    /// Whether some type or member of the app's has this name.
    func hasDeclaration(named name: String) -> Bool { declares(name) || members[name] != nil }

    /// The class's superclass, that one's, and so on, as far as they are known. The last may be a protocol.
    func superclasses(of name: String) -> [String] {
        var chain = [name]
        while let next = types[chain[chain.count - 1]]?.first(where: { ["class", "typealias"].contains($0.kind) })?
            .inherits.first, !chain.contains(next)
        {
            chain.append(next)
        }
        return Array(chain.dropFirst())
    }

    /// All that the type inherits from or conforms to, directly or not.
    package func ancestors(of name: String) -> Set<String> {
        closure(of: name) { types[$0, default: []].flatMap(\.inherits) }
    }

    /// The declarations of the type and of all that inherit from it, with the extensions that make them do so.
    func family(of name: String) -> [Outline.TypeDeclaration] {
        let names = closure(of: name) { heirs[$0, default: []].map(\.path.lastName) }.union([name])
        return names.flatMap { name in types[name, default: []].filter { !$0.isExtension || !declares(name) } }
    }

    /// What a placeholder for the type has to be, for its uses to compile.
    func shape(ofMissing name: String) -> Placeholder.Shape {
        let aliases = closure(of: name) {
            heirs[$0, default: []].filter { $0.kind == "typealias" }.map(\.path.lastName)
        }
        .union([name])
        let direct = aliases.flatMap { heirs[$0] ?? [] }.filter { $0.kind != "typealias" }
        let subclasses = direct.filter { $0.kind == "class" && aliases.contains($0.inherits[0]) }
        if subclasses.contains(where: \.overrides) { return .superclass }
        guard direct.count > subclasses.count || uses.constraints.contains(name) else {
            return subclasses.isEmpty ? .value : .superclass
        }
        let adopters = closure(of: name) { heirs[$0, default: []].map(\.path.lastName) }
        let areAllClasses = adopters.allSatisfy { adopter in
            types[adopter, default: []].contains { ["class", "actor", "protocol", "typealias"].contains($0.kind) }
        }
        return areAllClasses ? .classProtocol : .anyProtocol
    }

    private func closure(of name: String, following next: (String) -> [String]) -> Set<String> {
        var found: Set<String> = []
        var pending = next(name)
        while let name = pending.popLast() {
            if found.insert(name).inserted { pending += next(name) }
        }
        return found
    }
}
