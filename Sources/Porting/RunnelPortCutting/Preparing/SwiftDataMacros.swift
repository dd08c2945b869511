import RunnelPortProject
import RunnelPortRuntime
import SwiftSyntax

/// Expands SwiftData's macros for its stand-in, with no plugin, and on the lines that the declarations already have.
enum SwiftDataMacros {
    static func edits(for tree: SourceFileSyntax) -> [Edit] {
        tree.declarations.flatMap { declaration -> [Edit] in
            if let model = declaration.as(ClassDeclSyntax.self), let macro = model.attributes.first(named: "Model") {
                return [Edit(macro.span)] + edits(for: model)
            }
            if let actor = declaration.as(ActorDeclSyntax.self), let macro = actor.attributes.first(named: "ModelActor")
            {
                return [Edit(macro.span)] + edits(for: actor)
            }
            return []
        }
    }

    private static func edits(for model: ClassDeclSyntax) -> [Edit] {
        let (type, members) = (model.name.text, model.memberBlock.members.map(\.decl))
        let macros = members.compactMap { $0.as(MacroExpansionDeclSyntax.self) }.filter {
            ["Unique", "Index"].contains($0.macroName.text)
        }
        let attributes = members.flatMap(\.attributes.all).filter {
            ["Attribute", "Relationship", "Transient"].contains($0.name)
        }
        let removals = macros.compactMap(\.parent).map { Edit($0.span) } + attributes.map { Edit($0.span) }
        guard
            !model.tokens(viewMode: .sourceAccurate).contains(where: { $0.text == "super" && $0.owner?.id == model.id })
        else {
            let cause = Cause("a model that inherits from another", .behaviour)
            return removals + [
                Edit(model.classKeyword.span, "nonisolated class"),
                model.adding("private let runnelSubclass: Void = \(Call.value(cause))"),
                model.adding("public required init(runnelBlank: Void) { \(Call.trap(cause)) }"),
            ]
        }
        let stored = members.compactMap { $0.as(VariableDeclSyntax.self) }.filter {
            $0.isStored && !$0.modifiers.isStatic && !$0.modifiers.has("lazy") && !$0.attributes.has("Transient")
        }
        let properties = stored.map { description(of: $0, in: type) }.joined(separator: ", ")
        let unique = macros.filter { $0.macroName.text == "Unique" }.flatMap(\.arguments).map(\.expression.oneLine)
        return removals + stored.flatMap(wrapping) + model.adoptingIfNeeded("PersistentModel") + [
            model.adding(
                "public static let runnelEntity: RunnelEntity = "
                    + "RunnelEntity(\(type).self, [\(properties)], unique: [\(unique.joined(separator: ", "))])"),
            model.adding("public let runnelRecord: RunnelRecord = RunnelRecord(\(type).runnelEntity)"),
            model.adding("public required init(runnelBlank: Void) {}"),
        ]
    }

    private static func description(of property: VariableDeclSyntax, in type: String) -> String {
        let name = DeclSyntax(property).names.first ?? ""
        let options = ["Attribute", "Relationship"].compactMap(property.attributes.first(named:)).map {
            ".\($0.name.lowercased())(\($0.arguments?.oneLine ?? ""))"
        }
        return "RunnelProperty(\(name.quoted), \\\(type).`\(name)`)" + options.joined()
    }

    /// Adds `@RunnelStored` to a property. Each edit replaces a token, so that a cut of the whole property discards it.
    private static func wrapping(_ property: VariableDeclSyntax) -> [Edit] {
        // `private(set)` goes too, or a key path that is written in another file would not equal the model's own.
        var edits =
            property.modifiers.map {
                Edit($0.span, $0.detail != nil || ["weak", "unowned"].contains($0.name.text) ? "" : $0.oneLine)
            }
            + [Edit(property.bindingSpecifier.span, "var")]
        edits[0].text = "@RunnelStored " + edits[0].text
        // Apple's macro replaces the accessors, observers included.
        let doubt = Call.qualify(
            "the observers of \(DeclSyntax(property).title) did not run, since @Model takes its accessors")
        return edits + property.bindings.compactMap(\.accessorBlock).map { Edit($0.span, "{ didSet { \(doubt) } }") }
    }

    private static func edits(for actor: ActorDeclSyntax) -> [Edit] {
        let hasInitializer = actor.memberBlock.members.contains { $0.decl.names == ["init(modelContainer:)"] }
        let initializer =
            "public init(modelContainer: ModelContainer) { self.modelContainer = modelContainer; "
            + "modelExecutor = DefaultSerialModelExecutor(modelContext: ModelContext(modelContainer)) }"
        return actor.adoptingIfNeeded("ModelActor") + [
            actor.adding("public nonisolated let modelExecutor: any ModelExecutor"),
            actor.adding("public nonisolated let modelContainer: ModelContainer"),
        ] + (hasInitializer ? [] : [actor.adding(initializer)])
    }
}

extension AttributeListSyntax {
    fileprivate func first(named name: String) -> AttributeSyntax? { all.first { $0.name == name } }
}

extension DeclGroupSyntax where Self: NamedDeclSyntax {
    /// Adds a protocol to what it inherits.
    func adopting(_ name: String) -> Edit {
        let generics = asProtocol((any WithGenericParametersSyntax).self)?.genericParameterClause
        return inheritanceClause.map { Edit(at: $0.span.upperBound, ", " + name) }
            ?? Edit(at: generics?.span.upperBound ?? self.name.span.upperBound, ": " + name)
    }

    fileprivate func adoptingIfNeeded(_ name: String) -> [Edit] {
        inheritedNames.contains(name) ? [] : [adopting(name)]
    }

    fileprivate func adding(_ member: String) -> Edit { Edit(at: memberBlock.leftBrace.span.upperBound, " \(member);") }
}
