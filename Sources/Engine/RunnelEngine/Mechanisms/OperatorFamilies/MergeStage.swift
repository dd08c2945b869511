/// The family of `merge` and `flatMap`: many children, one subscriber.
///
/// Children send from any thread, and take turns at the gate. While demand is limited, each may be one value ahead of
/// it; that value is parked until the next request. The stream finishes when the source and every child have finished
/// and nothing is parked.
@usableFromInline
final class MergeStage<Output, Failure: Error>: Stage<Output, Failure> {
    /// The order in which parked values leave.
    @usableFromInline
    enum Order {
        case arrival, argument
    }

    @usableFromInline let order: Order
    @usableFromInline let timeline: Timeline? = Timeline.current

    /// Where children come from. The stream cannot finish while this slot is running.
    @usableFromInline let source: UpstreamSlot
    /// Whether the source is asked for another child whenever one finishes.
    @usableFromInline let replacesChildren: Bool
    /// `flatMap` sets it before it subscribes.
    @usableFromInline var monitor: Monitor?

    // Guarded by the gate. A parked value is released only after it has left the queue.
    @usableFromInline @exclusivity(unchecked) var parked: PriorityQueue<(value: Output, child: UpstreamSlot.Key)> =
        PriorityQueue()
    /// Every value asks, and a debug build would look up the queue's type to answer.
    @usableFromInline @exclusivity(unchecked) var hasParked: Bool = false
    @usableFromInline var arrivals: Int = 0
    @usableFromInline var hasLiftedLimits: Bool = false
    @usableFromInline var allHaveFinished: Bool = false

    /// Creates the stage and starts it.
    @inlinable
    init(_ name: StaticString, _ downstream: AnySubscriber<Output, Failure>, order: Order, replacesChildren: Bool) {
        let subscription = StageSubscription(name, emptyRequest: order == .arrival ? .traps : .allowed)
        self.order = order
        self.replacesChildren = replacesChildren
        source = UpstreamSlot(.control, of: subscription)
        super.init(downstream, subscription: subscription)
        whenRequested { self.drain() }
        start()
    }

    /// Merges the children that `addChildren` adds. It stands in for the source, which ends when it returns.
    @inlinable
    static func merge(into subscriber: some Subscriber<Output, Failure>, addChildren: (MergeStage) -> Void) {
        let stage = MergeStage("Merge", AnySubscriber(subscriber), order: .argument, replacesChildren: false)
        addChildren(stage)
        if let stillRunning = stage.source.finish() { stage.slotEnded(.finished, stillRunning: stillRunning) }
    }

    @inlinable @discardableResult
    func add(_ child: @autoclosure () -> some Publisher<Output, Failure>) -> MergeStage {
        let key = subscription.addSlot(.child)
        timeline.enter { child().receive(subscriber: Child(stage: self, key: key)) }
        return self
    }

    /// Learns that a slot has ended, with `stillRunning` others left.
    @inlinable
    func slotEnded(_ completion: Completion, stillRunning: Int) {
        if completion.isFailure { fail(completion) } else if stillRunning == 0 { finishOnceDrained() }
    }

    @usableFromInline
    func finishOnceDrained() {
        serially {
            allHaveFinished = true
            if !hasParked { finish() }
        }
    }

    @usableFromInline @inline(never)
    func fail(_ completion: Completion) {
        monitor?.note(.failedChild, if: source.hasLastingSource)
        complete(completion)
    }

    @inlinable @inline(__always)
    func receive(_ value: Output, from child: UpstreamSlot.Key) -> Subscribers.Demand {
        let subscription = subscription
        guard subscription.isRunning(child) else {
            monitor?.noteCall()
            return .none
        }
        let isOutermost = enterGate()
        var next: Subscribers.Demand = .none
        if !hasParked, subscription.takeDemand() {
            if subscription.demand != .unlimited { next = .max(1) }
            request(extra: downstream.receive(value))
        } else {
            park(value, from: child)
        }
        if isOutermost { leaveGate() }
        return next
    }

    @usableFromInline
    func park(_ value: Output, from child: UpstreamSlot.Key) {
        guard subscription.isOpen else { return }
        arrivals += 1
        hasParked = true
        // A child that ignores demand may park twice, so arrival also breaks ties within one argument.
        parked.insert((value, child), rank: (order == .argument ? child.index : 0, arrivals))
    }

    @usableFromInline
    func drain() {
        while hasParked, subscription.demand != .none {
            var emptied: [UpstreamSlot.Key] = []
            while hasParked, subscription.takeDemand() {
                let (value, child) = parked.removeFirst()
                hasParked = !parked.isEmpty
                emit(value)
                // By argument, a child that refilled at once would keep its place ahead of the others.
                if order == .argument { emptied.append(child) } else { refill(child) }
            }
            emptied.forEach(refill)
        }
        if allHaveFinished && !hasParked {
            finish()
        } else if subscription.demand == .unlimited && !exchange(&hasLiftedLimits, with: true) {
            subscription.askChildren(for: .unlimited)
        }
    }

    private func refill(_ child: UpstreamSlot.Key) {
        if subscription.demand != .unlimited { subscription.upstream(in: child)?.request(.max(1)) }
    }

    /// The subscriber to one child.
    @usableFromInline
    struct Child: Subscriber {
        @usableFromInline let stage: MergeStage
        @usableFromInline let key: UpstreamSlot.Key

        @inlinable
        init(stage: MergeStage, key: UpstreamSlot.Key) {
            self.stage = stage
            self.key = key
        }

        @inlinable var combineIdentifier: CombineIdentifier { CombineIdentifier(stage) }

        @inlinable
        func receive(subscription: any Subscription) {
            let owner = stage.subscription
            guard case .some = owner.attach(.holding(subscription), to: key) else { return }
            subscription.request(owner.demand == .unlimited ? .unlimited : .max(1))
        }

        @inlinable
        func receive(_ input: Output) -> Subscribers.Demand {
            stage.receive(input, from: key)
        }

        @inlinable
        func receive(completion: Completion) {
            let (stage, hasFailed) = (stage, completion.isFailure)
            guard let stillRunning = stage.subscription.finish(key, hasFailed: hasFailed) else {
                stage.monitor?.noteCall()
                return
            }
            // Tested here too, because the call would look up the completion's type in a debug build.
            if hasFailed || stillRunning == 0 { stage.slotEnded(completion, stillRunning: stillRunning) }
            if stage.replacesChildren { stage.source.request(.max(1)) }
        }
    }
}
