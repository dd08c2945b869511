import RunnelPortRuntime
import SwiftSyntax

/// Finds the cuts that could mend one error, from the narrowest to the widest.
///
/// Every cut follows one rule: code that is dropped either traps when it is reached, or qualifies the tests that could
/// reach it.
struct Repair {
    /// Cuts that are made together. The first is the main one.
    typealias Option = [Cut]

    let error: Diagnostic
    let token: TokenSyntax
    let gaps: Gaps
    let catalog: Catalog
    let reach: Reach
    let cause: Cause

    init(_ error: Diagnostic, at token: TokenSyntax, gaps: Gaps, catalog: Catalog, reach: Reach) {
        self.error = error
        self.token = token
        self.gaps = gaps
        self.catalog = catalog
        self.reach = reach
        let before = sequence(first: token) { $0.previousToken(viewMode: .sourceAccurate) }.prefix(8)
        let after = sequence(first: token) { $0.nextToken(viewMode: .sourceAccurate) }.prefix(24)
        let item = token.lineage.first { $0.is(CodeBlockItemSyntax.self) || $0.is(MemberBlockItemSyntax.self) }?.span
        let nearby = (before.enumerated().map(\.self) + after.enumerated()).sorted { $0.offset < $1.offset }
            .filter { item?.covers($0.element.span) ?? true }
            .filter {
                $0.element.parent?.is(DeclReferenceExprSyntax.self) == true
                    || $0.element.parent?.is(IdentifierTypeSyntax.self) == true
                    || $0.element.parent?.is(IdentifierPatternSyntax.self) == true
            }
            .map(\.element.plain)
        cause = gaps.cause(
            of: error, near: nearby + nearby.compactMap { catalog.superclasses(of: $0).last },
            in: Self.call(of: error, at: token), catalog: catalog)
    }

    /// The name and labels of the call that an error points to, such as `load(from:)`.
    ///
    /// An error about arguments may point to the start of one, which can be a call itself. That inner call is passed over.
    private static func call(of error: Diagnostic, at token: TokenSyntax) -> String? {
        let around = token.lineage.lazy.compactMap { $0.as(FunctionCallExprSyntax.self) }
        guard
            let call = around.first(where: { !error.isAboutArguments || !$0.calledExpression.span.covers(token.span) })
        else { return nil }
        let callee = call.calledExpression
        let name = callee.as(MemberAccessExprSyntax.self)?.declName ?? callee.as(DeclReferenceExprSyntax.self)
        return name.map { "\($0.baseName.plain)(\(call.arguments.map { ($0.label?.plain ?? "_") + ":" }.joined()))" }
    }

    var options: some Sequence<Option> { token.lineage.lazy.flatMap(options(for:)) }

    private func options(for node: Syntax) -> [Option] {
        if let access = node.as(MemberAccessExprSyntax.self) { return constant(access) + plainInitializer(access) }
        if let method = node.as(OptionalChainingExprSyntax.self) { return optionalCall(method) }
        if let item = node.as(CodeBlockItemSyntax.self) {
            guard item.isAtFileScope else { return [[statement(item)]] }
            return item.item.is(DeclSyntax.self) ? [] : [[Cut(.statement, item, cause: cause, [Edit(item.span)])]]
        }
        guard node.is(TypeSyntax.self) || node.is(DeclSyntax.self) || Self.parts.contains(node.kind), !node.isLocal
        else {
            return []
        }
        switch node.as(SyntaxEnum.self) {
        case .codeBlock(let block): return [[body(block, inside: block.inside)]]
        case .accessorBlock(let block) where block.accessors.is(CodeBlockItemListSyntax.self):
            return [[body(block, inside: block.inside)]]
        case .initializerClause(let clause): return initialValue(clause)
        case .attribute(let attribute): return self.attribute(attribute)
        case .inheritedType(let entry): return [dropping(entry)]
        case .identifierType, .memberType: return node.as(TypeSyntax.self).map(type) ?? []
        case .accessorDecl: return []
        default: return node.as(DeclSyntax.self).map(declaration) ?? []
        }
    }

    private static let parts: Set<SyntaxKind> = [
        .codeBlock, .accessorBlock, .initializerClause, .attribute, .inheritedType,
    ]
}
