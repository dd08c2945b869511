import Synchronization

// The life of an ``UpstreamSlot``. A subscriber that holds the stage calls these itself, and keeps only the slot's key.
extension StageSubscription {
    @usableFromInline typealias Key = UpstreamSlot.Key

    @usableFromInline
    func addSlot(_ role: UpstreamSlot.Role) -> Key {
        lock.lock()
        let key = insert(role)
        lock.unlock()
        return key
    }

    /// Adds a follower, and names the one before it. That is `none` unless it is still running.
    @usableFromInline
    func addNextFollower() -> (previous: Key, key: Key) {
        lock.lock()
        defer { lock.unlock() }
        return (isNewest(upstreams.newestFollower) ? upstreams.newestFollower : .none, insert(.follower))
    }

    /// Whether the slot has yet to end, and none has been added since.
    @inlinable @inline(__always)
    func isNewest(_ key: Key) -> Bool {
        newestSerial.load(ordering: .relaxed) == key.serial
    }

    /// Whether the slot has yet to end. Every value asks, so the usual answers take no lock.
    @inlinable @inline(__always)
    func isRunning(_ key: Key) -> Bool {
        if endedSlots.load(ordering: .relaxed) & key.bit == 0 { return true }
        return isNewest(key) ? true : isInTable(key)
    }

    @usableFromInline
    func isInTable(_ key: Key) -> Bool {
        lock.withLock { upstreams.contains(key) }
    }

    func upstream(in key: Key) -> SubscriptionObject? {
        lock.withLock { upstreams.subscription(of: key) }
    }

    /// Keeps `subscription` and returns the demand that it is owed, or cancels it and returns `nil`.
    @usableFromInline
    func attach(_ subscription: SubscriptionObject, to key: Key) -> Subscribers.Demand? {
        lock.lock()
        let role = upstreams.attach(subscription, to: key)
        let unmet = demand
        lock.unlock()
        guard let role else {
            subscription.cancel()
            return nil
        }
        return if case .follower = role { unmet } else { Subscribers.Demand.none }
    }

    /// Counts the demand that the subscriber returned for one of a slot's values, and shares it with the other
    /// followers. The caller returns it to this one.
    @inlinable
    func share(_ extra: Subscribers.Demand, from key: Key) -> Subscribers.Demand {
        if extra != .none { grant(extra, skipping: key) }
        return extra
    }

    func cancel(_ key: Key) {
        lock.withLock { upstreams.contains(key) ? remove(key, hasFailed: false) : nil }?.cancel()
    }

    /// Forgets an upstream that has completed. Returns how many slots remain, or `nil` if this one had ended already.
    @usableFromInline
    func finish(_ key: Key, hasFailed: Bool) -> Int? {
        lock.lock()
        let isRunning = upstreams.contains(key)
        let finished = isRunning ? remove(key, hasFailed: hasFailed) : nil
        let remaining = isRunning ? upstreams.count : nil
        lock.unlock()
        releaseHere(finished)
        return remaining
    }

    @inline(__always)
    private func insert(_ role: UpstreamSlot.Role) -> Key {
        guard isOpen else { return .none }
        let key = upstreams.insert(role)
        newestSerial.store(key.serial, ordering: .relaxed)
        return key
    }

    @inline(__always)
    private func remove(_ key: Key, hasFailed: Bool) -> SubscriptionObject? {
        if isNewest(key) { newestSerial.store(0, ordering: .relaxed) }
        endedSlots.store(endedSlots.load(ordering: .relaxed) | key.bit, ordering: .relaxed)
        return upstreams.remove(key, hasFailed: hasFailed)
    }
}
