/// The changes that a ``Database`` has yet to commit.
struct WriteQueue {
    private(set) var waiting: Changes = Changes()
    /// The changes of the commit under way. Reads must see them here until it ends.
    private(set) var committing: Changes = Changes()
    private var calls: Int = 0
    private var isCommitDue: Bool = false

    var isEmpty: Bool { waiting.isEmpty && committing.isEmpty }
    /// Whether the files that were set aside, or wait to be imported, are to go.
    var erasesCopies: Bool {
        (committing.erasures + waiting.erasures).contains { if case .all = $0 { true } else { false } }
    }

    /// Returns whether the caller must schedule a commit.
    mutating func add(_ changes: [RecordID: Record?], dropping owners: [String]) -> Bool {
        calls += 1
        waiting.add(changes, dropping: owners, call: calls)
        defer { isCommitDue = true }
        return !isCommitDue
    }

    mutating func add(_ erasure: Changes.Erasure) {
        waiting.add(erasure)
    }

    mutating func beginCommit() -> Changes {
        (committing, waiting, isCommitDue) = (waiting, Changes(), false)
        return committing
    }

    mutating func endCommit(succeeded: Bool) {
        if !succeeded {
            committing.add(waiting)
            waiting = committing
        }
        committing = Changes()
    }

    /// What the record will be, or `.none` if the file has the answer.
    subscript(id: RecordID) -> Record?? {
        if let record = waiting[id] { record } else { committing[id] }
    }

    /// The names that will have records, given those that the file has.
    func names(from saved: Set<String>) -> Set<String> {
        [committing, waiting].reduce(saved) { names, changes in
            names.filter { !changes.erases($0, .setting) }
                .union(changes.records.lazy.filter { $0.value.record != nil }.map { $0.key.name })
        }
    }

    /// The keys of one name and kind that will change, and whether the file's other records of it will stay.
    func changes(_ name: String, _ kind: RecordID.Kind) -> (records: [String: Record?], keepsRest: Bool) {
        var records: [String: Record?] = [:]
        for id in [committing.records.keys, waiting.records.keys].joined() where id.kind == kind && id.name == name {
            records[id.key] = self[id]
        }
        return (records, !committing.erases(name, kind) && !waiting.erases(name, kind))
    }
}
