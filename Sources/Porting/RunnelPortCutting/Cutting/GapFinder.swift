import RunnelPortProject
import RunnelPortRuntime
import SwiftSyntax

/// Finds the code that compiles in spite of a gap, and might then do what it would not on a device.
final class GapFinder: CastVisitor {
    /// What there is to find, so that a file which names none of it need not be parsed.
    struct Targets {
        private var types: Set<String>
        private var names: Set<String>
        private var marked: [String: Set<String>]

        init(in gaps: Gaps) {
            types = Set(gaps.placeholders.keys)
            names = Set(gaps.ambiguous.values.flatMap(\.keys) + gaps.launchState.keys)
            if gaps.launchChangesDefaults { names.insert("AppStorage") }
            marked = gaps.marked
        }

        /// Tells whether a file may have any of those that `other` lacks.
        func filter(leavingOut other: Targets, catalog: Catalog) -> (Outline) -> Bool {
            let types = Set(types.subtracting(other.types).map(\.lastName))
            let names = Set(names.subtracting(other.names).map(\.baseName))
            let marked = marked.filter { other.marked[$0] != $1 }
            return {
                !types.isDisjoint(with: $0.uses.castTargets.flatMap(catalog.meanings))
                    || !types.isDisjoint(with: $0.uses.constraints)
                    || !names.isDisjoint(with: $0.uses.names)
                    || (!marked.isEmpty && $0.types.contains { marked[$0.path] != nil })
            }
        }
    }

    private let gaps: Gaps
    private let catalog: Catalog
    private(set) var cuts: [Cut] = []

    init(_ gaps: Gaps, catalog: Catalog) {
        self.gaps = gaps
        self.catalog = catalog
        super.init(viewMode: .sourceAccurate)
    }

    /// Apple's own types may conform to a missing protocol, or be bridged to a missing class.
    override func visitCast(_ node: Syntax, to type: TypeSyntax) {
        let direct = type.castNames.compactMap(gaps.placeholder).first
        let meanings = type.allNames.flatMap(catalog.meanings).sorted()
        guard let missing = direct ?? meanings.compactMap({ gaps.placeholders[$0] }).first else { return }
        let text = "a cast to \(missing.path), which Linux lacks"
        report(node, text, by: direct?.isProtocol == true ? Call.value(missing.cause) : Call.qualify(text))
    }

    override func visitPost(_ node: MemberBlockSyntax) {
        guard !gaps.marked.isEmpty, let owner = node.owner, owner.canStore else { return }
        cuts += gaps.marked[owner.path, default: []].sorted().map {
            Cut(marking: owner, $0, cause: Cause($0, .behaviour))
        }
    }

    /// `@AppStorage` reads the standard defaults without naming them.
    override func visitPost(_ node: AttributeSyntax) {
        guard node.name == "AppStorage", gaps.launchChangesDefaults, let owner = node.owner, owner.canStore else {
            return
        }
        cuts.append(Cut(marking: owner, Launch.State.defaults.qualification, cause: .name("AppStorage")))
    }

    override func visitPost(_ node: DeclReferenceExprSyntax) {
        let name = node.baseName.plain
        guard gaps.ambiguous[name] != nil || gaps.launchState[name] != nil, !Captures.isLocalName(node.baseName) else {
            return
        }
        let callee =
            node.parent?.as(MemberAccessExprSyntax.self).flatMap { $0.declName.id == node.id ? Syntax($0) : nil }
            ?? Syntax(node)
        let call = callee.parent?.as(FunctionCallExprSyntax.self)
        for state in gaps.launchState[name] ?? [] where canName(state, callee) {
            report(Syntax(node), state.qualification, by: Call.qualify(state.qualification))
        }
        let suspects = gaps.ambiguous[name] ?? [:]
        let labels = Set(call?.arguments.compactMap(\.label?.plain) ?? [])
        let count = call.map {
            $0.arguments.count + ($0.trailingClosure == nil ? 0 : 1 + $0.additionalTrailingClosures.count)
        }
        // A name after a bare dot stands for a value, so it is no function unless it is called.
        let isValue = call == nil && callee.as(MemberAccessExprSyntax.self).map { $0.base == nil } == true
        let reachable = suspects.filter { name, doubt in
            !name.hasSuffix(")")
                || (!isValue && labels.isSubset(of: name.identifiers.dropFirst())
                    && count ?? .max >= doubt.argumentCount)
        }
        if let text = reachable.values.map(\.qualification).min() { report(Syntax(node), text, by: Call.qualify(text)) }
    }

