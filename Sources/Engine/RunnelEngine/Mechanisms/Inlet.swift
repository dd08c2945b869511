import Synchronization

/// A place for one upstream subscription in a ``Link``. Once the inlet or the link has ended, it ignores every call
/// and cancels any subscription that it is offered.
@usableFromInline
struct Inlet {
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
    struct Key: Equatable {
        @usableFromInline let index: Int
        @usableFromInline let generation: Int

        @inlinable
        static func == (lhs: Key, rhs: Key) -> Bool {
            lhs.index == rhs.index && lhs.generation == rhs.generation
        }
    }

    @usableFromInline let link: Link
    @usableFromInline let key: Key

    @usableFromInline
    init(_ role: Role, of link: Link) {
        self.link = link
        key = link.lock.withLock { link.isOpen ? link.inlets.insert(role) : Key(index: -1, generation: 0) }
    }

    @inlinable
    init(_ key: Key, of link: Link) {
        self.link = link
        self.key = key
    }

    /// Whether the upstream may still send. It takes no lock while nothing with this inlet's bit has ended.
    @inlinable @inline(__always) var isRunning: Bool {
        link.endedInlets.load(ordering: .relaxed) & bit == 0 || isInTable
    }

    @inlinable var bit: UInt64 { 1 &<< key.index }
    @usableFromInline var isInTable: Bool { link.lock.withLock { link.inlets.contains(key) } }
    var isAttached: Bool { link.lock.withLock { link.inlets.subscription(of: key) } != nil }

    /// Keeps `subscription` and returns the demand that it is owed, or cancels it and returns `nil`.
    @inlinable
    func attach(_ subscription: any Subscription) -> Subscribers.Demand? {
        attach(object: .holding(subscription))
    }

    @usableFromInline
    func attach(object subscription: SubscriptionObject) -> Subscribers.Demand? {
        let owed: Subscribers.Demand? = link.lock.withLock {
            link.inlets.attach(subscription, to: key).map { $0 == .follower ? link.demand : .none }
        }
        if owed == nil { subscription.cancel() }
        return owed
    }

    @usableFromInline
    func request(_ demand: Subscribers.Demand) {
        link.lock.withLock { link.inlets.subscription(of: key) }?.request(demand)
    }

    /// Counts the demand that the subscriber returned for one of this inlet's values, and shares it with the other
    /// followers. The caller returns it to this one.
    @inlinable
    func share(_ extra: Subscribers.Demand) -> Subscribers.Demand {
        if extra != .none { link.grant(extra, skipping: key) }
        return extra
    }

    @usableFromInline
    func cancel() {
        link.lock.withLock { link.inlets.contains(key) ? remove() : nil }?.cancel()
    }

    /// Forgets an upstream that has completed. Returns how many inlets remain, or `nil` if this one had ended already.
    @usableFromInline @discardableResult
    func finish(hasFailed: Bool = false) -> Int? {
        var subscription: SubscriptionObject?
        let remaining: Int? = link.lock.withLock {
            guard link.inlets.contains(key) else { return nil }
            subscription = remove(hasFailed: hasFailed)
            return link.inlets.count
        }
        letGo(subscription)
        return remaining
    }

    /// The caller holds the lock.
    private func remove(hasFailed: Bool = false) -> SubscriptionObject? {
        link.endedInlets.store(link.endedInlets.load(ordering: .relaxed) | bit, ordering: .relaxed)
        return link.inlets.remove(key, hasFailed: hasFailed)
    }
}

/// The subscriber that feeds an ``Inlet``. Only the first subscription and the first completion reach its closures.
@usableFromInline
struct InletSubscriber<Input, Failure: Error>: Subscriber {
    @usableFromInline let inlet: Inlet
    /// Receives the demand that the new subscription is owed.
    @usableFromInline let subscribed: (Subscribers.Demand) -> Void
    @usableFromInline let value: (Input) -> Subscribers.Demand
    @usableFromInline let completion: (Subscribers.Completion<Failure>) -> Void

    @inlinable
    init(
        _ inlet: Inlet,
        subscribed: @escaping (Subscribers.Demand) -> Void,
        value: @escaping (Input) -> Subscribers.Demand,
        completion: @escaping (Subscribers.Completion<Failure>) -> Void
    ) {
        self.inlet = inlet
        self.subscribed = subscribed
        self.value = value
        self.completion = completion
    }

    @inlinable var combineIdentifier: CombineIdentifier { CombineIdentifier(inlet.link) }

    @inlinable
    func receive(subscription: any Subscription) {
        if let owed = inlet.attach(subscription) { subscribed(owed) }
    }

    @inlinable
    func receive(_ input: Input) -> Subscribers.Demand {
        inlet.isRunning ? value(input) : .none
    }

    @inlinable
    func receive(completion: Subscribers.Completion<Failure>) {
        if inlet.finish(hasFailed: completion.isFailure) != nil { self.completion(completion) }
    }
}
