import RunnelPortProject
import SwiftSyntax

// Repairs to statements and expressions. These need no qualification: a test that gets to the cut ends there.
extension Repair {
    /// Turns a member such as `.cancel`, of a missing type, into a constant that is known only by its name.
    func constant(_ access: MemberAccessExprSyntax) -> [Option] {
        let name = access.declName.baseName.plain
        guard access.base == nil, error.message.contains("has no member"), error.quoted.last == name,
            gaps.placeholder(printedAs: error.quoted[0])?.shape == .value,
            access.parent?.is(FunctionCallExprSyntax.self) != true,
            access.parent?.is(MemberAccessExprSyntax.self) != true
        else { return [] }
        // Constants cannot make a switch exhaustive.
        let label = access.lineage.first { $0.is(SwitchCaseLabelSyntax.self) }
        let cases = label?.parent?.parent?.as(SwitchCaseListSyntax.self)
        guard cases?.last?.as(SwitchCaseSyntax.self)?.label.is(SwitchDefaultLabelSyntax.self) ?? true else { return [] }
        return [[Cut(.spelling, access, cause: cause, [Edit(access.span, ".runnelConstant(\(name.quoted))")])]]
    }

    /// `delegate?.method?(…)` calls an optional method, which is here a requirement with a default.
    func optionalCall(_ method: OptionalChainingExprSyntax) -> [Option] {
        guard error.message.hasPrefix("cannot use optional chaining"), token.id == method.questionMark.id,
            let name = method.expression.as(MemberAccessExprSyntax.self)?.declName.baseName.plain,
            let call = method.parent?.as(FunctionCallExprSyntax.self), call.trailingClosure == nil
        else { return [] }
        let links: [SyntaxKind] = [
            .functionCallExpr, .memberAccessExpr, .optionalChainingExpr, .forceUnwrapExpr, .subscriptCallExpr,
        ]
        let chain = Array(call.lineage.prefix { links.contains($0.kind) }).last ?? Syntax(call)
        var edits = [Edit(method.questionMark.span)]
        let isVoid = ["-> ()'", "-> Void'"].contains(where: error.message.hasSuffix)
        if !isVoid || chain.parent?.is(CodeBlockItemSyntax.self) != true {
            let labels = call.arguments.map { ($0.label?.plain ?? "_") + ":" }.joined()
            edits += [
                Edit(at: chain.span.lowerBound, "RunnelMembers.ifImplemented(\("\(name)(\(labels))".quoted), "),
                Edit(at: chain.span.upperBound, ")"),
            ]
        }
        return [[Cut(.spelling, method, cause: cause, edits)]]
    }

    /// `(Scene.self as NSObject.Type).init()` makes a `Scene`, which only Objective-C can do through its base class.
    func plainInitializer(_ access: MemberAccessExprSyntax) -> [Option] {
        guard error.message.hasPrefix("constructing an object of class type 'NSObject'"), let base = access.base,
            let type = base.oneLine.wholeMatch(of: #/\(([\w.]+)\.self as NSObject\.Type\)/#)?.1
        else { return [] }
        return [[Cut(.spelling, access, cause: cause, [Edit(base.span, String(type))])]]
    }

    /// The statement and the rest of its block become a trap.
    func statement(_ item: CodeBlockItemSyntax) -> Cut {
        let rest = item.parent?.as(CodeBlockItemListSyntax.self)?.drop { $0.id != item.id }.map(\.self) ?? [item]
        // Earlier statements may use a later function or type. Without it they could reach an outer one of its name.
        let runs = rest.split {
            $0.id != item.id && $0.item.is(DeclSyntax.self) && !$0.item.is(VariableDeclSyntax.self)
        }
        var edits = runs.map { Edit($0[$0.startIndex].span.lowerBound..<$0[$0.endIndex - 1].span.upperBound) }
        let removed = runs.joined().map(Syntax.init)
        let held = Captures(of: removed, catalog: catalog).names.sorted().map { "_ = \($0); " }.joined()
        edits[0].text = Self.uses(ofImplicitNamesIn: removed) + held + Call.trap(cause) + ";"
        return Cut(.statement, item, cause: cause, edits)
    }

    func body(_ block: some SyntaxProtocol, inside: Range<Int>) -> Cut {
        let text = Self.uses(ofImplicitNamesIn: [Syntax(block)]) + Call.trap(cause)
        return Cut(.body, block, cause: cause, [Edit(inside, " \(text) ")])
    }

    /// Statements that still mention the `$0` or `oldValue` of the removed code. Without them, the closure's or the
    /// observer's type would change.
    private static func uses(ofImplicitNamesIn nodes: [Syntax]) -> String {
        func closure(around node: Syntax) -> SyntaxIdentifier? {
            node.lineage.first { $0.is(ClosureExprSyntax.self) }?.id
        }
        let isInObserver = nodes[0].lineage.contains {
            $0.as(AccessorDeclSyntax.self)?.accessorSpecifier.text == "didSet"
        }
        let own = closure(around: nodes[0])
        guard own != nil || isInObserver else { return "" }
        let names = nodes.flatMap { $0.tokens(viewMode: .sourceAccurate) }.filter { token in
            if case .dollarIdentifier = token.tokenKind { return closure(around: Syntax(token)) == own }
            return isInObserver && token.text == "oldValue"
        }
        return Set(names.map(\.text)).sorted().map { "_ = \($0); " }.joined()
    }
}
