/// Finds the file that was left out and would have supplied what an error says is missing.
///
/// The index shows most of what a file needs. It does not show who relies on a conformance, nor what a test would have
/// used in the files of the app that are not there.
struct Blame {
    private var topLevel: [String: FileID] = [:]
    private var members: [String: [(type: String, file: FileID)]] = [:]
    private var conformances: [String: [(protocols: Set<String>, file: FileID)]] = [:]

    init(_ leftOut: [FileID: Outline]) {
        for (file, outline) in leftOut.sorted(by: { $0.key < $1.key }) {
            for name in outline.topLevelNames where topLevel[name] == nil { topLevel[name] = file }
            for (type, names) in outline.extensionMembers {
                for name in names { members[name, default: []].append((type, file)) }
            }
            for (type, protocols) in outline.extensionConformances {
                conformances[type, default: []].append((protocols, file))
            }
        }
    }

    func culprit(of error: Diagnostic) -> FileID? {
        if error.missingModule != nil { return nil }
        if let name = error.missingName { return topLevel[name] ?? members[name]?.first?.file }

        let mentioned = error.mentionedNames
        if let (_, member) = error.missingMember {
            let candidates = members[member] ?? []
            // An extension of a protocol adds to types that it does not name.
            return (candidates.first { mentioned.contains($0.type) } ?? candidates.first)?.file ?? topLevel[member]
        }
        let conforming = mentioned.sorted().flatMap { conformances[$0] ?? [] }
        let extending = (mentioned.sorted() + ["init"]).flatMap { members[$0] ?? [] }.filter {
            mentioned.contains($0.type)
        }
        return conforming.first { !$0.protocols.isDisjoint(with: mentioned) }?.file ?? conforming.first?.file
            ?? extending.first?.file
    }
}
