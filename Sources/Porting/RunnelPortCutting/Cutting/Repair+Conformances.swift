import RunnelPortProject
import RunnelPortRuntime
import SwiftSyntax

// Repairs to a type that no longer conforms. It keeps the conformance if it can, so that casts to it stay true.
extension Repair {
    /// `RunnelPortRuntime` has a protocol of trapping witnesses for each of these.
    private static let synthesized: Set<String> = ["Equatable", "Hashable", "Comparable", "Decodable", "Encodable"]

    func conformance(of type: any DeclGroupSyntax) -> [Option] {
        guard let clause = type.inheritanceClause, let name = error.quoted.last?.lastName else { return [] }
        var options: [Option] = []
        if Self.synthesized.contains(name) {
            let missing = Cause("\(type.path): \(name)", .behaviour)
            let edits = [
                Edit(at: clause.span.upperBound, ", RunnelTrapping\(name)"),
                Edit(
                    at: type.memberBlock.leftBrace.span.upperBound,
                    " public nonisolated static var runnel\(name): Never { \(Call.trap(missing)) };"),
            ]
            options.append([Cut(.witness, clause.colon, cause: missing, edits, detail: name)])
        }
        let lacking = error.notes.filter { $0.hasPrefix("protocol requires") }.compactMap(\.quotedParts.first)
        let witnesses = lacking.flatMap(catalog.requirements).filter { $0.owner.lastName == name }
            .compactMap { witness(for: $0, in: type) }
        if !witnesses.isEmpty { options.append(witnesses) }

        let entries = Array(clause.inheritedTypes.reversed())
        let suspects = entries.filter { entry in
            entry.type.castNames.map(\.lastName).contains { $0 == name || catalog.ancestors(of: $0).contains(name) }
        }
        return options + (suspects.isEmpty ? entries : suspects).map(dropping)
    }

    func dropping(_ entry: InheritedTypeSyntax) -> Option {
        // An empty protocol takes the entry's place, so the commas around it need no edit.
        let edit = Edit(entry.type.span, "RunnelDropped")
        guard let owner = entry.owner, !error.message.hasPrefix("redundant conformance") else {
            return [Cut(.spelling, entry, cause: cause, [edit])]
        }
        var cut = Cut(.conformance, entry, cause: cause, [edit])
        let name = entry.type.name ?? entry.type.oneLine
        let text = "\(owner.path) is no longer a \(name)"
        if isOrInheritsPlaceholder(owner) { return [cut] }
        if owner.canStore { return [cut, mark(owner, text)] }
        cut.losses = [.conformances(catalog.ancestors(of: name).union([name]), qualification: text)]
        return [cut]
    }

    private func witness(for requirement: Outline.Member, in type: any DeclGroupSyntax) -> Cut? {
        guard let heading = requirement.witness else { return nil }
        let missing =
            gaps.placeholders[type.path]?.cause ?? .missing(requirement.name, of: type.path, catalog: catalog)
        let trap = Call.trap(missing)
        let body =
            requirement.name.hasSuffix(")") || heading.contains(" func ") ? trap : "get { \(trap) } set { \(trap) }"
        let brace = type.memberBlock.leftBrace
        return Cut(
            .witness, brace, cause: missing, [Edit(at: brace.span.upperBound, " \(heading) { \(body) };")],
            detail: heading)
    }
}