    /// Cuts a body that returns `some View`, or another missing protocol, without compiling it. It could not run, and
    /// such bodies are the slowest to type-check.
    override func visit(_ node: SomeOrAnyTypeSyntax) -> SyntaxVisitorContinueKind {
        guard node.someOrAnySpecifier.text == "some", let declaration = node.declaration, !declaration.bodies.isEmpty,
            declaration.resultType?.id == node.id,
            let missing = node.constraint.castNames.lazy.compactMap({ self.gaps.placeholder(printedAs: $0) }).first
        else { return .visitChildren }
        let builders = declaration.attributes.all.filter { $0.name.hasSuffix("Builder") }.map { Edit($0.span) }
        let bodies = declaration.bodies.map { Edit($0, " \(Call.trap(missing.cause)) ") }
        let losses = declaration.names.map { Loss.unusable(name: $0, cause: missing.cause) }
        cuts.append(
            Cut(
                .type, node, cause: missing.cause, builders + [Edit(node.span, Call.unknownType)] + bodies,
                losses: losses))
        return .skipChildren
    }

    /// With no type before it, a name is the enclosing type's or a global. After a bare dot it could be any type's.
    private func canName(_ state: Launch.State, _ reference: Syntax) -> Bool {
        let owner = reference.owner?.path ?? ""
        let isOwn = !owner.isEmpty && (owner + ".").hasPrefix(state.owner + ".")
        guard let access = reference.as(MemberAccessExprSyntax.self) else {
            return isOwn || (state.owner.isEmpty && !catalog.hidesGlobal(named: state.name, in: owner))
        }
        guard let base = access.base?.trimmedDescription else { return !state.owner.isEmpty }
        return base.lastName == state.owner.lastName || (["Self", "self"].contains(base) && isOwn)
    }

    /// Adds a cut that runs `call` before the whole expression that contains `node`.
    private func report(_ node: Syntax, _ text: String, by call: String) {
        for node in node.lineage {
            if let clause = node.as(CatchClauseSyntax.self) {
                let edit = Edit(
                    at: clause.span.lowerBound, "catch _ where RunnelGap.after(\(call), false) { fatalError() } ")
                return cuts.append(
                    Cut(.note, clause.catchKeyword, cause: Cause(text, .behaviour), [edit], detail: text))
            }
            guard let whole = Self.expression(evaluatedFor: node) else { continue }
            let edits =
                whole.delegatesToAnInitializer
                ? [Edit(at: whole.span.lowerBound, "_ = \(call) as Void; ")]
                : [Edit(at: whole.span.lowerBound, "RunnelGap.after(\(call), "), Edit(at: whole.span.upperBound, ")")]
            return cuts.append(Cut(.note, whole, cause: Cause(text, .behaviour), edits, detail: text))
        }
    }

    private static func expression(evaluatedFor node: Syntax) -> ExprSyntax? {
        switch node.as(SyntaxEnum.self) {
        case .switchExpr(let choice): choice.subject
        case .matchingPatternCondition(let condition): condition.initializer.value
        case .forStmt(let loop): loop.sequence
        default:
            [.codeBlockItem, .initializerClause, .returnStmt, .throwStmt, .conditionElement, .whereClause, .repeatStmt]
                .contains(node.parent?.kind) && !node.is(IfExprSyntax.self) ? node.as(ExprSyntax.self) : nil
        }
    }
}

extension ExprSyntax {
    /// Whether it is `self.init` or `super.init`, which cannot be wrapped in another call.
    fileprivate var delegatesToAnInitializer: Bool {
        let words = tokens(viewMode: .sourceAccurate).lazy.map(\.text).drop { ["try", "await", "?", "!"].contains($0) }
        return [["self", ".", "init"], ["super", ".", "init"]].contains(Array(words.prefix(3)))
    }
}
