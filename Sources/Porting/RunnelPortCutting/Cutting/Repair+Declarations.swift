import RunnelPortProject
import SwiftSyntax

// Repairs to signatures. A declaration is removed only when nothing less will do.
extension Repair {
    func type(_ type: TypeSyntax) -> [Option] {
        let context = type.lineage.dropFirst().first {
            !$0.is(TypeSyntax.self)
                && ![
                    .genericArgument, .genericArgumentList, .genericArgumentClause, .tupleTypeElement,
                    .tupleTypeElementList,
                ].contains($0.kind)
        }
        guard
            [.typeAnnotation, .functionParameter, .returnClause, .typeInitializerClause, .enumCaseParameter].contains(
                context?.kind),
            let declaration = type.declaration
        else { return [] }
        let losses = declaration.parameters.isEmpty ? unusable(declaration) : self.losses(of: declaration)
        return [[Cut(.type, type, cause: cause, [Edit(type.span, Call.unknownType)], losses: losses)]]
    }

    /// Removes an attribute. It may be a macro, a wrapper or a result builder, so the declaration that had it traps or
    /// qualifies.
    func attribute(_ attribute: AttributeSyntax) -> [Option] {
        guard let declaration = attribute.declaration else { return [] }
        if let variable = declaration.as(VariableDeclSyntax.self), variable.isStored, attribute.isWrapper,
            variable.owner?.is(ProtocolDeclSyntax.self) != true
        {
            return [trappingAccessors(variable)]
        }
        var cut = Cut(.attribute, attribute, cause: cause, [Edit(attribute.span)])
        guard attribute.isWrapper || error.isAboutAnUnknownName else { return [[cut]] }
        // A case or a stored property has no body to trap in, so the uses of its type are qualified.
        let isData =
            declaration.is(EnumCaseDeclSyntax.self) || declaration.as(VariableDeclSyntax.self)?.isStored == true
        guard let group = isData ? declaration.owner : declaration.asProtocol((any DeclGroupSyntax).self) else {
            cut.edits += declaration.bodies.map { Edit($0, " \(Call.trap(cause)) ") }
            return [[cut]]
        }
        let text = "\(isData ? declaration.title : group.path) lost @\(attribute.name)"
        cut.losses = [.suite(group.path, qualification: text)]
        if group.canStore { return [[cut, mark(group, text)]] }
        cut.losses += ([group.path.lastName] + group.memberBlock.members.flatMap(\.decl.names)).map {
            .ambiguous(name: $0, qualification: text)
        }
        return [[cut]]
    }

    func declaration(_ declaration: DeclSyntax) -> [Option] {
        var options: [Option] = []
        let message = error.message
        let isAboutIt = token.declaration?.id == declaration.id
        if let type = declaration.asProtocol((any DeclGroupSyntax).self), isAboutIt {
            if message.contains("conform") { options = conformance(of: type) }
            if message.contains("has no initializers") { options = [[initializer("init()", in: type)]] }
            if message.hasPrefix("'required' initializer 'init(coder:)'") {
                options = [[initializer("public required init?(coder: NSCoder)", in: type)]]
            }
        } else if message.contains("overrid"), let block = declaration.owner?.as(ExtensionDeclSyntax.self),
            !isOrInheritsPlaceholder(block),
            let modifier = declaration.modifiers.first(where: { $0.name.text == "override" })
        {
            options =
                forwarding(declaration, overriddenIn: block, at: modifier) + [
                    dropping(override: declaration, in: block)
                ]
        } else if message.contains("overrid"),
            let modifier = declaration.modifiers.first(where: { $0.name.text == "override" }),
            let owner = declaration.owner
        {
            // The superclass lacks the member here, so nothing would call the override. Making an instance therefore
            // traps.
            let cut = Cut(.spelling, modifier, cause: cause, [Edit(modifier.span)])
            let lacking =
                "\(catalog.superclasses(of: owner.path.lastName).last ?? owner.path).\(declaration.names.first ?? "")"
            options = [isOrInheritsPlaceholder(owner) ? [cut] : [cut, mark(owner, lacking, traps: true)]]
        } else if let variable = declaration.as(VariableDeclSyntax.self), variable.isStored,
            variable.owner?.is(ProtocolDeclSyntax.self) != true
        {
            options = [trappingAccessors(variable)]
        }
        let blocks = declaration.asProtocol((any WithOptionalCodeBlockSyntax).self)?.body.map { [$0] } ?? []
        if message == Diagnostic.crashMessage || Self.isAboutBody(message) {
            options += blocks.map { [body($0, inside: $0.inside)] }
        }
        if let line = declaration.as(ImportDeclSyntax.self), line.path.count > 1,
            let module = line.path.first?.name.text
        {
            options = [[Cut(.spelling, line, cause: cause, [Edit(line.span, "import \(module)")])]]
        }
        return options + [
            [Cut(.declaration, declaration, cause: cause, [Edit(declaration.span)], losses: losses(of: declaration))]
        ]
    }

    /// Whether the type is a placeholder class or inherits from one. A test that makes an instance is then qualified
    /// already.
    func isOrInheritsPlaceholder(_ type: any DeclGroupSyntax) -> Bool {
        ([type.path] + catalog.superclasses(of: type.path.lastName)).contains {
            gaps.placeholders[$0]?.isProtocol == false
        }
    }

    private static func isAboutBody(_ message: String) -> Bool {
        ["super.init", "self.init", "stored properties", "opaque", "missing return"].contains(where: message.contains)
    }

    private func initializer(_ heading: String, in type: any DeclGroupSyntax) -> Cut {
        let brace = type.memberBlock.leftBrace
        return Cut(
            .witness, brace, cause: cause, [Edit(at: brace.span.upperBound, " \(heading) { \(Call.trap(cause)) };")],
            detail: heading)
    }
}

extension SyntaxProtocol {
    /// The nearest declaration around it, other than an accessor.
    var declaration: DeclSyntax? {
        lineage.dropFirst().first { $0.is(DeclSyntax.self) && !$0.is(AccessorDeclSyntax.self) }?.as(DeclSyntax.self)
    }
}
