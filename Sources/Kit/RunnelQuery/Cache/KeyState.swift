import Runnel

/// One key of a ``CacheMachine``, taken out for a transition. A method records what has happened or is wanted, and
/// ``reconcile()`` then starts and stops whatever follows from that.
@MainActor
struct KeyState<Key: Hashable, Value> {
    /// All that an observer or a file could tell apart.
    struct Appearance: Equatable {
        let revision: Tick
        let isInvalid: Bool
        let failure: ObjectIdentifier?
        let activity: QueryActivity
        let isLoadingNextPage: Bool
    }

    let key: Key
    let rules: CacheRules<Key, Value>
    var entry: Entry<Value>
    var interest: Interest<Value>
    var actions: [CacheMachine<Key, Value>.Action] = []

    var appearance: Appearance {
        Appearance(
            revision: entry.revision, isInvalid: entry.isInvalid, failure: entry.failure.map(ObjectIdentifier.init),
            activity: interest.activity, isLoadingNextPage: interest.isLoadingNextPage)
    }

    private var isStale: Bool { entry.isStale(at: rules.client.clock.time, after: rules.staleAfter) }

    // MARK: Being wanted

    mutating func observe(as observer: Tick, _ attention: Attention, onChange: @escaping @MainActor () -> Void) {
        interest.observers[observer] = onChange
        guard case .fetching(let pollInterval) = attention else {
            interest.pollIntervals[observer] = nil
            interest.fetchers.remove(observer)
            return
        }
        let beginsPolling =
            exchange(&interest.pollIntervals[observer], with: pollInterval) == nil && pollInterval != nil
        if interest.fetchers.insert(observer).inserted || beginsPolling { reloadIfStale() }
    }

    mutating func stopObserving(as observer: Tick) {
        (interest.observers[observer], interest.pollIntervals[observer]) = (nil, nil)
        interest.fetchers.remove(observer)
    }

    mutating func addCaller(_ waiter: Waiter<Value>) {
        guard isStale else { return actions.append(.share(.answer([waiter], entry, nil))) }
        interest.callers.append(Interest.Caller(waiter: waiter))
        reloadIfStale()
    }

    mutating func reloadIfStale() {
        if isStale, !interest.isReloading { interest.wantsReload = true }
    }

    /// Makes all that was asked for before `tick` out of date. A request in flight goes on, so that its reply shows.
    mutating func invalidate(asOf tick: Tick) {
        entry.invalidatedAt = max(entry.invalidatedAt, tick)
        let isAnswered = interest.isReloading && (interest.fetch?.start ?? tick) > tick
        if !isAnswered { interest.wantsReload = true }
    }

    /// The user has asked, so even a row whose creation failed is looked for: the server may have made it after all.
    mutating func refresh() {
        if entry.absence == .neverCreated { entry.absence = nil }
        invalidate(asOf: QueryClock.tick())
    }

    mutating func loadNextPage() {
        if !interest.isLoadingNextPage { interest.wantsNextPage = true }
    }

    mutating func poll() {
        interest.pollTimer = nil
        interest.wantsReload = true
    }

    // MARK: Direct writes

    /// Takes a value that supersedes any request in flight, unless the key has been invalidated since `moment`.
    mutating func write(_ value: Value?, at moment: Moment) {
        // A push may be the news of an edit whose own reply has yet to come.
        for index in 0..<entry.edits.count where entry.edits[index].isInFlight {
            entry.edits[index].mayBeIncluded = true
        }
        entry.confirm(value, at: moment)
        cancelFetch()
        interest.wantsReload = entry.isInvalid
    }

    mutating func restore(_ saved: Value, from moment: Moment) {
        if !entry.isKnown { entry.offer(saved, from: moment) }
    }

    /// Forgets the data. Whoever observes the key has it fetched again.
    mutating func unload() {
        entry = Entry(
            edits: entry.edits.filter { $0.isPending }, revision: QueryClock.tick(), listCount: entry.listCount)
        cancelFetch()
        (interest.wantsReload, interest.wantsNextPage) = (true, false)
    }

    mutating func reset() {
        let tickets = exchange(&entry.edits, with: []).compactMap { $0.ticket }
        actions += tickets.map { .share(.signal($0, .abort(CancellationError()))) }
        answer(exchange(&interest.callers, with: []), CancellationError())
        unload()
    }

    // MARK: Fetching

