/// Works out which tests could reach a member of one module, so that dropping the member qualifies only those tests.
struct Reach: Sendable {
    struct Member: Sendable {
        /// It is empty at file scope.
        let owner: String
        let name: String
        let isStatic: Bool
        let argumentCount: Int
        /// Whether it is known to be used in ways that do not name it, as an override or an enum's case is.
        var isHidden: Bool = false
        /// Whether it is certain to stay the witness of its protocol's requirement.
        var isCertainWitness: Bool = false
    }

    /// The standard library and Foundation call these members. If one is dropped they use a default, with no error.
    static let defaulted: Set<String> = [
        "==", "hash(into:)", "hash", "hashValue", "isEqual(_:)", "encode(to:)", "init(from:)", "init(rawValue:)",
        "description", "debugDescription", "errorDescription", "id", "rawValue", "allCases", "deinit", "CodingKeys",
    ]

    private let catalog: Catalog
    /// The modules that declare these are built, so no cut can change them.
    private let upstreamRequirements: Set<String>
    private let upstreamTypes: Set<String>

    init(upstream: [SourceFile], catalog: Catalog) {
        self.catalog = catalog
        upstreamRequirements = Set(upstream.flatMap(\.outline.requirements).map(\.name))
        upstreamTypes = Set(upstream.flatMap(\.outline.types).filter { !$0.isExtension }.map(\.path))
    }

    /// Qualifies the uses of the member's name, if it can be reached only by name. Otherwise it qualifies the instances
    /// of its owner or, if those cannot be marked, every test.
    func losses(for member: Member, _ text: String, gaps: Gaps) -> [Loss] {
        let name = member.name
        let isUnnamed =
            ["subscript", "callAsFunction"].contains(name.baseName)
            || !(name.first?.isLetter == true || name.first == "_")
        let isCalledFromOutside =
            Self.defaulted.contains(name) || (upstreamRequirements.contains(name) && !member.isCertainWitness)
        guard member.isHidden || isUnnamed || (!member.owner.isEmpty && isCalledFromOutside) else {
            let calls = name.baseName == "init" ? [member.owner.lastName + name.dropFirst("init".count)] : []
            return ([name] + calls).map {
                .ambiguous(name: $0, qualification: text, argumentCount: member.argumentCount)
            }
        }
        guard !member.isStatic, let types = markableTypes(thatAre: member.owner.lastName, gaps: gaps) else {
            return [.everywhere(qualification: text)]
        }
        return types.map { .instances(of: $0, qualification: text) }
    }

    /// The type and its subtypes, or nil if one of them cannot be marked. Placeholders are left out, since their
    /// instances qualify a test already.
    private func markableTypes(thatAre name: String, gaps: Gaps) -> [String]? {
        let types = catalog.family(of: name).filter {
            gaps.placeholders[$0.path] == nil && !["protocol", "typealias"].contains($0.kind)
        }
        let areMarkable = types.allSatisfy {
            ["class", "struct", "actor"].contains($0.kind) && !upstreamTypes.contains($0.path)
        }
        return catalog.declares(name) && areMarkable ? types.map(\.path).sorted() : nil
    }
}
