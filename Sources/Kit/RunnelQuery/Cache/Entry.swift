import Runnel

/// What a cache knows of one key: the server's last word, the edits that are shown over it, and its fetch.
@MainActor
@usableFromInline
final class Entry<Key: Hashable, Value>: Resource {
    /// Why there is known to be no value.
    enum Absence {
        case deleted, neverCreated
    }

    /// Someone who awaits the value.
    struct Caller {
        let waiter: Waiter<Value>
        /// A caller passes over one outdated reply at most, so that invalidations cannot keep it waiting for ever.
        var hasPassedOverReply: Bool = false
    }

    let key: Key
    let table: EntryTable<Key, Value>

    /// The confirmed value with the pending edits.
    @usableFromInline var shown: Value?
    private(set) var confirmed: Value?
    var absence: Absence?
    /// The highest version that it has had, even if it has been removed since.
    var version: (any Comparable)?
    /// The tick of the shown value: when it was asked for, pushed or edited.
    var changedAt: Tick = Moment.doubtful
    /// The value of ``confirmed`` before this transaction, or `.none` if the transaction has not set it.
    private(set) var before: Value??

    let edits: EditQueue<Value> = EditQueue()
    /// A value that came while an edit was on its way. It may have the edit already, so it waits until the mutation
    /// ends.
    var held: (value: Value, moment: Moment)?
    /// When the last mutation that was sent ended.
    var mutatedAt: Tick = Moment.doubtful
    var temporaryKey: Key?
    /// The entry that has taken its place, if its key was temporary.
    var successor: Entry?
    /// The mutation that made it.
    var creation: Mutation<Value>?
    /// Whether only the server can say which of two values is the later, so that even a list's row is fetched.
    var isInDoubt: Bool = false

    /// Whether ``shown`` is out of date until the entry settles. See ``replayLater(asOf:)``.
    @usableFromInline var needsReplay: Bool = false

    var members: [Member<Key, Value>] = []
    var callers: [Caller] = []
    /// How many ``RowLog``s have it.
    var logCount: Int = 0
    /// Whether it is saved as stale, or `nil` if its value has yet to be saved.
    var savedAsStale: Bool?

    private var fetch: Work<Value>?
    /// Whether its lists have yet to hear of a change.
    private var hasUnreportedChange: Bool = false

    init(_ key: Key, in table: EntryTable<Key, Value>) {
        self.key = key
        self.table = table
        super.init(.entries, rules: table.rules)
    }

    var current: Entry { successor ?? self }
    var isKnown: Bool { confirmed != nil || absence != nil }
    var wantsData: Bool { isWatchedForData || !callers.isEmpty || (isInDoubt && !table.followers.isEmpty) }

    override var hasValue: Bool { shown != nil }
    override var activity: QueryActivity { fetch?.activity ?? .idle }
    override var reloadStart: Tick? { fetch?.start }
    override var isAbsent: Bool { absence != nil }

    // MARK: Values from the server

    /// Takes the server's latest word. `nil` is a removal.
    func push(_ value: Value?) {
        let (rank, now) = (value.flatMap(rank), rules.client.clock.now())
        guard rank ?? .higher == .higher else {
            // A slow reply may have brought this version, too late for a list to believe that it had joined.
            if rank == .same { show(shown, asOf: now.tick) }
            return
        }
        if let value, hold(value, from: now) { return }
        if confirmed == nil { edits.assumeIncluded() }
        write(value, at: now)
    }

    /// Takes a reply, unless what is here is newer or a mutation overlapped the request.
    func offer(_ value: Value, from moment: Moment) {
        let overlaps = edits.isChanging || moment.tick < mutatedAt
        guard isKnown else {
            // A first value is shown even if a mutation overlapped its request, but it counts as stale.
            if overlaps { edits.assumeIncluded() }
            return confirm(value, at: overlaps ? Moment(tick: Moment.doubtful, time: moment.time) : moment)
        }
        let rank = rank(value)
        if rank == .higher, absence == nil {
            let moment = Moment(tick: max(moment.tick, confirmedAt.tick), time: moment.time)
            if !hold(value, from: moment) { confirm(value, at: moment) }
        } else if rank != .lower, !overlaps, moment.tick > confirmedAt.tick {
            confirm(value, at: moment)
        }
    }

    /// Takes a saved value, which is no news to a list. `nil` is a row that was removed.
    func restore(_ value: Value?, from moment: Moment) {
        confirm(value, at: moment)
        (before, savedAsStale, changedAt) = (nil, isInvalid, Moment.saved)
    }

    /// Takes a value that supersedes any request in flight, unless the key has been invalidated since `moment`.
    func write(_ value: Value?, at moment: Moment, mayDeferReplay: Bool = false) {
        confirm(value, at: moment, mayDeferReplay: mayDeferReplay)
        cancelFetch()
        (wantsReload, isInDoubt) = (isInvalid, false)
    }

    func confirm(_ value: Value?, at moment: Moment, mayDeferReplay: Bool = false) {
        if before == nil { before = .some(confirmed) }
        replace(&confirmed, with: value)
        replace(&held, with: nil)
        if let value { version = table.version?(value) } else { replace(&creation, with: nil) }
        (absence, confirmedAt, savedAsStale) = (value == nil ? .deleted : nil, moment, nil)
        setFailure(nil)
        rules.retention.remove(self)
        if mayDeferReplay, edits.mayDeferReplay { return markDirty() }
        show(edits.replay(over: value), asOf: moment.tick)
    }

