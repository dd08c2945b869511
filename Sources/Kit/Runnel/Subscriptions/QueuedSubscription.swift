/// A subscription that a producer pushes into, and that honours its subscriber's demand. Combine has no public type for
/// this, so every publisher that the kit makes itself stands on this one.
///
/// Values wait in order until they are asked for, and the completion waits behind them. Deliveries never overlap or
/// nest: an event sent during one is delivered next, by the thread that is already delivering.
///
/// - States: *new* until ``open()``, and it only queues; *open*; *completing*, when it takes no more events, has
///   cancelled its sources and still delivers its queue; *ended*, by the completion or a cancel, when it holds nothing.
/// - Owner: the subscriber and the producer. It holds the subscriber until it has ended.
/// - Threads: any thread may call anything. ``QueuedSubscriptionState`` decides under a lock, and this acts outside it.
package final class QueuedSubscription<Output, Failure: Error>: Subscription, @unchecked Sendable {
    /// Where the subscriber hears values and the completion.
    package enum Context: Sendable {
        /// On the thread that sent them, or that asked for them.
        case caller
        /// On the main actor: at once for a caller that is already there.
        case mainActor
    }

    let state: Locked<QueuedSubscriptionState<Output, Failure>>
    private let surplusLimit: Int
    private let context: Context
    private let timeline: PinnedTimeline = PinnedTimeline()

    /// - Parameters:
    ///   - subscriber: Held until it cancels or hears the completion.
    ///   - surplusLimit: How many values to keep beyond the subscriber's demand. The oldest make way.
    ///   - context: Where the subscriber hears events.
    package init(
        _ subscriber: some Subscriber<Output, Failure>,
        keepingNewest surplusLimit: Int = .max,
        on context: Context = .caller
    ) {
        state = Locked(QueuedSubscriptionState(subscriber: AnySubscriber(subscriber)))
        self.surplusLimit = surplusLimit
        self.context = context
    }

    /// Whether events are no longer taken, after a cancel or a completion.
    package var isClosed: Bool { state.withLock { !$0.isOpen } }

    /// How many more values the subscriber wants than are queued. It is negative while some wait for demand.
    var unmetDemand: Int { state.withLock { $0.unmetDemand } }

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
            state.values.append(value)
            return state.unmetDemand < -surplusLimit ? state.values.popFirst() : nil
        }
    }

    /// Queues the completion and calls nobody. The first one wins.
    package func enqueue(completion: Subscribers.Completion<Failure>) {
        state.withLock { if $0.isOpen { $0.completion = completion } }
    }

    /// Delivers as much of the queue as the subscriber has asked for.
    package func drain() {
        if mayDeliverHere {
            timeline.enter(deliverQueue)
        } else if !state.withLock({ exchange(&$0.isDrainScheduled, with: true) }) {
            MainActor.runLater {
                self.state.withLock { $0.isDrainScheduled = false }
                self.drain()
            }
        }
    }

    /// Cancels `source` when the subscription closes, or now if it has closed.
    package func cancelWhenClosed(_ source: any Cancellable) {
        let isKept = state.withLock { state in
            if state.isOpen { state.sources.append(source) }
            return state.isOpen
        }
        if !isKept { source.cancel() }
    }

    /// Tells `handler` what the subscriber wants now, and then each time it wants more. Call it once at most.
    func onDemand(_ handler: @escaping (Subscribers.Demand) -> Void) {
        let demand: Subscribers.Demand = state.withLock { state in
            guard state.isOpen else { return .none }
            state.demandHandler = handler
            return state.demand
        }
        if demand > 0 { handler(demand) }
    }

    // MARK: Subscription

    package func request(_ demand: Subscribers.Demand) {
        add(demand)
        if state.withLock({ !$0.values.isEmpty }) { drain() }
    }

    package func cancel() {
        var ended = state.withLock { $0.end() }
        for source in ended.takeSources() { source.cancel() }
    }

    // MARK: Delivering

    private var mayDeliverHere: Bool { context == .caller || MainActor.isCurrent }

    private func deliverQueue() {
        guard var due = state.withLock({ exchange(&$0.isDelivering, with: true) ? nil : $0.values.count }) else {
            return
        }
        while let step = state.withLock({ $0.nextStep(hasDeliveredItsShare: due <= 0) }) {
            switch step {
            case .deliver(let value, let subscriber):
                add(subscriber.receive(value))
                due -= 1
            case .cancel(let sources):
                for source in sources { source.cancel() }
            case .complete(let completion, let ended):
                ended.subscriber?.receive(completion: completion)
                return
            }
        }
    }

    /// Stops holding back events, and delivers those that came meanwhile.
    private func endDelivery() {
        let hasEvents = state.withLock { state in
            state.isDelivering = false
            return !state.values.isEmpty || state.isCompleting
        }
        if hasEvents { drain() }
    }

    private func add(_ demand: Subscribers.Demand) {
        guard demand > 0 else { return }
        let handler = state.withLock { state in
            state.demand += demand
            return state.demandHandler
        }
        handler?(demand)
    }
}
