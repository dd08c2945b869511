import SwiftSyntax

// Only Objective-C lets an extension override a member.
extension Repair {
    /// Renames the method, and gives its class an override that calls it. This works only if the class is in the same
    /// file.
    func forwarding(_ declaration: DeclSyntax, overriddenIn block: ExtensionDeclSyntax, at modifier: DeclModifierSyntax)
        -> [Option]
    {
        let classes = block.root.as(SourceFileSyntax.self)?.declarations.compactMap { $0.as(ClassDeclSyntax.self) }
        guard let home = classes?.first(where: { $0.path == block.path }),
            let function = declaration.as(FunctionDeclSyntax.self)
        else { return [] }
        let name = "runnelOverride_" + function.name.plain
        let arguments = declaration.parameters.map {
            ($0.firstName.text == "_" ? "" : $0.firstName.text + ": ") + ($0.secondName ?? $0.firstName).text
        }
        let effects = function.signature.effectSpecifiers
        let call =
            (effects?.throwsClause == nil ? "" : "try ") + (effects?.asyncSpecifier == nil ? "" : "await ")
            + "\(name)(\(arguments.joined(separator: ", ")))"
        let modifiers = function.modifiers.map(\.oneLine).filter { !PlainEdits.modifiers.contains($0) }
        let heading = (modifiers + ["func", function.name.text + function.signature.oneLine]).joined(separator: " ")
        let brace = home.memberBlock.leftBrace
        // If the superclass lacks the method, this override fails too, and making an instance of the class then traps.
        let override = Cut(
            .override, brace, cause: .name(declaration.title),
            [Edit(at: brace.span.upperBound, " \(heading) { \(call) };")],
            detail: heading)
        return [
            [Cut(.spelling, modifier, cause: cause, [Edit(modifier.span), Edit(function.name.span, name)]), override]
        ]
    }

    /// Removes the override. That qualifies each instance if the class is the app's, and each use of its name if it is
    /// Apple's.
    func dropping(override declaration: DeclSyntax, in block: ExtensionDeclSyntax) -> Option {
        let text = "\(declaration.title) is overridden in an extension, and is never called"
        let member = Reach.Member(
            owner: block.path, name: declaration.names.first ?? "", isStatic: declaration.modifiers.isStatic,
            argumentCount: 0, isHidden: true)
        let losses =
            catalog.declares(block.path.lastName)
            ? reach.losses(for: member, text, gaps: gaps)
            : (catalog.family(of: block.path.lastName).map(\.path.lastName) + [block.path.lastName]).map {
                .ambiguous(name: $0, qualification: text)
            }
        return [Cut(.declaration, declaration, cause: cause, [Edit(declaration.span)], losses: losses)]
    }
}
