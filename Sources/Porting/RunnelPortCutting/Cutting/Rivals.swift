/// The members that the compiler could pass over for another of their name, with no error, if a type were missing.
///
/// On a device, a missing type may be another name for `Double`, or a protocol that `String` conforms to. Its placeholder
/// is neither, so a call takes a more general overload, and a protocol takes its default.
struct Rivals: Sendable {
    private struct Contest: Sendable {
        let member: Reach.Member
        /// The types that decide whether the compiler chooses this member, with the types that they are aliases of.
        let types: Set<String>
        /// Whether they matter only if they are protocols.
        var needsAProtocol: Bool = false
    }

    private var contests: [Contest] = []

    /// - Parameters:
    ///   - files: A module's files.
    ///   - upstream: Those of the modules that it imports.
    ///   - catalog: The outlines of the whole app.
    init(in files: [SourceFile], upstream: [SourceFile], catalog: Catalog) {
        let own = Dictionary(grouping: files.flatMap(\.outline.members), by: \.name.baseName)
        let imported = Dictionary(
            grouping: upstream.flatMap(\.outline.members).filter { own[$0.name.baseName] != nil },
            by: \.name.baseName)
        for (name, members) in own {
            // A library's type has members that the catalog lacks, so any constrained one may have a rival.
            contests += members.filter { !$0.owner.isEmpty && !catalog.declares($0.owner.lastName) }.map {
                Contest(member: Reach.Member($0), types: $0.signature.constraints, needsAProtocol: true)
            }
            let namesakes = members + imported[name, default: []]
            guard namesakes.count > 1 else { continue }
            let byOwner = Dictionary(grouping: namesakes, by: \.owner.lastName)
            let ownOwners = Set(members.map(\.owner.lastName))
            for member in namesakes where member.witness == nil {
                let owner = member.owner.lastName
                let family = catalog.ancestors(of: owner).union([owner])
                let relatives = family.flatMap { byOwner[$0] ?? [] }
                let types = Self.decidingTypes(of: member, among: relatives, catalog: catalog)
                // Overloads that are all in upstream modules were checked when those modules were built.
                guard !types.isEmpty, !family.isDisjoint(with: ownOwners) else { continue }
                var contested = Reach.Member(member)
                contested.isCertainWitness = Self.isOnlyWitness(member, among: relatives)
                contests.append(Contest(member: contested, types: Set(types.flatMap(catalog.meanings))))
            }
        }
    }

    func losses(in gaps: Gaps, reach: Reach) -> [Loss] {
        contests.flatMap { contest -> [Loss] in
            let missing = contest.types.compactMap { gaps.placeholders[$0] }
            guard let type = missing.filter({ $0.isProtocol || !contest.needsAProtocol }).map(\.path).min() else {
                return []
            }
            let (owner, name) = (contest.member.owner, contest.member.name)
            let text = "\(owner.isEmpty ? name : owner + "." + name) may have been passed over, for want of \(type)"
            return reach.losses(for: contest.member, text, gaps: gaps)
        }
    }

    /// Whether `member` has exactly a requirement's types, and no other body could meet that requirement.
    private static func isOnlyWitness(_ member: Outline.Member, among relatives: [Outline.Member]) -> Bool {
        let candidates = relatives.filter {
            $0.name == member.name && ($0.overload == member.overload || $0.signature.isGeneric)
        }
        return candidates.count { $0.witness == nil } == 1
            && candidates.contains { $0.witness != nil && $0.overload == member.overload }
    }

    private static func decidingTypes(of member: Outline.Member, among relatives: [Outline.Member], catalog: Catalog)
        -> Set<String>
    {
        let signature = member.signature
        let bodies = relatives.filter { $0.witness == nil && $0.sharesACall(with: member) }
        let rivals = bodies.filter {
            $0.overload != member.overload || $0.signature.constraints != signature.constraints
        }
        guard bodies.count > 1 else { return [] }
        var types: Set<String> = rivals.isEmpty ? [] : signature.constraints
        for rival in rivals
        where rival.signature.isGeneric || rival.signature.parameters.contains(where: catalog.isProtocol) {
            types.formUnion(signature.parameters.subtracting(rival.signature.parameters))
        }
        for requirement in relatives where requirement.witness != nil && requirement.name == member.name {
            let required = requirement.signature.parameters.union(requirement.signature.result)
            types.formUnion(signature.parameters.union(signature.result).subtracting(required))
        }
        return types
    }
}

extension Reach.Member {
    fileprivate init(_ member: Outline.Member) {
        self.init(
            owner: member.owner, name: member.name, isStatic: member.isStatic,
            argumentCount: member.signature.argumentCount)
    }
}

extension Outline.Member {
    /// Whether one call could suit both, once arguments that have defaults are left out.
    fileprivate func sharesACall(with other: Self) -> Bool {
        let common = name.identifiers.dropFirst().filter(other.name.identifiers.dropFirst().contains)
        return name == other.name
            || min(common.count, other.name.identifiers.count - 1)
                >= max(1, signature.argumentCount, other.signature.argumentCount)
    }
}
