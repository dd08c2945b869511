import SwiftSyntax

/// What a declaration's code uses, and what it assigns to or calls only for the effect.
///
/// Each is a path, such as `Container`, `shared`, `register`.
final class Effects: SyntaxVisitor {
    private(set) var uses: [[String]] = []
    private(set) var changes: [[String]] = []
    /// The type of each variable, or the path that it was set from.
    private var sources: [String: [String]] = [:]

    init(of declaration: DeclSyntax, beside siblings: [DeclSyntax]) {
        super.init(viewMode: .sourceAccurate)
        for variable in siblings.compactMap({ $0.as(VariableDeclSyntax.self) }) { variable.bindings.forEach(visitPost) }
        walk(declaration)
    }

    override func visitPost(_ node: PatternBindingSyntax) {
        let made = node.initializer.map { Self.path(of: $0.value) } ?? []
        let source = made.first?.first?.isUppercase == true ? made : node.typeAnnotation?.type.castNames ?? []
        if !source.isEmpty { sources[node.pattern.trimmedDescription] = source }
    }

    override func visitPost(_ node: FunctionCallExprSyntax) {
        let paths = paths(of: node.calledExpression)
        uses += paths
        let user = node.lineage.dropFirst().first { !$0.is(TryExprSyntax.self) && !$0.is(AwaitExprSyntax.self) }
        guard user?.is(CodeBlockItemSyntax.self) == true else { return }
        changes += paths.filter { $0.count > 1 && $0[$0.count - 2].first?.isUppercase == false }
    }

    /// A static property is made when it is first read.
    override func visitPost(_ node: MemberAccessExprSyntax) {
        let path = Self.path(of: ExprSyntax(node))
        if path.count > 1, path[path.count - 2].first?.isUppercase == true { uses.append(path) }
    }

    override func visitPost(_ node: SequenceExprSyntax) {
        let sign = node.elements.dropFirst().first?.trimmedDescription ?? ""
        guard ["=", "+=", "-="].contains(sign), let target = node.elements.first else { return }
        let paths = paths(of: target)
        // After `var a = Store.shared`, `a.b = 1` changes `Store.shared`, but `a = x` does not. After `let a =
        // Store()`, `a.b = 1` changes no static member of `Store`.
        changes += paths.prefix(1) + paths.dropFirst().filter { $0.count > 2 }
    }

    /// The expression's path. If that begins with a variable, a second path has the variable's source in its place.
    private func paths(of expression: ExprSyntax) -> [[String]] {
        let path = Self.path(of: expression)
        let names = path.drop { $0 == "self" }
        guard let first = names.first else { return [] }
        return [path] + (sources[first].map { [$0 + names.dropFirst()] } ?? [])
    }

    private static func path(of expression: ExprSyntax) -> [String] {
        switch expression.as(ExprSyntaxEnum.self) {
        case .declReferenceExpr(let name): return [name.baseName.plain]
        case .memberAccessExpr(let access):
            return access.base.map { path(of: $0) + [access.declName.baseName.plain] } ?? []
        case .functionCallExpr(let call):
            let type = path(of: call.calledExpression)
            return type.last?.first?.isUppercase == true ? type : []
        case .subscriptCallExpr(let call): return path(of: call.calledExpression)
        case .optionalChainingExpr(let chain): return path(of: chain.expression)
        case .forceUnwrapExpr(let unwrap): return path(of: unwrap.expression)
        default: return []
        }
    }
}
