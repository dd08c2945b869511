import Runnel

/// How an ``EntryTable`` tells a ``ListTable`` of changes to the entries that its lists have as rows.
@MainActor
struct RowFollower<Key: Hashable, Value> {
    let owner: ObjectIdentifier
    let rowDidChange: (Entry<Key, Value>) -> Void
    /// Something may have changed on the server, so a list that was asked for before the tick may have other rows.
    let outdate: (_ asOf: Tick, _ isByMutation: Bool) -> Void
    /// ``EntryTable/hasDoubts`` has changed.
    let doubtsDidChange: () -> Void
    let reset: () -> Void
}

/// The entries of a ``QueryCache``.
///
/// - Owner: the cache, which closes it when it is freed, since the entries hold it too.
@MainActor
@usableFromInline
final class EntryTable<Key: Hashable, Value> {
    typealias Entry = RunnelQuery.Entry<Key, Value>

    /// A created row is here under its temporary key too.
    @usableFromInline var entries: [Key: RunnelQuery.Entry<Key, Value>] = [:]

    let rules: CacheRules
    let load: (Key) -> Request<Value>
    let version: (@MainActor (Value) -> any Comparable)?
    let draftKey: (@MainActor (Value) -> AnyHashable?)?
    /// `==`, if `Value` is `Equatable`. Without it, observers also hear of equal values, and a key is fetched more
    /// often.
    let isEqual: ((Value, Value) -> Bool)? = equality()

    /// What an unfinished mutation keeps alive.
    weak var cache: AnyObject?
    var followers: [RowFollower<Key, Value>] = []
    var files: [EntryFile<Key, Value>] = []
    /// Who gave each file: this table, or a table of lists that saves its rows.
    var fileOwners: [(owner: ObjectIdentifier, file: EntryFile<Key, Value>)] = []
    let mutators: Mutators<Key, Value> = Mutators()
    /// The entries that have pending edits, by id.
    var edited: [Tick: Entry] = [:]
    /// The entries that are being created, by ``draftKey``.
    var drafts: [AnyHashable: Entry] = [:]
    /// One for each page or reload that is on its way.
    var logs: [RowLog<Key, Value>] = []

    /// The ids of the entries that must be fetched before their latest value is known.
    private var doubtful: Set<Tick> = []

    /// Whether a kill now could leave a saved list without a row that has joined it.
    var hasDoubts: Bool { !doubtful.isEmpty }
    var all: [Entry] { entries.filter { $0.key == $0.value.key }.values.sorted { $0.id < $1.id } }

    init(
        rules: CacheRules, version: (@MainActor (Value) -> any Comparable)?,
        draftKey: (@MainActor (Value) -> AnyHashable?)?, load: @escaping (Key) -> Request<Value>
    ) {
        self.rules = rules
        self.version = version
        self.draftKey = draftKey
        self.load = load
    }

    /// The key's entry, which is made if need be, from the saved value if there is one.
    ///
    /// - Parameters:
    ///   - key: A key, which may be temporary.
    ///   - isKept: Whether a saved list or mutation needs the value, which then does not expire.
    ///   - isReadAgain: Whether the files may have it now, though they did not when the entry was made.
    func entry(for key: Key, isKept: Bool = false, isReadAgain: Bool = false) -> Entry {
        let known = entries[key]
        let entry = known ?? Entry(key, in: self)
        if known == nil {
            entries[key] = entry
            entry.markDirty()
        }
        if known == nil || isKept || isReadAgain, !files.isEmpty, !entry.isKnown,
            let saved = saved(entry.key, isKept: isKept), isKept || saved.value != nil
        {
            entry.restore(saved.value, from: saved.moment)
        }
        return entry
    }

    func saved(_ key: Key, isKept: Bool = false) -> (value: Value?, moment: Moment)? {
        files.compactMap { $0.read(key, isKept: isKept) }.max { $0.moment.time < $1.moment.time }
    }

    /// The entry for a value from the server. If that is the echo of a draft, the draft's entry becomes it.
    func entry(for key: Key, receiving value: Value) -> Entry {
        let entry = entry(for: key)
        if !drafts.isEmpty, let draft = draftKey?(value).flatMap({ drafts[$0] }), draft.temporaryKey == nil {
            entry.adopt(draft)
        }
        return entry
    }

    func resolve(_ key: Key) -> Key {
        entries[key]?.key ?? key
    }

    func remove(_ entry: Entry) {
        guard entries[entry.key] === entry else { return }
        Transaction.drop(entry)
        setDoubtful(entry, false)
        entries[entry.key] = nil
        if let temporary = entry.temporaryKey { entries[temporary] = nil }
    }

    func setDoubtful(_ entry: Entry, _ isDoubtful: Bool) {
        let hadDoubts = hasDoubts
        if isDoubtful { doubtful.insert(entry.id) } else if hadDoubts { doubtful.remove(entry.id) }
        if hasDoubts != hadDoubts { for follower in followers { follower.doubtsDidChange() } }
    }

    func outdateLists(asOf tick: Tick, isByMutation: Bool) {
        for file in files { file.section.invalidateIfUnopened() }
        for follower in followers { follower.outdate(tick, isByMutation) }
    }

    func handle(_ event: ClientEvent) {
        if event == .reset { reset() } else { rules.handle(event, for: entries.values.filter { $0.wantsData }) }
    }

    func reset() {
        (rules.isSuspended, rules.client.hasSuspendedCache) = (true, true)
        for entry in all { entry.cancelMutations() }
        for follower in followers { follower.reset() }
        for entry in all { entry.forget() }
        for file in files { file.section.erase() }
    }

    func close() {
        rules.retention.removeAll()
        mutators.removeAll()
        Transaction.drop(exchange(&entries, with: [:]))
    }
}

/// The entries that have changed while a list's request was on its way. They stay in memory until the request ends, so
/// that its older rows do not replace them, and so that they can join the list beside its rows.
@MainActor
final class RowLog<Key: Hashable, Value> {
    private(set) var entries: [Tick: Entry<Key, Value>] = [:]
    private let table: EntryTable<Key, Value>

    init(in table: EntryTable<Key, Value>) {
        self.table = table
        table.logs.append(self)
    }

    func add(_ entry: Entry<Key, Value>) {
        if entries.updateValue(entry, forKey: entry.id) == nil { entry.logCount += 1 }
    }

    func close() {
        table.logs.removeAll { $0 === self }
        for (_, entry) in exchange(&entries, with: [:]).sorted(by: { $0.key < $1.key }) {
            entry.logCount -= 1
            entry.markDirty()
        }
    }
}

private func equality<Value>() -> ((Value, Value) -> Bool)? {
    func function<Known: Equatable>(for _: Known.Type) -> Any { { $0 == $1 } as (Known, Known) -> Bool }
    return (Value.self as? any Equatable.Type).flatMap { function(for: $0) as? (Value, Value) -> Bool }
}
