import SwiftSyntax

/// The types in a member's signature that decide whether the compiler chooses it for a call, by their dotted names.
struct SignatureTypes: Codable, Sendable {
    /// The types of its parameters.
    let parameters: Set<String>
    /// The types in its generic constraints, and in those of its extension.
    let constraints: Set<String>
    let result: Set<String>
    /// Whether a parameter says outright that it takes values of many types.
    let isGeneric: Bool
    let argumentCount: Int

    init(of declaration: DeclSyntax) {
        let local = declaration.lineage.compactMap { $0.asProtocol((any WithGenericParametersSyntax).self) }
            .flatMap { $0.genericParameterClause?.parameters.map(\.name.plain) ?? [] }
        func names(in nodes: [(any SyntaxProtocol)?]) -> Set<String> {
            let tokens = nodes.compactMap(\.self).flatMap { $0.tokens(viewMode: .sourceAccurate) }
            return Set(tokens.compactMap { $0.parent?.as(TypeSyntax.self)?.path }).subtracting(local)
        }
        let generics = declaration.asProtocol((any WithGenericParametersSyntax).self)
        let types = declaration.parameters.map(\.type)
        parameters = names(in: types)
        constraints = names(in: [
            generics?.genericParameterClause, generics?.genericWhereClause,
            declaration.owner?.as(ExtensionDeclSyntax.self)?.genericWhereClause,
        ])
        argumentCount = declaration.requiredArgumentCount
        result = names(in: [declaration.resultType])
        isGeneric =
            generics?.genericParameterClause != nil
            || !parameters.isDisjoint(with: ["Any", "AnyObject", "AnyHashable"])
            || types.contains { $0.is(SomeOrAnyTypeSyntax.self) }
    }
}
