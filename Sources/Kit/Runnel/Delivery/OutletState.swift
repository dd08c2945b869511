/// What an ``Outlet`` keeps under its lock. It decides what happens next, and calls nobody.
struct OutletState<Output, Failure: Error> {
    /// What the delivering thread should do next, once it has released the lock.
    enum Step {
        case deliver(Output, to: AnySubscriber<Output, Failure>)
        case cancel([any Cancellable])
        case complete(Subscribers.Completion<Failure>, closing: OutletState)
        case rest(waking: [() -> Void])
    }

    /// An upstream. One that is paced hears each request of the subscriber; any other is asked for everything.
    struct Link {
        let subscription: any Subscription
        let isPaced: Bool
    }

    /// `nil` once it has cancelled or has heard the completion.
    var subscriber: AnySubscriber<Output, Failure>?
    var demand: Subscribers.Demand = .none
    var backlog: Backlog<Output> = Backlog()
    var completion: Subscribers.Completion<Failure>?
    /// Starts `true`, so that nothing overtakes the subscription.
    var isDelivering: Bool = true
    var isHopScheduled: Bool = false
    /// Everything that the subscriber has ever asked for.
    var totalDemand: Subscribers.Demand = .none
    var links: [Link?] = []
    var resources: [any Cancellable] = []
    var emptyWaiters: [() -> Void] = []

    var isOpen: Bool { subscriber != nil && completion == nil }

    /// Returns what the outlet held, to be released outside the lock.
    mutating func close() -> OutletState {
        defer { self = OutletState() }
        return self
    }

    mutating func reserveLink() -> Int? {
        guard isOpen else { return nil }
        links.append(nil)
        return links.count - 1
    }

    /// Returns what to request, or `nil` if the subscription is not wanted.
    mutating func attach(_ link: Link, at index: Int) -> Subscribers.Demand? {
        guard isOpen, links[index] == nil else { return nil }
        links[index] = link
        return link.isPaced ? totalDemand : .unlimited
    }

    /// Returns the upstreams that should hear of the demand.
    mutating func add(_ more: Subscribers.Demand) -> [Link?] {
        demand += more
        totalDemand += more
        return links
    }

    /// What feeds the outlet, which is no longer needed once there is a completion.
    mutating func takeSources() -> [any Cancellable] {
        defer { (links, resources) = ([], []) }
        return links.compactMap { $0?.subscription } + resources
    }

    mutating func beginDirectDelivery() -> AnySubscriber<Output, Failure>? {
        guard !isDelivering, demand > 0, backlog.isEmpty, completion == nil else { return nil }
        isDelivering = true
        demand -= 1
        return subscriber
    }

    mutating func nextStep(isOverdue: Bool) -> Step {
        // A flood from another thread must not keep the main actor for ever. The scheduled hop takes over.
        let yields = isOverdue && isHopScheduled
        if !yields, let subscriber, demand > 0, let value = backlog.popFirst() {
            demand -= 1
            return .deliver(value, to: subscriber)
        }
        if completion != nil, !links.isEmpty || !resources.isEmpty { return .cancel(takeSources()) }
        if backlog.isEmpty, let completion { return .complete(completion, closing: close()) }
        isDelivering = false
        guard backlog.isEmpty else { return .rest(waking: []) }
        defer { emptyWaiters = [] }
        return .rest(waking: emptyWaiters)
    }
}
