import RunnelPortProject
import RunnelPortRuntime
import SwiftSyntax

// Repairs to initial values, default arguments and stored properties.
extension Repair {
    func initialValue(_ clause: InitializerClauseSyntax) -> [Option] {
        let trap = Edit(clause.value.span, Call.value(cause))
        if clause.parent?.is(FunctionParameterSyntax.self) == true {
            return [[Cut(.value, clause, cause: cause, [trap])]]
        }
        if clause.parent?.is(EnumCaseElementSyntax.self) == true {
            let loss = Loss.ambiguous(
                name: clause.owner?.path.lastName ?? "", qualification: "\(clause.owner?.path ?? "") lost a raw value")
            return [[Cut(.value, clause, cause: cause, [Edit(clause.span)], losses: [loss])]]
        }
        guard let binding = clause.parent?.as(PatternBindingSyntax.self),
            let variable = binding.parent?.parent?.as(VariableDeclSyntax.self)
        else { return [] }
        // A lazy or static value can trap at its first use. A trap in any other initial value would stop every test
        // that makes the owner, so that property traps only when it is read.
        let isLazy = variable.owner == nil || variable.modifiers.isStatic || variable.modifiers.has("lazy")
        guard isLazy, !variable.attributes.all.contains(where: \.isWrapper) else {
            return [trappingAccessors(variable)]
        }
        guard binding.typeAnnotation == nil else { return [[Cut(.value, clause, cause: cause, [trap])]] }
        let typed = Edit(at: binding.pattern.span.upperBound, ": \(Call.unknownType)")
        return [[Cut(.value, clause, cause: cause, [typed, trap], losses: unusable(DeclSyntax(variable)))]]
    }

    /// The property keeps its name and type, but holds nothing, and reading it is a trap.
    func trappingAccessors(_ variable: VariableDeclSyntax) -> Option {
        let isMadeWithOwner =
            !variable.modifiers.isStatic && !variable.modifiers.has("lazy") && variable.owner?.canStore == true
        let owner = isMadeWithOwner ? variable.owner : nil
        let isWrapped = variable.attributes.all.contains(where: \.isWrapper)
        // A write to an instance's property can be discarded, because making the instance has qualified the test.
        let setter =
            variable.bindingSpecifier.text == "let"
            ? ""
            : (isWrapped && owner?.is(StructDeclSyntax.self) == true ? " nonmutating" : "")
                + " set { \(owner == nil ? Call.trap(cause) : "") }"
        let properties = variable.bindings.map { binding in
            let type = binding.typeAnnotation?.type.oneLine ?? Call.unknownType
            let isKnown =
                !type.hasPrefix("some ") && !(binding.typeAnnotation?.span.contains(token.span.lowerBound) ?? false)
            return "\(variable.computedHeading)var \(binding.pattern.oneLine): \(isKnown ? type : Call.unknownType) "
                + "{ get { \(Call.trap(cause)) }\(setter) }"
        }
        let declaration = DeclSyntax(variable)
        let cut = Cut(
            .property, variable, cause: cause, [Edit(variable.span, properties.joined(separator: "; "))],
            losses: unusable(declaration))
        return [cut] + (owner.map { [mark($0, "\(declaration.title) was left out, for want of \(cause.text)")] } ?? [])
    }

    func unusable(_ declaration: DeclSyntax) -> [Loss] { declaration.names.map { .unusable(name: $0, cause: cause) } }

    func mark(_ owner: any DeclGroupSyntax, _ text: String, traps: Bool = false) -> Cut {
        Cut(marking: owner, text, cause: cause, traps: traps)
    }
}

extension Cut {
    /// Each new instance of `owner` qualifies the test, or ends it, and so does a synthesized `==`, hash or encoder.
    /// `text` is the qualification or, if it `traps`, the name that Linux lacks.
    init(marking owner: any DeclGroupSyntax, _ text: String, cause: Cause, traps: Bool = false) {
        let brace = owner.memberBlock.leftBrace
        let report = traps ? Call.value(.name(text)) : Call.qualify(text)
        let property = " private let runnelMark\(Fingerprint([text])) = \(Call.mark(report, cause));"
        self.init(
            .mark, brace, cause: cause, owner.canStore ? [Edit(at: brace.span.upperBound, property)] : [], detail: text,
            losses: owner.canStore ? [] : [.everywhere(qualification: text)])
    }
}

extension AttributeSyntax {
    /// Whether it is a property wrapper or a macro, as far as its name tells.
    var isWrapper: Bool {
        name.first?.isUppercase == true && !name.hasSuffix("Actor") && !PlainEdits.attributes.contains(name)
    }
}

extension VariableDeclSyntax {
    /// Those of its attributes and modifiers that a computed property can have.
    var computedHeading: String {
        let modifiers = modifiers.filter {
            !PlainEdits.modifiers.union(["lazy", "weak", "unowned"]).contains($0.name.text)
        }
        .map { $0.name.text == "nonisolated" ? "nonisolated" : $0.oneLine }
        return
            (attributes.all.filter { !$0.isWrapper && !PlainEdits.attributes.contains($0.name) }.map(\.oneLine)
            + modifiers).map { $0 + " " }.joined()
    }
}