    func show(_ value: Value?, asOf tick: Tick) {
        let isSame = value.map { new in shown.map { table.isEqual?($0, new) == true } ?? false } ?? (shown == nil)
        if !isSame { revision = QueryClock.tick() }
        replace(&shown, with: value)
        (changedAt, hasUnreportedChange) = (tick, true)
        for log in table.logs { log.add(self) }
        markDirty()
    }

    /// Replays the edits when the entry settles, so that many rollbacks or saved calls in one transaction cost one replay.
    func replayLater(asOf tick: Tick) {
        (needsReplay, changedAt) = (true, tick)
        markDirty()
    }

    /// How the value's version compares with the highest so far, if both have one.
    func rank(_ value: Value) -> VersionOrder? {
        guard let version, let new = table.version?(value) else { return nil }
        return new.order(relativeTo: version)
    }

    private func hold(_ value: Value, from moment: Moment) -> Bool {
        guard confirmed != nil, edits.isUpdating else { return false }
        replace(&held, with: (value, moment))
        version = table.version?(value)
        markDirty()
        return true
    }

    /// Forgets the data, as at logout.
    func forget() {
        answer(exchange(&callers, with: []), CancellationError())
        write(nil, at: Moment())
        (absence, before, version, invalidatedAt) = (nil, nil, nil, Moment.doubtful)
    }

    // MARK: Fetching

    func addCaller(_ waiter: Waiter<Value>) {
        rules.retention.remove(self)
        if isStale { callers.append(Caller(waiter: waiter)) } else { answer([Caller(waiter: waiter)], nil) }
        reloadIfStale()
    }

    /// Even a row whose creation failed is looked for: the server may have made it after all.
    override func refresh() {
        if absence == .neverCreated { absence = nil }
        super.refresh()
    }

    override func settle() {
        guard successor == nil else { return }
        if let edit = edits.first, edit.job.failure != nil {
            if edit.isIncluded { (needsReplay, changedAt) = (true, QueryClock.tick()) }
            edits.setFirstIncluded(false)
            if let held { confirm(held.value, at: held.moment) }
        }
        if exchange(&needsReplay, with: false) { show(edits.replay(over: confirmed), asOf: changedAt) }
        if exchange(&hasUnreportedChange, with: false) || before != nil {
            for follower in table.followers { follower.rowDidChange(self) }
        }
        replace(&before, with: nil)
        edits.first?.job.markDirty()
        fetchIfWanted()
        if fetch == nil, !callers.isEmpty { answer(exchange(&callers, with: []), failure?.error) }
        if !table.files.isEmpty { save() }
        let isInUse = !members.isEmpty || !edits.isEmpty || fetch != nil || logCount > 0
        tellObservers(isKept: !isInUse && isKnown)
        if !isInUse, !isKnown, watches.isEmpty { evict() }
    }

    override func evict() {
        table.remove(self)
    }

    func cancelFetch() {
        fetch.take()?.cancel()
    }

    private func fetchIfWanted() {
        // A failed creation that is kept waits for the user, and so would the fetch.
        let isStuck = !isKnown && edits.isCreating && edits.first?.job.failure != nil
        guard fetch != nil || wantsReload, wantsData, absence != .neverCreated, !isStuck else {
            wantsReload = false
            return cancelFetch()
        }
        fetch =
            fetch
            ?? Work(
                for: self, client: rules.client, retry: rules.retry, make: { [table, key] in table.load(key) },
                end: { [weak self] in self?.receive($0, from: $1) })
        // The fetch waits for a mutation that would make its reply useless, or that has yet to create the key.
        if isKnown ? edits.isChanging : edits.isCreating { return fetch?.cancel() ?? () }
        let start = fetch?.start
        fetch?.advance(if: rules.mayFetch)
        if fetch?.start != start { wantsReload = false }
    }

    private func receive(_ result: Result<Value, any Error>, from start: Tick) {
        if isInDoubt, !isAbsent, result.failure != nil {
            table.outdateLists(asOf: QueryClock.tick(), isByMutation: false)
        }
        (fetch, isInDoubt) = (nil, isInDoubt && wantsReload)
        setFailure(result.failure)
        if case .success(let value) = result { offer(value, from: Moment(tick: start, time: rules.client.clock.time)) }
        let (all, isOutdated) = (exchange(&callers, with: []), wantsReload)
        answer(all.filter { !isOutdated || $0.hasPassedOverReply }, result.failure)
        guard isOutdated else { return }
        callers = all.filter { !$0.hasPassedOverReply }.map { Caller(waiter: $0.waiter, hasPassedOverReply: true) }
    }

    private func answer(_ callers: [Caller], _ error: (any Error)?) {
        for caller in callers {
            caller.waiter.settle(
                (error == nil ? shown : nil).map { .success($0) } ?? .failure(error ?? MissingValueError()))
        }
    }

    private func save() {
        // A mutation that is not saved may reach the server after the app has gone.
        let isChangingUnsaved = edits.isChanging && edits.first?.job.record?.isSaved != true
        table.setDoubtful(self, isInDoubt || (held != nil && isChangingUnsaved))
        // The next launch could not tell that a value has a saved call's edit already.
        guard confirmed == nil ? absence == .deleted : edits.first?.isIncluded != true else { return }
        let isStale = isInvalid || held != nil || isChangingUnsaved
        guard exchange(&savedAsStale, with: isStale) != isStale else { return }
        for file in table.files { file.write(confirmed, for: key, from: confirmedAt, isStale: isStale) }
    }
}

enum VersionOrder {
    case lower, same, higher
}

extension Comparable {
    fileprivate func order(relativeTo other: any Comparable) -> VersionOrder? {
        (other as? Self).map { self < $0 ? .lower : self > $0 ? .higher : .same }
    }
}

extension Result {
    var failure: Failure? { if case .failure(let error) = self { error } else { nil } }
}
