import RunnelPortProject
import SwiftSyntax

/// What a file declares and names, as far as its syntax tells.
package struct Outline: Codable, Sendable {
    struct Import: Codable, Sendable {
        let module: String
        let span: Range<Int>
        /// What comes after the keyword, if that is more than the module's name.
        let path: Range<Int>?
    }

    /// A type, or an extension of one.
    package struct TypeDeclaration: Codable, Sendable {
        package let path: String
        /// The keyword, such as `class` or `extension`.
        package let kind: String
        package let inherits: [String]
        package let isObservable: Bool
        package let lines: ClosedRange<Int>
        let span: Range<Int>
        let isPublic: Bool
        let isMain: Bool
        /// Whether it has an override, which shows that the first type that it inherits from is a class.
        let overrides: Bool

        var isExtension: Bool { kind == "extension" }
    }

    /// A function, a property or any other declaration that is not a type.
    struct Member: Codable, Sendable {
        /// It is empty at file scope.
        let owner: String
        let name: String
        let lines: ClosedRange<Int>
        let isStatic: Bool
        let overload: String
        let signature: SignatureTypes
        let test: TestFunction.Style?
        /// For a protocol's requirement, a witness that lacks only its body.
        let witness: String?
    }

    private(set) var importLines: [Import] = []
    package private(set) var types: [TypeDeclaration] = []
    private(set) var members: [Member] = []
    let uses: Uses
    let isGenerated: Bool
    let bodies: Bodies
    /// The edits that depend on this file alone.
    let plainEdits: [Edit]
    let namedMembers: [NamedMember]

    package var imports: Set<String> { Set(importLines.map(\.module)) }
    var requirements: [Member] { members.filter { $0.witness != nil } }

    init(_ tree: SourceFileSyntax, text: [UInt8]) {
        let (lines, declarations) = (text.lines(in: text.indices), tree.declarations)
        func line(_ offset: Int) -> Int { lines.partitionPoint { $0.upperBound >= offset } + 1 }
        uses = Uses(tree)
        let heading = String(decoding: text.prefix(400), as: UTF8.self).lowercased()
        isGenerated = heading.contains("generated") && heading.contains("do not edit")
        bodies = Bodies(of: declarations, in: text)
        plainEdits = PlainEdits.all(in: tree) + (text.includes("SwiftData") ? SwiftDataMacros.edits(for: tree) : [])
        namedMembers = NamedMember.all(in: declarations)

        for declaration in declarations {
            let range = line(declaration.span.lowerBound)...line(declaration.span.upperBound)
            if let line = declaration.as(ImportDeclSyntax.self), let module = line.path.first?.name.plain {
                let path = line.importKeyword.span.upperBound..<line.span.upperBound
                importLines.append(Import(module: module, span: line.span, path: line.path.count > 1 ? path : nil))
            } else if declaration.declaresOrExtendsType {
                types.append(TypeDeclaration(declaration, lines: range))
            } else {
                members += declaration.names.map { Member(declaration, name: $0, lines: range) }
            }
        }
    }
}

extension Outline.TypeDeclaration {
    fileprivate init(_ declaration: DeclSyntax, lines: ClosedRange<Int>) {
        let group = declaration.asProtocol((any DeclGroupSyntax).self)
        let aliased = declaration.as(TypeAliasDeclSyntax.self)?.initializer.value.castNames.map(\.lastName)
        self.init(
            path: group?.path ?? declaration.title, kind: group?.introducer.text ?? "typealias",
            inherits: group?.inheritedNames ?? aliased ?? [], isObservable: declaration.attributes.has("Observable"),
            lines: lines, span: declaration.span, isPublic: declaration.modifiers.has("public", "open"),
            isMain: declaration.attributes.has("main", "UIApplicationMain"),
            overrides: group?.memberBlock.members.contains { $0.decl.modifiers.has("override") } ?? false)
    }
}

extension Outline.Member {
    fileprivate init(_ declaration: DeclSyntax, name: String, lines: ClosedRange<Int>) {
        let owner = declaration.owner
        self.init(
            owner: owner?.path ?? "", name: name, lines: lines, isStatic: declaration.modifiers.isStatic,
            overload: declaration.overload, signature: SignatureTypes(of: declaration),
            test: declaration.as(FunctionDeclSyntax.self).flatMap(TestFunction.Style.init),
            witness: owner?.as(ProtocolDeclSyntax.self).flatMap { Self.witness(of: declaration, in: $0) })
    }

    private static func witness(of requirement: DeclSyntax, in owner: ProtocolDeclSyntax) -> String? {
        let modifiers =
            (owner.modifiers.has("public") ? "public " : "") + "nonisolated "
            + (requirement.modifiers.isStatic ? "static " : "")
        if let function = requirement.as(FunctionDeclSyntax.self) {
            return modifiers + function.with(\.attributes, []).with(\.modifiers, []).oneLine
        }
        let binding = requirement.as(VariableDeclSyntax.self)?.bindings.first
        return binding.map { modifiers + "var " + $0.with(\.accessorBlock, nil).oneLine }
    }
}
