/// What a ``QueuedSubscription`` keeps under its lock. It decides what happens next, and calls nobody.
struct QueuedSubscriptionState<Output, Failure: Error> {
    /// What the delivering thread should do next, once it has released the lock.
    enum Step {
        case deliver(Output, to: AnySubscriber<Output, Failure>)
        case cancel([any Cancellable])
        case complete(Subscribers.Completion<Failure>, ended: QueuedSubscriptionState)
    }

    /// `nil` once it has cancelled or has heard the completion.
    var subscriber: AnySubscriber<Output, Failure>?
    var demand: Subscribers.Demand = .none
    var values: FIFOQueue<Output> = FIFOQueue()
    /// Starts `true`, so that nothing overtakes the subscription.
    var isDelivering: Bool = true
    /// Whether the main actor has been asked to deliver.
    var isDrainScheduled: Bool = false
    var demandHandler: ((Subscribers.Demand) -> Void)?
    /// Apart from the other `sources`, because one that has completed is let go and not cancelled.
    var upstream: (any Subscription)?
    var sources: [any Cancellable] = []
    /// Apart from `completion`, which is slow to ask where `Failure` is not known at compile time.
    private(set) var isCompleting: Bool = false
    var completion: Subscribers.Completion<Failure>? {
        didSet { isCompleting = true }
    }

    var isOpen: Bool { subscriber != nil && !isCompleting }
    var unmetDemand: Int { (demand.max ?? .max) - values.count }

    /// Returns what the subscription held, to be released outside the lock.
    mutating func end() -> QueuedSubscriptionState {
        exchange(&self, with: QueuedSubscriptionState())
    }

    /// What feeds the subscription, which is no longer needed once there is a completion.
    mutating func takeSources() -> [any Cancellable] {
        defer { (upstream, demandHandler, sources) = (nil, nil, []) }
        return upstream.map { [$0] + sources } ?? sources
    }

    @inline(__always)
    mutating func beginDirectDelivery() -> AnySubscriber<Output, Failure>? {
        guard !isDelivering, demand > 0, values.isEmpty, !isCompleting else { return nil }
        isDelivering = true
        demand -= 1
        return subscriber
    }

    /// Returns `nil` when the delivery is over.
    mutating func nextStep(hasDeliveredItsShare: Bool) -> Step? {
        // A flood from another thread must not keep the main actor for ever. The scheduled drain takes over.
        let yields = hasDeliveredItsShare && isDrainScheduled
        if !yields, let subscriber, demand > 0, let value = values.popFirst() {
            demand -= 1
            return .deliver(value, to: subscriber)
        }
        if isCompleting, upstream != nil || !sources.isEmpty { return .cancel(takeSources()) }
        if values.isEmpty, let completion { return .complete(completion, ended: end()) }
        isDelivering = false
        return nil
    }
}
