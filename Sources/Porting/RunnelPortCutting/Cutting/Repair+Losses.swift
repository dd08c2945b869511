import SwiftSyntax

// Works out which tests to qualify when a declaration is dropped.
extension Repair {
    /// Whether a use of the member's name could reach another declaration. It is assumed that it could, if the type or
    /// one of its ancestors is not the app's own.
    private func hasRival(_ member: String, in type: any DeclGroupSyntax) -> Bool {
        let owner = type.path.lastName
        let family = catalog.ancestors(of: owner).union([owner])
        let isAllKnown = family.allSatisfy {
            catalog.declares($0) || gaps.placeholders[$0] != nil || Catalog.plainProtocols.contains($0)
        }
        let name = member.baseName
        return !isAllKnown || name == "init" || Reach.defaulted.contains(member)
            || catalog.count(ofBodiesNamed: name, in: family.union([""])) > (type.is(ProtocolDeclSyntax.self) ? 0 : 1)
    }

    /// Without a declaration, a call may take another overload, and a protocol its default.
    func losses(of declaration: DeclSyntax) -> [Loss] {
        if let block = declaration.as(ExtensionDeclSyntax.self) {
            let conformances = block.inheritanceClause?.inheritedTypes.flatMap(dropping).flatMap(\.losses) ?? []
            return conformances + block.memberBlock.members.map(\.decl).flatMap(losses)
        }
        let owner = declaration.owner
        if let owner, isOrInheritsPlaceholder(owner) { return unusable(declaration) }
        if let owner, let macro = declaration.as(MacroExpansionDeclSyntax.self) {
            let members = Reach.Member(owner: owner.path, name: "", isStatic: false, argumentCount: 0, isHidden: true)
            return reach.losses(for: members, "\(owner.path) lost #\(macro.macroName.text)", gaps: gaps)
        }
        if let owner, !declaration.is(EnumCaseDeclSyntax.self), !declaration.declaresOrExtendsType,
            !declaration.names.contains(where: { hasRival($0, in: owner) })
        {
            return unusable(declaration)
        }
        let text = "\(declaration.title) was left out, for want of \(cause.text)"
        let isCase = declaration.is(EnumCaseDeclSyntax.self)
        return unusable(declaration)
            + declaration.names.flatMap { name in
                let member = Reach.Member(
                    owner: owner?.path ?? "", name: name,
                    isStatic: declaration.modifiers.isStatic || declaration.declaresOrExtendsType,
                    argumentCount: declaration.requiredArgumentCount,
                    isHidden: isCase || declaration.modifiers.has("override"))
                return reach.losses(for: member, text, gaps: gaps)
            }
    }
}
