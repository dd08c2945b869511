/// The mechanism behind merge and flatMap: many children, one subscriber.
///
/// While demand is limited, each child may be one value ahead of it. That value is parked until the next request.
@usableFromInline
final class FanIn<Output, Failure: Error>: Stage<Output, Failure> {
    /// The order in which parked values leave.
    @usableFromInline
    enum Order {
        case arrival, argument
    }

    @usableFromInline let order: Order
    @usableFromInline let timeline: Timeline? = Timeline.current

    /// Where children come from. The stream cannot finish while this inlet is running.
    @usableFromInline let source: Inlet
    /// Whether the source is asked for another child whenever one finishes.
    @usableFromInline let replacesChildren: Bool

    // Guarded by the gate.
    @usableFromInline @exclusivity(unchecked) var parked: RankedQueue<(value: Output, child: Inlet)> = RankedQueue()
    @usableFromInline @exclusivity(unchecked) var arrivals: Int = 0
    @usableFromInline @exclusivity(unchecked) var hasLiftedLimits: Bool = false
    @usableFromInline @exclusivity(unchecked) var allHaveFinished: Bool = false

    /// Creates the stage and starts it.
    @inlinable
    init(_ name: StaticString, _ downstream: AnySubscriber<Output, Failure>, order: Order, replacesChildren: Bool) {
        let link = Link(name, emptyRequest: order == .arrival ? .traps : .allowed)
        self.order = order
        self.replacesChildren = replacesChildren
        source = Inlet(.control, of: link)
        super.init(downstream, link: link)
        whenRequested { self.drain() }
        start()
    }

    /// Merges the children that `addChildren` adds. It stands in for the source, which ends when it returns.
    @inlinable
    static func merge<S: Subscriber>(into subscriber: S, addChildren: (FanIn) -> Void)
    where S.Input == Output, S.Failure == Failure {
        let fanIn = FanIn("Merge", AnySubscriber(subscriber), order: .argument, replacesChildren: false)
        addChildren(fanIn)
        if let stillRunning = fanIn.source.finish() { fanIn.inletEnded(.finished, stillRunning: stillRunning) }
    }

    @inlinable
    func add<P: Publisher>(_ child: @autoclosure () -> P) where P.Output == Output, P.Failure == Failure {
        let subscriber = Child(fanIn: self, inlet: Inlet(.child, of: link))
        timeline.enter { child().receive(subscriber: subscriber) }
    }

    /// Learns that an inlet has ended, with `stillRunning` others left.
    @inlinable
    func inletEnded(_ completion: Completion, stillRunning: Int) {
        guard case .finished = completion else { return complete(completion) }
        guard stillRunning == 0 else { return }
        serially {
            allHaveFinished = true
            if parked.isEmpty { complete(.finished) }
        }
    }

    @inlinable @inline(__always)
    func receive(_ value: Output, from child: Inlet) -> Subscribers.Demand {
        serially {
            guard parked.isEmpty, link.take() else {
                park(value, from: child)
                return .none
            }
            let wasUnlimited = link.demand == .unlimited
            let extra = downstream.receive(value)
            if extra != .none { link.request(extra) }
            return wasUnlimited ? .none : .max(1)
        }
    }

    @usableFromInline
    func park(_ value: Output, from child: Inlet) {
        guard link.isOpen else { return }
        arrivals += 1
        // A child that ignores demand may park twice, so arrival also breaks ties within one argument.
        parked.insert((value, child), rank: (order == .argument ? child.key.index : 0, arrivals))
    }

    @usableFromInline
    func drain() {
        while !parked.isEmpty, link.demand != .none {
            var emptied: [Inlet] = []
            while !parked.isEmpty, link.take() {
                let (value, child) = parked.removeFirst()
                emit(value)
                // By argument, a child that refilled at once would keep its place ahead of the others.
                if order == .argument { emptied.append(child) } else { refill(child) }
            }
            emptied.forEach(refill)
        }
        if allHaveFinished && parked.isEmpty {
            complete(.finished)
        } else if link.demand == .unlimited && !exchange(&hasLiftedLimits, with: true) {
            link.lock.withLock { link.inlets.select(.child) }.request(.unlimited)
        }
    }

    private func refill(_ child: Inlet) {
        if link.demand != .unlimited { child.request(.max(1)) }
    }

    /// The subscriber to one child.
    @usableFromInline
    struct Child: Subscriber {
        @usableFromInline let fanIn: FanIn
        @usableFromInline let key: Inlet.Key

        @inlinable
        init(fanIn: FanIn, inlet: Inlet) {
            self.fanIn = fanIn
            key = inlet.key
        }

        @inlinable @inline(__always) var inlet: Inlet { Inlet(key, of: fanIn.link) }
        @inlinable var combineIdentifier: CombineIdentifier { CombineIdentifier(fanIn) }

        @inlinable
        func receive(subscription: any Subscription) {
            guard inlet.attach(subscription) != nil else { return }
            subscription.request(fanIn.link.demand == .unlimited ? .unlimited : .max(1))
        }

        @inlinable
        func receive(_ input: Output) -> Subscribers.Demand {
            inlet.isRunning ? fanIn.receive(input, from: inlet) : .none
        }

        @inlinable
        func receive(completion: Completion) {
            guard let stillRunning = inlet.finish(hasFailed: completion.isFailure) else { return }
            fanIn.inletEnded(completion, stillRunning: stillRunning)
            if fanIn.replacesChildren { fanIn.source.request(.max(1)) }
        }
    }
}
