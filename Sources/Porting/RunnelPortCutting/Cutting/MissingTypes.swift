import SwiftSyntax

/// The placeholders of one module, and the file that declares them.
package struct MissingTypes: Sendable {
    struct Saved: Codable, Sendable {
        var placeholders: [Placeholder] = []
        /// The names whose lines did not compile.
        var refused: Set<String> = []
    }

    /// The name that the compiler gives the file.
    package static let path: String = "/RunnelPlaceholders.swift"

    var saved: Saved = Saved()
    private let module: String
    private let imports: [String]
    /// All that its files import, whether or not Linux has them.
    private let modules: Set<String>
    /// For each name that is a placeholder upstream, the import that says which type this module means by it.
    private var choices: [(name: String, line: String)] = []
    /// The names that are placeholders upstream and real types in this module.
    private var real: Set<String> = []

    /// - Parameters:
    ///   - module: The module's name.
    ///   - files: Its files.
    ///   - available: The modules that can be imported.
    ///   - upstream: The modules that it imports, directly or not, with their outlines.
    ///   - gaps: Their gaps.
    package init(
        module: String, files: [SourceFile], available: Set<String>, upstream: [(name: String, files: [SourceFile])],
        gaps: Gaps
    ) {
        let imported = Set(files.flatMap(\.outline.imports)).subtracting([module])
        self.module = module
        imports = imported.intersection(available).sorted()
        modules = imported

        // Each module has placeholders of its own, so one that imports two could find a name in both.
        let own = Set(files.flatMap(\.outline.types).filter { !$0.isExtension }.map(\.path))
        var declared: [String: String] = [:]
        for (name, files) in upstream where imported.contains(name) {
            for type in files.flatMap(\.outline.types)
            where type.isPublic && gaps.placeholders[type.path] != nil && !type.isExtension {
                declared[type.path] = "\(type.kind == "actor" ? "class" : type.kind) \(name)"
            }
        }
        for (name, placeholder) in gaps.placeholders.sorted(by: { $0.key < $1.key }) where !name.contains(".") {
            if own.contains(name) || declared[name] != nil { real.insert(name) }
            guard !own.contains(name), files.contains(where: { $0.outline.uses.names.contains(name) }) else { continue }
            let source = declared[name] ?? "\(placeholder.isProtocol ? "protocol" : "class") \(placeholder.module)"
            choices.append((name, "@_exported import \(source).`\(name)`"))
        }
    }

    package var text: String {
        imports.map { "import \($0)\n" }.joined() + LineMap.directive(Place(file: Self.path, line: 1))
            + lines.map { $0.line + "\n" }.joined()
    }

    private var lines: [(name: String, line: String)] {
        (choices + saved.placeholders.map { ($0.path, $0.declaration) }).filter { !saved.refused.contains($0.0) }
    }

    func apply(to gaps: inout Gaps) {
        for name in real { gaps.removePlaceholder(name) }
        for placeholder in saved.placeholders where !saved.refused.contains(placeholder.path) { gaps.add(placeholder) }
    }

    /// Declares the types that signatures lack, and takes back those that do not compile. Returns whether it did either.
    mutating func update(for sites: [ErrorSite], errors: [Diagnostic], gaps: Gaps, catalog: Catalog) -> Bool {
        let (lines, count) = (lines, saved.placeholders.count)
        let refused = errors.filter { $0.place.file == Self.path && lines.indices.contains($0.place.line - 1) }
        saved.refused.formUnion(refused.map { lines[$0.place.line - 1].name })
        for site in sites {
            guard let type = qualified(site).map(TypeSyntax.init) ?? site.missingType,
                let path = path(of: type, catalog: catalog),
                gaps.placeholders[path] == nil, !saved.placeholders.contains(where: { $0.path == path })
            else { continue }
            saved.placeholders.append(Placeholder(path, in: module, catalog: catalog))
        }
        return !refused.isEmpty || saved.placeholders.count > count
    }

    /// Replaces a name such as `SwiftUI.View` with the name of its placeholder.
    func unqualifying(_ site: ErrorSite, catalog: Catalog) -> Repair.Option? {
        guard let type = qualified(site), let path = path(of: TypeSyntax(type), catalog: catalog) else { return nil }
        let name = type.name.span
        let edit =
            path == type.name.plain
            ? Edit(type.span.lowerBound..<name.lowerBound) : Edit(type.span.lowerBound..<name.upperBound, path)
        return [Cut(.spelling, type.period, cause: .name(path), [edit])]
    }

    /// The placeholder's dotted name. A leading module name is dropped, unless the rest would clash with a type of the
    /// app's.
    private func path(of type: TypeSyntax, catalog: Catalog) -> String? {
        guard var names = type.path?.split(separator: ".").map(String.init) else { return nil }
        if names[0] == "Self" { names[0] = type.owner?.path ?? "Self" }
        if names.count > 1, modules.contains(names[0]), !catalog.declares(names[0]) {
            names.replaceSubrange(0...1, with: [catalog.declares(names[1]) ? names[0] + "_" + names[1] : names[1]])
        }
        return names.joined(separator: ".")
    }

    /// The type, if it is named with its module.
    private func qualified(_ site: ErrorSite) -> MemberTypeSyntax? {
        guard let type = site.missingType else { return nil }
        if site.error.message.hasPrefix("no type named") { return type.as(MemberTypeSyntax.self) }
        return modules.contains(site.token.plain) ? type.parent?.as(MemberTypeSyntax.self) : nil
    }
}
