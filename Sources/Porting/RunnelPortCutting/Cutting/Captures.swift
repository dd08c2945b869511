import SwiftSyntax

/// What a closure holds because of some of its statements.
///
/// A closure that is cut must still capture the same values. Otherwise a retain cycle would vanish, and a test for
/// leaks would wrongly pass.
struct Captures {
    /// A local name, and the bytes in which it can be used.
    private struct Binding {
        let token: TokenSyntax
        let scope: Range<Int>
    }

    private(set) var names: Set<String> = []

    /// `statements` are in one block.
    init(of statements: [Syntax], catalog: Catalog) {
        let around = Array(statements[0].lineage.dropFirst())
        guard
            let closure = around.first(where: {
                $0.is(ClosureExprSyntax.self) || ($0.is(FunctionDeclSyntax.self) && $0.isLocal)
            }),
            let outermost = around.first(where: { $0.is(DeclSyntax.self) && !$0.isLocal })
        else { return }
        let bindings = outermost.tokens(viewMode: .sourceAccurate).compactMap(Self.binding)
        let owner = closure.owner?.path.lastName
        let family = owner.map { catalog.ancestors(of: $0).union([$0]) } ?? []

        for token in statements.flatMap({ $0.tokens(viewMode: .sourceAccurate) }) where Self.isUse(token) {
            let binding = bindings.last { $0.token.plain == token.plain && $0.scope.covers(token.span) }?.token
            if ["self", "super"].contains(token.text) {
                names.insert("self")
            } else if let binding {
                let isListed = binding.parent?.is(ClosureCaptureSyntax.self) == true
                let isOutside =
                    !closure.span.covers(binding.span) || (isListed && binding.position < statements[0].position)
                if isOutside, Self.canBeHeld(binding) { names.insert(token.text) }
            } else if catalog.hasInstanceMember(named: token.plain, in: family) {
                names.insert("self")
            }
        }
    }

    /// Whether a name that stands alone is certainly a parameter or a local variable, and so no member or global.
    static func isLocalName(_ token: TokenSyntax) -> Bool {
        guard isUse(token), let outermost = token.lineage.first(where: { $0.is(DeclSyntax.self) && !$0.isLocal })
        else { return false }
        // The names that a condition binds do not reach its `else`.
        let unbound = token.lineage.compactMap { node -> Range<Int>? in
            let (choice, check) = (node.parent?.as(IfExprSyntax.self), node.parent?.as(GuardStmtSyntax.self))
            return [choice?.elseBody?.id, check?.body.id].contains(node.id)
                ? (choice?.conditions ?? check?.conditions)?.span : nil
        }
        return outermost.tokens(viewMode: .sourceAccurate).filter { $0.plain == token.plain }.compactMap(binding)
            .contains { binding in
                binding.scope.covers(token.span) && !unbound.contains { $0.covers(binding.token.span) }
            }
    }

    /// Whether it is a name that stands alone, or one that `[name]` or `if let name` takes from further out.
    private static func isUse(_ token: TokenSyntax) -> Bool {
        switch token.parent?.as(SyntaxEnum.self) {
        case .declReferenceExpr(let name):
            name.baseName.id == token.id && name.parent?.as(MemberAccessExprSyntax.self)?.declName.id != name.id
                && name.parent?.is(KeyPathPropertyComponentSyntax.self) != true
        case .superExpr: true
        case .closureCapture(let capture): capture.name.id == token.id && capture.initializer == nil
        case .identifierPattern(let name):
            name.parent?.as(OptionalBindingConditionSyntax.self).map { $0.initializer == nil } ?? false
        default: false
        }
    }

    private static func binding(_ token: TokenSyntax) -> Binding? {
        let name: TokenSyntax? =
            switch token.parent?.as(SyntaxEnum.self) {
            case .identifierPattern(let pattern): pattern.identifier
            case .functionParameter(let parameter): parameter.secondName ?? parameter.firstName
            case .closureParameter(let parameter): parameter.secondName ?? parameter.firstName
            case .closureShorthandParameter(let parameter): parameter.name
            case .closureCapture(let capture): capture.name
            case .functionDecl(let function): function.name
            default: nil
            }
        guard name?.id == token.id, let parent = token.parent else { return nil }
        let around = Array(parent.lineage.dropFirst())
        guard let index = around.firstIndex(where: { scopes.contains($0.kind) }),
            around[index].isLocal || !around[index].is(MemberBlockSyntax.self),
            around[index].parent?.is(SourceFileSyntax.self) != true
        else { return nil }
        // A name is not yet in scope in its own initial value.
        let statement = around[..<index].first { [.patternBinding, .conditionElement].contains($0.kind) }
        let start = parent.is(FunctionDeclSyntax.self) ? token.span.upperBound : (statement ?? parent).span.upperBound
        return Binding(token: token, scope: start..<max(start, around[index].span.upperBound))
    }

    private static let scopes: Set<SyntaxKind> = [
        .codeBlockItemList, .memberBlock, .ifExpr, .whileStmt, .forStmt, .switchCase, .catchClause, .closureExpr,
        .functionDecl, .initializerDecl, .subscriptDecl,
    ]

    /// A generic function, or a closure that cannot escape, can only be called.
    private static func canBeHeld(_ name: TokenSyntax) -> Bool {
        if let function = name.parent?.as(FunctionDeclSyntax.self) { return function.genericParameterClause == nil }
        guard let type = name.parent?.as(FunctionParameterSyntax.self)?.type else { return true }
        let attributed = type.as(AttributedTypeSyntax.self)
        return !(attributed?.baseType ?? type).is(FunctionTypeSyntax.self)
            || attributed?.attributes.has("escaping") == true
    }
}
