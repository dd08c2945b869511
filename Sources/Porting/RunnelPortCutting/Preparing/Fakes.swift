import Foundation
import RunnelPortProject
import SwiftSyntax

/// What a team's fakes replace in one module.
///
/// A fake's type takes the place of the app's. A fake's member, written in an extension, gives its body to the app's
/// member of that name, where it stands: so it sees what is private there, and may be an override or an initialiser.
package struct Fakes: Sendable {
    /// A declaration, as the app and a fake would both write it.
    struct Key: Hashable, Sendable {
        let owner: String
        let name: String
        var isStatic: Bool = false
    }

    private struct Body: Sendable {
        let declaration: DeclSyntax
        let file: SourceFile
    }

    private var types: Set<String> = []
    private var bodies: [Key: [Body]] = [:]
    /// The members that the app's modules declare, each with its overloads.
    private var original: [Key: Set<String>] = [:]

    package init() {}

    /// - Parameters:
    ///   - fakes: All the fakes.
    ///   - files: The module's files, with the fakes that are compiled in it.
    ///   - app: The app's files in every module.
    package init(_ fakes: [SourceFile], for files: [SourceFile], app: [SourceFile]) {
        guard !fakes.isEmpty else { return }
        types = Set(files.filter(\.isFake).flatMap(\.outline.types).filter { !$0.isExtension }.map(\.path))
        for member in app.flatMap(\.outline.members) { original[member.key, default: []].insert(member.overload) }
        for file in fakes {
            for declaration in file.tree.declarations where isBody(declaration) {
                for key in declaration.keys {
                    bodies[key, default: []].append(Body(declaration: declaration, file: file))
                }
            }
        }
    }

    /// The edits to a file of the app's or to a fake, and the modules that they need imported.
    func edits(for file: SourceFile) -> (edits: [Edit], imports: Set<String>) {
        if file.isFake { return (file.tree.declarations.filter(isMoved).map { Edit($0.span) }, []) }

        let replaced = Set(file.outline.types.filter { !$0.isExtension }.map(\.path)).intersection(types)
        var edits = file.outline.types.filter { replaced.contains($0.path) }.map { Edit($0.span) }
        var imports: Set<String> = []
        guard !bodies.isEmpty, file.outline.members.contains(where: { bodies[$0.key] != nil }) else {
            return (edits, imports)
        }
        for declaration in file.tree.declarations where !declaration.declaresOrExtendsType {
            if let body = body(for: declaration), let edit = Self.edit(giving: body, to: declaration, in: file) {
                edits.append(edit)
                imports.formUnion(body.file.outline.imports)
            }
        }
        return (edits, imports)
    }

    private func isBody(_ declaration: DeclSyntax) -> Bool {
        guard !declaration.declaresOrExtendsType, let overloads = declaration.keys.first.flatMap({ original[$0] }),
            overloads.count == 1 || overloads.contains(declaration.overload)
        else { return false }
        return declaration.owner.map { $0.is(ExtensionDeclSyntax.self) && !types.contains($0.path) } ?? true
    }

    /// Whether a fake's declaration moves into the app's file, and so is removed from the fake's own.
    private func isMoved(_ declaration: DeclSyntax) -> Bool {
        guard let block = declaration.as(ExtensionDeclSyntax.self) else { return isBody(declaration) }
        return block.inheritanceClause == nil && block.memberBlock.members.allSatisfy { isBody($0.decl) }
    }

    private func body(for declaration: DeclSyntax) -> Body? {
        guard let key = declaration.keys.first, declaration.owner?.is(ProtocolDeclSyntax.self) != true else {
            return nil
        }
        return bodies[key]?.first { original[key]?.count == 1 || $0.declaration.overload == declaration.overload }
    }

    private static func edit(giving body: Body, to declaration: DeclSyntax, in file: SourceFile) -> Edit? {
        if let original = declaration.as(VariableDeclSyntax.self),
            let fake = body.declaration.as(VariableDeclSyntax.self)
        {
            // A directive cannot stand between a declaration's modifiers and its keyword, so those move with it.
            let heading = fake.isStored && original.isStored ? original.storedHeading : original.computedHeading
            let text = fake.bindingSpecifier.span.lowerBound..<fake.span.upperBound
            return Edit(original.span, quotation(heading, text, of: body.file, resuming: original.span, of: file))
        }
        guard let old = declaration.braces, let new = body.declaration.braces else { return nil }
        return Edit(old, quotation("", new, of: body.file, resuming: old, of: file))
    }

    /// A fake's text, under its own file's name and lines.
    private static func quotation(
        _ heading: String, _ range: Range<Int>, of fake: SourceFile, resuming old: Range<Int>, of file: SourceFile
    ) -> String {
        let before = file.text.lines(in: 0..<old.lowerBound)
        return LineMap.directive(
            Place(file: fake.path, line: fake.text.lines(in: 0..<range.lowerBound).count))
            + heading + String(decoding: fake.text[range], as: UTF8.self)
            + LineMap.directive(Place(file: file.path, line: before.count))
            + String(repeating: " ", count: before[before.count - 1].count + 1)
    }
}

extension Outline.Member {
    var key: Fakes.Key { Fakes.Key(owner: owner, name: name, isStatic: isStatic) }
}

extension DeclSyntax {
    fileprivate var keys: [Fakes.Key] {
        names.map { Fakes.Key(owner: owner?.path ?? "", name: $0, isStatic: modifiers.isStatic) }
    }

    /// All between the outermost braces of a function, an initialiser or a subscript.
    fileprivate var braces: Range<Int>? {
        asProtocol((any WithOptionalCodeBlockSyntax).self)?.body?.inside
            ?? self.as(SubscriptDeclSyntax.self)?.accessorBlock?.inside
    }
}

extension VariableDeclSyntax {
    /// Its modifiers, and the attributes that any stored value can have.
    fileprivate var storedHeading: String {
        let attributes = attributes.all.filter {
            ["Published", "ObservationIgnored", "MainActor"].contains($0.name)
        }
        return (attributes.map(\.oneLine) + modifiers.map(\.oneLine).filter { !PlainEdits.modifiers.contains($0) }).map
        { $0 + " " }.joined()
    }
}
