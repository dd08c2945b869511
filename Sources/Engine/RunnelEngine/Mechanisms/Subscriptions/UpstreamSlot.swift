import Synchronization

/// A handle on the place that one upstream has in a ``StageSubscription``.
///
/// A slot is waiting, then attached to the upstream's subscription, then ended: by that upstream's completion, by its
/// own cancel, or when its owner closes. Once ended, it ignores every call and cancels any subscription that it is
/// offered. Any thread may use it.
@usableFromInline
struct UpstreamSlot {
    @usableFromInline
    enum Role {
        /// Is asked for the unmet demand when it attaches, and for every request after that.
        case follower
        /// Is asked only by the operator.
        case child
        /// Steers the others, as an outer publisher or a trigger does. It is cancelled after them.
        case control
    }

    @usableFromInline
    struct Key {
        @usableFromInline let index: Int
        @usableFromInline let generation: Int

        /// Slots may share a bit, so a bit that is set proves nothing.
        @inlinable var bit: UInt64 { 1 &<< index }

        @inlinable
        static func == (lhs: Key, rhs: Key) -> Bool {
            lhs.index == rhs.index && lhs.generation == rhs.generation
        }
    }

    @usableFromInline let owner: StageSubscription
    @usableFromInline let key: Key

    @usableFromInline
    init(_ role: Role, of owner: StageSubscription) {
        self.owner = owner
        key = owner.withUpstreams { owner.isOpen ? $0.insert(role) : Key(index: -1, generation: 0) }
    }

    @inlinable
    init(_ key: Key, of owner: StageSubscription) {
        self.owner = owner
        self.key = key
    }

    /// Whether it has yet to end. Every value asks, so the usual answer takes no lock.
    @inlinable @inline(__always) var isRunning: Bool {
        owner.endedSlots.load(ordering: .relaxed) & key.bit == 0 || isInTable
    }

    @usableFromInline var isInTable: Bool { owner.withUpstreams { $0.contains(key) } }
    var subscription: SubscriptionObject? { owner.withUpstreams { $0.subscription(of: key) } }

    /// Keeps `subscription` and returns the demand that it is owed, or cancels it and returns `nil`.
    @inlinable
    func attach(_ subscription: any Subscription) -> Subscribers.Demand? {
        attach(object: .holding(subscription))
    }

    @usableFromInline
    func attach(object subscription: SubscriptionObject) -> Subscribers.Demand? {
        let owed = owner.withUpstreams {
            $0.attach(subscription, to: key).map { $0 == .follower ? owner.demand : .none }
        }
        if owed == nil { subscription.cancel() }
        return owed
    }

    @usableFromInline
    func request(_ demand: Subscribers.Demand) {
        subscription?.request(demand)
    }

    /// Counts the demand that the subscriber returned for one of this slot's values, and shares it with the other
    /// followers. The caller returns it to this one.
    @inlinable
    func share(_ extra: Subscribers.Demand) -> Subscribers.Demand {
        if extra != .none { owner.grant(extra, skipping: key) }
        return extra
    }

    @usableFromInline
    func cancel() {
        end(hasFailed: false)?.subscription?.cancel()
    }

    /// Forgets an upstream that has completed. Returns how many slots remain, or `nil` if this one had ended already.
    @usableFromInline @discardableResult
    func finish(hasFailed: Bool = false) -> Int? {
        end(hasFailed: hasFailed)?.remaining
    }

    @inline(__always)
    private func end(hasFailed: Bool) -> (subscription: SubscriptionObject?, remaining: Int)? {
        owner.withUpstreams { upstreams in
            guard upstreams.contains(key) else { return nil }
            owner.endedSlots.store(owner.endedSlots.load(ordering: .relaxed) | key.bit, ordering: .relaxed)
            return (upstreams.remove(key, hasFailed: hasFailed), upstreams.count)
        }
    }
}
