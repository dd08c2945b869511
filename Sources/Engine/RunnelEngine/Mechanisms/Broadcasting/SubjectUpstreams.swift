import Synchronization

/// The upstreams that feed a subject, whose broadcaster owns them. They are asked for everything once it is open, and
/// cancelled when it is freed. Any thread may add one or open it.
@usableFromInline
final class SubjectUpstreams {
    private let lock: Lock = Lock()
    private let isOpen: Atomic<Bool>
    private var subscriptions: [any Subscription] = []
    private var nextSweepAt: Int = 0

    @usableFromInline
    init(isOpen: Bool) {
        self.isOpen = Atomic(isOpen)
    }

    deinit {
        for subscription in subscriptions { subscription.cancel() }
    }

    func add(_ subscription: any Subscription) {
        var beforeSweep: [any Subscription] = []
        defer { releaseHere(beforeSweep) }
        let asksNow = lock.withLock {
            // A shared stream connects anew for each round of subscribers. Doubling keeps the sweeps' cost linear.
            if subscriptions.count >= nextSweepAt {
                beforeSweep = subscriptions
                subscriptions.removeAll { ($0 as? CountingSubscription)?.isOpen == false }
                nextSweepAt = 2 * subscriptions.count
            }
            subscriptions.append(subscription)
            return isOpen.load(ordering: .relaxed)
        }
        if asksNow { subscription.request(.unlimited) }
    }

    @usableFromInline
    func open() {
        guard !isOpen.load(ordering: .relaxed) else { return }
        let waiting = lock.withLock { isOpen.exchange(true, ordering: .relaxed) ? [] : subscriptions }
        for subscription in waiting { subscription.request(.unlimited) }
    }
}
