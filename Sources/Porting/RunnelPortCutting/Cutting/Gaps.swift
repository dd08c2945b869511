import RunnelPortRuntime

/// What is missing from a module and from those that it imports.
package struct Gaps: Sendable {
    /// By their dotted names.
    private(set) var placeholders: [String: Placeholder] = [:]
    /// The cause for each base name that cannot be used.
    private var unusable: [String: Cause] = [:]
    /// By their base names: the full names that might now reach another declaration, with what to say of each.
    private(set) var ambiguous: [String: [String: (qualification: String, argumentCount: Int)]] = [:]
    /// What the app would have changed as it launched, by name.
    private(set) var launchState: [String: Set<Launch.State>] = [:]
    /// What qualifies each new instance of a type, by the type's path.
    private(set) var marked: [String: Set<String>] = [:]
    private var unplaced: Set<Loss> = []

    /// The standard library and Foundation look for these at run time.
    private static let lookedFor: Set<String> = [
        "CustomStringConvertible", "CustomDebugStringConvertible", "CustomReflectable", "LocalizedError",
        "CustomNSError",
    ]

    package init(merging upstream: [Gaps] = []) {
        for gaps in upstream {
            placeholders.merge(gaps.placeholders) { first, _ in first }
            unusable.merge(gaps.unusable) { first, _ in first }
            ambiguous.merge(gaps.ambiguous) { $0.merging($1) { first, _ in first } }
            launchState.merge(gaps.launchState) { $0.union($1) }
            marked.merge(gaps.marked) { $0.union($1) }
            unplaced.formUnion(gaps.unplaced)
        }
    }

    package mutating func add(_ launch: Launch) {
        for state in launch.changed { launchState[state.name, default: []].insert(state) }
    }

    /// The dotted names of the types that Linux lacks.
    package var placeholderNames: Set<String> { Set(placeholders.keys) }

    var launchChangesDefaults: Bool { launchState[Launch.State.defaults.name]?.contains(.defaults) ?? false }

    mutating func add(_ placeholder: Placeholder) { placeholders[placeholder.path] = placeholder }
    mutating func removePlaceholder(_ path: String) { placeholders[path] = nil }

    mutating func add(_ loss: Loss) {
        switch loss {
        case .unusable(let name, let cause): unusable[name.baseName] = cause
        case .ambiguous(let name, let qualification, let count):
            let least = min(count, ambiguous[name.baseName]?[name]?.argumentCount ?? count)
            ambiguous[name.baseName, default: [:]][name] = (qualification, least)
        case .instances(let type, let qualification): marked[type, default: []].insert(qualification)
        case .everywhere, .suite, .conformances: unplaced.insert(loss)
        }
    }

    /// What qualifies one of the module's tests, whatever it does.
    package func qualifications(of test: TestFunction, catalog: Catalog) -> [String] {
        unplaced.compactMap { loss in
            switch loss {
            case .everywhere(let qualification): qualification
            case .suite(let path, let qualification): test.title.hasPrefix(path + ".") ? qualification : nil
            case .conformances(let names, let qualification):
                names.isDisjoint(with: catalog.uses.castTargets) && names.isDisjoint(with: Self.lookedFor)
                    ? nil : qualification
            case .unusable, .ambiguous, .instances: nil
            }
        }.sorted()
    }

    /// The placeholder that the compiler calls `type`.
    func placeholder(printedAs type: String) -> Placeholder? {
        let path = type.trimmingPrefix("any ").prefix { !"<?!".contains($0) }.replacing("__", with: ".")
        return placeholders[String(path)] ?? placeholders[String(path.drop { $0 != "." }.dropFirst())]
    }

    /// The cause to report for an error in code that uses `names`: the name of what Linux lacks, or else the compiler's
    /// message. `call` is the call that the error is in, such as `load(from:)`.
    func cause(of error: Diagnostic, near names: [String], in call: String?, catalog: Catalog) -> Cause {
        let (message, quoted) = (error.message, error.quoted)
        if message.contains(Call.unknownType), let cause = names.lazy.compactMap({ unusable[$0] }).first {
            return cause
        }
        if error.isAboutAnUnknownName,
            let name = quoted.first
        {
            return unusable[String(name.trimmingPrefix { "$_".contains($0) })] ?? .name(name)
        }
        if let missing = quoted.flatMap(\.identifiers).lazy.compactMap(placeholder).first { return missing.cause }
        if message.contains("has no member"), quoted.count > 1 {
            let member = quoted[quoted.count - 1]
            let type = quoted[0].trimmingPrefix("any ").prefix { !"<?".contains($0) }
            return unusable[String(member.trimmingPrefix { "$_".contains($0) })]
                ?? .missing(member, of: String(type), catalog: catalog)
        }
        if message.contains("unavailable") || message.contains("has been renamed"), let name = quoted.first {
            // The compiler names an initialiser without its type.
            return .name(name.hasPrefix("init(") ? call ?? name : name)
        }
        if let missing = names.lazy.compactMap({ placeholders[$0]?.cause }).first { return missing }
        if message.contains("reference to member"), let member = quoted.first { return .name("." + member) }
        if message.contains("runnelConstant") { return Cause("an initialiser of a type that Linux lacks", .behaviour) }
        guard let call, error.isAboutArguments else { return .compilerError(message) }
        return catalog.hasDeclaration(named: call.baseName)
            ? .compilerError("in the call to \(call.baseName), " + message) : .name(call)
    }
}
