/// What one file declares and uses, as the compiler resolved it.
struct Outline {
    /// A class, an actor or a structure.
    struct Model {
        let id: String
        /// With the name of the type that it is nested in.
        let name: String
    }

    /// That a type inherits from a class or conforms to a protocol.
    struct Inheritance {
        let heir: Occurrence.Symbol
        let base: Occurrence.Symbol
    }

    var defines: Set<String> = []
    var uses: Set<String> = []

    var topLevelNames: Set<String> = []
    /// The members that its extensions add, by the name of the type that they extend.
    var extensionMembers: [String: Set<String>] = [:]
    /// The conformances that its extensions add, by the name of the type that they extend.
    var extensionConformances: [String: Set<String>] = [:]

    var models: [Model] = []
    var inheritances: [Inheritance] = []
    var tests: [String] = []
}

extension Outline {
    init(_ occurrences: [Occurrence]) {
        var extended: [String: Occurrence.Symbol] = [:]
        for occurrence in occurrences {
            if let extending = occurrence.related(by: .extendedBy) { extended[extending.id] = occurrence.symbol }
        }

        // An attribute belongs to the next declaration, which may be on the same line.
        var attributes: [Occurrence.Symbol] = []
        for occurrence in occurrences.sorted(by: {
            ($0.line, $0.symbol.kind == .macro ? 0 : 1) < ($1.line, $1.symbol.kind == .macro ? 0 : 1)
        }) {
            let symbol = occurrence.symbol
            if let heir = occurrence.related(by: .baseOf) {
                inheritances.append(Inheritance(heir: extended[heir.id] ?? heir, base: symbol))
                if let type = extended[heir.id] { extensionConformances[type.name, default: []].insert(symbol.name) }
            }
            guard ![.module, .extension, .parameter].contains(symbol.kind) else { continue }
            guard occurrence.roles.contains(.definition) else {
                uses.insert(symbol.id)
                if symbol.kind == .macro { attributes.append(symbol) }
                continue
            }
            defines.insert(symbol.id)
            guard !occurrence.roles.contains(.implicit) else { continue }
            let parent = occurrence.related(by: .childOf)
            declare(
                symbol, in: parent.map { extended[$0.id] ?? $0 }, byExtension: parent?.kind == .extension, attributes)
            attributes = []
        }
    }

    private mutating func declare(
        _ symbol: Occurrence.Symbol, in parent: Occurrence.Symbol?, byExtension: Bool, _ attributes: [Occurrence.Symbol]
    ) {
        let fullName = (parent.map { $0.name + "." } ?? "") + symbol.name
        if parent == nil { topLevelNames.insert(symbol.baseName) }
        if let parent, byExtension { extensionMembers[parent.name, default: []].insert(symbol.baseName) }
        if symbol.kind == .class || symbol.kind == .struct {
            models.append(Model(id: symbol.id, name: fullName))
            inheritances += attributes.map { Inheritance(heir: symbol, base: $0) }
        } else if symbol.isUnitTest || attributes.contains(where: { $0.baseName == "Test" }) {
            tests.append(fullName)
        }
    }
}
