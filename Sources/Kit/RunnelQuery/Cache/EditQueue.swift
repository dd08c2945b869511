import Runnel

/// What an edit does to a key's value.
enum Change<Value> {
    case update(@MainActor (inout Value) -> Void)
    case create(Value)
    case delete
}

/// One mutation's change to one entry.
@MainActor
final class Edit<Value> {
    let job: MutationJob
    /// `nil` while it is a saved call whose mutator has yet to be made.
    var change: Change<Value>?
    /// Whether the entry's first value came while the edit was on its way, and is taken to have it.
    var isIncluded: Bool = false
    /// Whether an earlier launch may have sent it, so that its reply may be a repeat of an old one.
    let isRestored: Bool
    /// Whether it was restored so late that the key may have had a value which is newer than such a reply.
    var mayBeOvertaken: Bool = false

    init(_ change: Change<Value>?, of job: MutationJob) {
        self.change = change
        self.job = job
        isRestored = job.sentAt == Moment.saved
    }

    var isCreation: Bool { if case .create = change { true } else { false } }
    var isDeletion: Bool { if case .delete = change { true } else { false } }

    func applied(to value: Value?) -> Value? {
        switch change {
        case .create(let draft): return value ?? draft
        case .delete: return nil
        case .update(let update):
            guard var value, !isIncluded else { return value }
            update(&value)
            return value
        case nil: return value
        }
    }
}

/// The pending edits of one entry, in the order in which they are sent. Only the first mutation can be on its way.
@MainActor
final class EditQueue<Value> {
    private(set) var all: ArraySlice<Edit<Value>> = []
    private var countAtLastReplay: Int = 0

    var isEmpty: Bool { all.isEmpty }
    var first: Edit<Value>? { all.first }
    var isCreating: Bool { first?.isCreation == true }
    /// Whether the server may be changing the value, or may have changed it. A failure that is kept may wait for days, and
    /// is taken to have changed nothing.
    var isChanging: Bool { first.map { $0.job.sentAt != nil && $0.job.failure == nil && !$0.isCreation } ?? false }
    /// Whether the server may be making an update, which would count twice if it were replayed over the server's new
    /// value.
    var isUpdating: Bool { isChanging && first?.isDeletion == false }

    /// Whether a mutation's reply may leave the shown value as it is, which has every edit already. Replaying a long
    /// queue over each reply would be quadratic, so a queue of over 16 edits is replayed only each time that it has
    /// halved.
    var mayDeferReplay: Bool { all.count > max(16, countAtLastReplay / 2) }

    func replay(over value: Value?) -> Value? {
        countAtLastReplay = all.count
        return all.isEmpty ? value : all.reduce(value) { $1.applied(to: $0) }
    }

    /// Returns whether the edit is the last.
    func add(_ edit: Edit<Value>) -> Bool {
        let isAhead = { (other: Edit<Value>) in other.job.id <= edit.job.id || other.job.isSending }
        let index = all.lastIndex(where: isAhead).map { $0 + 1 } ?? all.startIndex
        all.insert(edit, at: index)
        countAtLastReplay += 1
        return all.last === edit
    }

    func remove(_ job: MutationJob) -> [Edit<Value>] {
        guard
            let start = all.first?.job === job
                ? all.startIndex : all.dropFirst().firstIndex(where: { $0.job.id >= job.id })
        else { return [] }
        let edits = Array(all[start...].prefix { $0.job === job })
        if start == all.startIndex {
            all.removeFirst(edits.count)
        } else {
            all.removeSubrange(start..<start + edits.count)
        }
        // A slice keeps what has been dropped from its front.
        if all.startIndex > all.count { Transaction.drop(exchange(&all, with: ArraySlice(Array(all)))) }
        Transaction.drop(edits)
        return edits
    }

    func removeAll() -> ArraySlice<Edit<Value>> {
        exchange(&all, with: [])
    }

    func assumeIncluded() {
        if isUpdating { setFirstIncluded(true) }
    }

    func setFirstIncluded(_ isIncluded: Bool) {
        for edit in all.prefix(while: { $0.job === first?.job }) { edit.isIncluded = isIncluded }
    }
}
