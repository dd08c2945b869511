/// A subscription that a producer pushes into from any thread, and that honours its subscriber's demand.
///
/// Values wait in order until they are asked for, and the completion waits behind them. Deliveries never overlap or
/// nest: an event sent during one is delivered next, by the thread that is already delivering.
package final class Outlet<Output, Failure: Error>: Subscription, @unchecked Sendable {
    /// Where the subscriber hears values and the completion.
    package enum Context: Sendable {
        /// On the thread that sent them, or that asked for them.
        case caller
        /// On the main actor: at once for a caller that is already there.
        case mainActor
    }

    let state: Locked<OutletState<Output, Failure>>
    private let surplusLimit: Int
    private let context: Context
    private let timeline: HomeTimeline = HomeTimeline()

    /// Makes an outlet that delivers nothing until ``open()``.
    ///
    /// - Parameters:
    ///   - subscriber: Held until it cancels or hears the completion.
    ///   - surplusLimit: How many values to keep beyond the subscriber's demand. The oldest make way.
    ///   - context: Where the subscriber hears events.
    package init(
        _ subscriber: some Subscriber<Output, Failure>,
        keepingNewest surplusLimit: Int = .max,
        on context: Context = .caller
    ) {
        state = Locked(OutletState(subscriber: AnySubscriber(subscriber)))
        self.surplusLimit = surplusLimit
        self.context = context
    }

    /// Whether events are no longer taken, after a cancel or a completion.
    package var isClosed: Bool { state.withLock { !$0.isOpen } }

    /// Hands the subscriber its subscription, then whatever has been queued for it. Call it once.
    package func open() {
        state.withLock { $0.subscriber }?.receive(subscription: self)
        endDelivery()
    }

    // MARK: Producing

    package func send(_ value: Output) {
        // Most values meet a subscriber that is free and wants them, and need not queue.
        if mayDeliverHere, let subscriber = state.withLock({ $0.beginDirectDelivery() }) {
            timeline.enter { add(subscriber.receive(value)) }
            endDelivery()
        } else {
            withExtendedLifetime(enqueue(value)) { drain() }
        }
    }

    package func send(completion: Subscribers.Completion<Failure>) {
        enqueue(completion: completion)
        drain()
    }

    /// Queues a value and calls nobody, so a producer may fix the order under its own lock and ``drain()`` after.
    ///
    /// - Returns: The value that made way, if any, for the caller to release outside its lock.
    @discardableResult
    package func enqueue(_ value: Output) -> Output? {
        state.withLock { state in
            guard state.isOpen else { return nil }
            state.backlog.append(value)
            guard let demand = state.demand.max, state.backlog.count - demand > surplusLimit else { return nil }
            return state.backlog.popFirst()
        }
    }

    /// Queues the completion and calls nobody. The first one wins.
    package func enqueue(completion: Subscribers.Completion<Failure>) {
        state.withLock { if $0.isOpen { $0.completion = completion } }
    }

    /// Delivers as much of the queue as the subscriber has asked for.
    package func drain() {
        guard mayDeliverHere else { return scheduleHop() }
        timeline.enter(deliverBacklog)
    }

    private func deliverBacklog() {
        let waiting: Int? = state.withLock { state in
            guard !state.isDelivering else { return nil }
            state.isDelivering = true
            return state.backlog.count
        }
        guard var waiting else { return }
        while true {
            switch state.withLock({ $0.nextStep(isOverdue: waiting <= 0) }) {
            case .deliver(let value, let subscriber):
                add(subscriber.receive(value))
                waiting -= 1
            case .cancel(let sources):
                for source in sources { source.cancel() }
            case .complete(let completion, let closed):
                for wake in closed.emptyWaiters { wake() }
                closed.subscriber?.receive(completion: completion)
                return
            case .rest(let waiters):
                for wake in waiters { wake() }
                return
            }
        }
    }

    /// Cancels `resource` when the outlet closes, or now if it has closed.
    package func own(_ resource: any Cancellable) {
        let isKept = state.withLock { state in
            if state.isOpen { state.resources.append(resource) }
            return state.isOpen
        }
        if !isKept { resource.cancel() }
    }

    /// Suspends until the subscriber has taken every queued value, or has cancelled.
    package func waitUntilEmpty() async {
        await withCheckedContinuation { (continuation: CheckedContinuation<Void, Never>) in
            let isEmpty = state.withLock { state in
                if !state.backlog.isEmpty { state.emptyWaiters.append { continuation.resume() } }
                return state.backlog.isEmpty
            }
            if isEmpty { continuation.resume() }
        }
    }

    private var mayDeliverHere: Bool { context == .caller || MainActor.isCurrent }

    /// Stops holding back events, and delivers those that came meanwhile.
    private func endDelivery() {
        let hasEvents = state.withLock { state in
            state.isDelivering = false
            return !state.backlog.isEmpty || state.completion != nil
        }
        if hasEvents { drain() }
    }

    private func add(_ demand: Subscribers.Demand) {
        guard demand > 0 else { return }
        for case let link? in state.withLock({ $0.add(demand) }) where link.isPaced {
            link.subscription.request(demand)
        }
    }

    private func scheduleHop() {
        let wasScheduled = state.withLock { state in
            defer { state.isHopScheduled = true }
            return state.isHopScheduled
        }
        guard !wasScheduled else { return }
        MainActor.runLater {
            self.state.withLock { $0.isHopScheduled = false }
            self.drain()
        }
    }

    // MARK: Subscription

    package func request(_ demand: Subscribers.Demand) {
        add(demand)
        if state.withLock({ !$0.backlog.isEmpty }) { drain() }
    }

    package func cancel() {
        var closed = state.withLock { $0.close() }
        for source in closed.takeSources() { source.cancel() }
        for wake in closed.emptyWaiters { wake() }
    }
}
