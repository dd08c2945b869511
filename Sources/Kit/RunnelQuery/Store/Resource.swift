import Runnel

/// What an entry and a list have in common: who observes it, whether it is stale, and its polls.
@MainActor
@usableFromInline
class Resource: Node {
    /// All that an observer could tell apart.
    private struct Appearance: Equatable {
        var revision: Tick = 0
        var failure: Tick?
        var activity: QueryActivity = .idle
    }

    /// Resources that are told of one event settle in this order, so requests go in the same order on every run.
    let id: Tick = QueryClock.tick()
    let rules: CacheRules

    var watches: [Watch] = []
    var confirmedAt: Moment = Moment()
    var invalidatedAt: Tick = Moment.doubtful
    /// Why the last fetch failed.
    private(set) var failure: FetchFailure?
    /// Differs whenever what it shows does.
    var revision: Tick = 0
    var wantsReload: Bool = false
    /// Its place among the resources that may be evicted.
    var link: Retention.Link?

    private var appearance: Appearance = Appearance()
    private var poll: (interval: Duration, timer: Call)?

    init(_ stage: Stage, rules: CacheRules) {
        self.rules = rules
        super.init(stage)
    }

    // MARK: What subclasses override

    var hasValue: Bool { false }
    var activity: QueryActivity { .idle }
    /// When the reload that is under way began, or `.max` if it is yet to.
    var reloadStart: Tick? { nil }
    /// Whether the server is known to have nothing, so that age does not make it stale.
    var isAbsent: Bool { false }

    /// Takes it out of memory. Nothing is using it.
    func evict() {}

    // MARK: Staleness

    var isInvalid: Bool { confirmedAt.tick <= invalidatedAt }
    var isWatchedForData: Bool { watches.contains { $0.fetches } }

    var isStale: Bool {
        isInvalid || (!isAbsent && (failure != nil || rules.client.clock.time - confirmedAt.time >= rules.staleAfter))
    }

    func reloadIfStale() {
        if isStale, reloadStart == nil { wantsReload = true }
        markDirty()
    }

    /// Makes all that was asked for before `tick` out of date. A request in flight goes on, so that its reply shows.
    func invalidate(asOf tick: Tick) {
        invalidatedAt = max(invalidatedAt, tick)
        if reloadStart ?? tick <= tick { wantsReload = true }
        markDirty()
    }

    /// Fetches again at the user's request, however fresh the data is.
    func refresh() {
        invalidate(asOf: QueryClock.tick())
    }

    func setFailure(_ error: (any Error)?) {
        if failure != nil || error != nil { replace(&failure, with: error.map { FetchFailure(error: $0) }) }
    }

    /// The last step of settling. `isKept` says whether it holds data that nothing but an observer needs.
    func tellObservers(isKept: Bool) {
        setPollTimer()
        let new = Appearance(revision: revision, failure: failure?.id, activity: activity)
        if exchange(&appearance, with: new) != new { markObservers() }
        rules.retention.set(self, isUnused: isKept && watches.isEmpty)
    }

    func markObservers() {
        for watch in watches { watch.observer.markDirty() }
    }

    /// The interval counts from the end of a reload, so polls neither overlap nor cut each other short.
    private func setPollTimer() {
        let isDue = reloadStart == nil && !isAbsent && rules.client.conditions.isInForeground
        let interval = isDue && !watches.isEmpty ? watches.compactMap { $0.pollInterval }.min() : nil
        guard interval != poll?.interval else { return }
        poll.take()?.timer.cancel()
        guard let interval else { return }
        let timer = Call(after: interval, on: rules.client.clock) { [weak self] in
            self?.poll = nil
            self?.wantsReload = true
            self?.markDirty()
        }
        poll = (interval, timer)
    }
}

/// Why a fetch failed.
@MainActor
struct FetchFailure {
    let id: Tick = QueryClock.tick()
    let error: any Error
}

/// One observer's hold on a resource.
@MainActor
final class Watch {
    let observer: Observer
    /// It changes when a created row gets the server's key.
    var resource: Resource
    /// Whether it wants the resource fetched, and does not only show what is there.
    private(set) var fetches: Bool = true
    private(set) var pollInterval: Duration?

    init(_ resource: Resource, for observer: Observer, pollInterval: Duration?) {
        self.resource = resource
        self.observer = observer
        self.pollInterval = pollInterval
        resource.watches.append(self)
        resource.reloadIfStale()
    }

    func poll(every interval: Duration?) {
        if exchange(&pollInterval, with: interval) == nil { resource.reloadIfStale() } else { resource.markDirty() }
    }

    func stopFetching() {
        (fetches, pollInterval) = (false, nil)
        resource.markDirty()
    }

    func end() {
        resource.watches.removeAll { $0 === self }
        resource.markDirty()
    }
}