    mutating func receive(_ news: RequestNews<Answer<Value>>) {
        // A publisher may have more to say, but only its first value counts.
        actions.append(.cancelRequest(.fetch(key)))
        switch news {
        case .value(.value(let value), _): take(value)
        case .value(.due, _): interest.fetch?.attempts.endWait()
        case .finished: recover(from: MissingValueError())
        case .failed(let error): recover(from: error)
        }
    }

    mutating func reconcile() {
        if !interest.wantsData || entry.absence == .neverCreated {
            cancelFetch()
            (interest.wantsReload, interest.wantsNextPage) = (false, false)
        } else {
            if interest.fetch == nil { chooseFetch() }
            if entry.refusesReplies { rewindFetch() } else { startRequest() }
        }
        if interest.fetch == nil { answer(exchange(&interest.callers, with: []), entry.failure?.error) }
        setPollTimer()
    }

    private mutating func chooseFetch() {
        if exchange(&interest.wantsNextPage, with: false), entry.confirmed.map(rules.extent)?.hasMore == true {
            interest.fetch = Fetch(isOfNextPage: true)
        } else if interest.wantsReload {
            interest.fetch = Fetch(isOfNextPage: false)
        }
    }

    private mutating func startRequest() {
        let client = rules.client
        guard interest.fetch?.attempts.begin(on: client) == true, let fetch = interest.fetch else { return }
        let pages = fetch.isOfNextPage ? entry.confirmed : fetch.draft
        if pages == nil {
            interest.fetch?.start = QueryClock.tick()
            interest.wantsReload = false
        }
        actions.append(.startRequest(.fetch(key)) { [rules, key] in rules.load(key, pages).map { .value($0) } })
    }

    /// Leaves the fetch to begin again.
    private mutating func rewindFetch() {
        guard let fetch = interest.fetch else { return }
        cancelFetch()
        interest.fetch = Fetch(isOfNextPage: fetch.isOfNextPage)
    }

    private mutating func cancelFetch() {
        if interest.fetch.take()?.attempts.hasRequest == true { actions.append(.cancelRequest(.fetch(key))) }
    }

    private mutating func take(_ value: Value) {
        guard let fetch = interest.fetch.take() else { return }
        guard let start = fetch.start else { return entry.confirm(value, at: entry.confirmedAt) }
        let extent = rules.extent(value)
        if extent.hasMore, extent.pageCount < entry.confirmed.map(rules.extent)?.pageCount ?? 0 {
            interest.fetch = Fetch(isOfNextPage: false, start: start, draft: value)
            return
        }
        entry.failure = nil
        entry.offer(value, from: Moment(tick: start, time: rules.client.clock.time))
        answerCallersOfReload(nil)
    }

    private mutating func recover(from error: any Error) {
        let (retry, client) = (rules.retry, rules.client)
        switch interest.fetch?.attempts.recover(from: error, by: retry, on: client) {
        case .after(let wait):
            actions.append(.startRequest(.fetch(key)) { wait().thenDue() })
        case .giveUp:
            let isOfNextPage = interest.fetch.take()?.isOfNextPage == true
            interest.wantsNextPage = false
            if !(error is CancellationError) { entry.failure = FetchFailure(error, ofNextPage: isOfNextPage) }
            if !isOfNextPage { answerCallersOfReload(error) }
        case .again, nil:
            break
        }
    }

    private mutating func answerCallersOfReload(_ error: (any Error)?) {
        let callers = exchange(&interest.callers, with: [])
        guard interest.wantsReload else { return answer(callers, error) }
        answer(callers.filter { $0.hasPassedOverReply }, error)
        interest.callers = callers.filter { !$0.hasPassedOverReply }.map {
            Interest.Caller(waiter: $0.waiter, hasPassedOverReply: true)
        }
    }

    private mutating func answer(_ callers: [Interest<Value>.Caller], _ error: (any Error)?) {
        if !callers.isEmpty { actions.append(.share(.answer(callers.map { $0.waiter }, entry, error))) }
    }

    /// The interval counts from the end of a reload, so polls neither overlap nor cut each other short.
    private mutating func setPollTimer() {
        guard interest.pollTimer != nil || !interest.pollIntervals.isEmpty else { return }
        let isDue = !interest.isReloading && entry.absence == nil && rules.client.conditions.isInForeground
        let interval = isDue ? interest.pollIntervals.values.min() : nil
        guard exchange(&interest.pollTimer, with: interval) != interval else { return }
        guard let interval else { return actions.append(.cancelRequest(.poll(key))) }
        actions.append(.startRequest(.poll(key)) { [rules] in rules.client.clock.timer(interval).thenDue() })
    }
}
