/// The calls to ``Database`` that are not yet committed, merged so that each record is written once.
struct Changes: Sendable {
    enum Erasure: Sendable {
        case kinds([RecordID.Kind], name: String)
        case all(except: Set<String>)

        func covers(_ name: String, _ kind: RecordID.Kind) -> Bool {
            switch self {
            case .kinds(let kinds, let erased): name == erased && kinds.contains(kind)
            case .all(let kept): !kept.contains(name)
            }
        }

        func spares(_ names: Set<String>) -> Bool {
            switch self {
            case .kinds(_, let erased): !names.contains(erased)
            case .all(let kept): kept.isSuperset(of: names)
            }
        }
    }

    /// The erasures are made before any of ``records`` is written.
    private(set) var erasures: [Erasure] = []
    /// A `nil` record is a removal. The number of the call tells whether a segment came before its owner was dropped.
    private(set) var records: [RecordID: (record: Record?, call: Int)] = [:]
    /// The last call that dropped each owner's segments.
    private(set) var droppedOwners: [String: Int] = [:]

    var isEmpty: Bool { erasures.isEmpty && records.isEmpty && droppedOwners.isEmpty }

    mutating func add(_ changes: [RecordID: Record?], dropping owners: [String], call: Int) {
        for owner in owners { droppedOwners[owner] = call }
        // Mapping hashes no key, which matters for a large call.
        let added = changes.mapValues { (record: $0, call: call) }
        if records.isEmpty { records = added } else { records.merge(added) { $1 } }
    }

    mutating func add(_ erasure: Erasure) {
        records = records.filter { !erasure.covers($0.key.name, $0.key.kind) }
        // An earlier erasure may fail on a full disk, and must not hold up the removal of the file, which needs no
        // room.
        if case .all(let kept) = erasure { erasures.removeAll { $0.spares(kept) } }
        erasures.append(erasure)
    }

    mutating func add(_ later: Changes) {
        for erasure in later.erasures { add(erasure) }
        records.merge(later.records) { $1 }
        droppedOwners.merge(later.droppedOwners) { $1 }
    }

    func erases(_ name: String, _ kind: RecordID.Kind) -> Bool {
        erasures.contains { $0.covers(name, kind) }
    }

    /// What the record will be, or `.none` if these changes leave it alone.
    subscript(id: RecordID) -> Record?? {
        guard let (record, call) = records[id] else { return erases(id.name, id.kind) ? .some(nil) : .none }
        let isDropped = id.kind == .segment && record?.owner.flatMap { droppedOwners[$0] } ?? call > call
        return .some(isDropped ? nil : record)
    }
}
