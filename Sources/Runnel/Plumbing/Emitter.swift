/// A publisher that gives each subscriber an ``Emitter``, and hands that to `start`.
package struct EmitterPublisher<Output, Failure: Error>: Publisher {
    private let start: (Emitter<Output, Failure>) -> Void

    /// `start` runs once the subscriber has its subscription, unless it cancelled there and then.
    package init(_ start: @escaping (Emitter<Output, Failure>) -> Void) {
        self.start = start
    }

    package func receive(subscriber: some Subscriber<Output, Failure>) {
        let emitter = Emitter(AnySubscriber(subscriber))
        subscriber.receive(subscription: emitter)
        if emitter.isOpen { start(emitter) }
    }
}

/// A subscription that takes events from any thread and passes them on in order, one at a time, as demand allows.
///
/// Values wait for demand, and the completion waits behind them. An event that is sent during a delivery, from any
/// thread, is left to the thread that is delivering. So no sender ever blocks, and the stack does not grow.
package final class Emitter<Output, Failure: Error>: Subscription, Sendable {
    private struct State {
        /// Nil once cancelled, or once the completion has gone out.
        var subscriber: AnySubscriber<Output, Failure>?
        var values: Queue<Output> = Queue()
        var completion: Subscribers.Completion<Failure>?
        var isDelivering: Bool = false

        var unmetDemand: Subscribers.Demand = .none
        var totalDemand: Subscribers.Demand = .none

        /// What feeds the emitter, to be cancelled when it closes. The upstreams also hear each request.
        var resources: [any Cancellable] = []
        var upstreams: [any Subscription] = []

        var isOpen: Bool { subscriber != nil && completion == nil }

        mutating func takeSources() -> [any Cancellable] {
            defer { (resources, upstreams) = ([], []) }
            return upstreams + resources
        }

        /// What the delivering thread does next. With nothing to do, it stops being the delivering thread.
        mutating func nextStep() -> Step? {
            if let subscriber, unmetDemand > 0, let value = values.popFirst() {
                unmetDemand -= 1
                return .value(value, to: subscriber)
            }
            if completion != nil, !resources.isEmpty || !upstreams.isEmpty { return .release(takeSources()) }
            if values.isEmpty, let completion, let subscriber = subscriber.take() {
                self.completion = nil
                return .completion(completion, to: subscriber)
            }
            isDelivering = false
            return nil
        }
    }

    private enum Step {
        case value(Output, to: AnySubscriber<Output, Failure>)
        case release([any Cancellable])
        case completion(Subscribers.Completion<Failure>, to: AnySubscriber<Output, Failure>)
    }

    private let state: Locked<State>

    fileprivate init(_ subscriber: AnySubscriber<Output, Failure>) {
        state = Locked(State(subscriber: subscriber))
    }

    // MARK: For the producer

    /// Whether events are still taken: false after a completion or a cancel.
    package var isOpen: Bool { state.withLock { $0.isOpen } }

    package func send(_ value: Output) {
        enqueue(value)
        deliver()
    }

    package func send(completion: Subscribers.Completion<Failure>) {
        enqueue(completion: completion)
        deliver()
    }

    /// Queues a value and calls nobody, so a producer may fix the order under its own lock. Follow with ``deliver()``.
    package func enqueue(_ value: Output) {
        state.withLock { if $0.isOpen { $0.values.append(value) } }
    }

    /// Queues the completion and calls nobody. Follow with ``deliver()``.
    package func enqueue(completion: Subscribers.Completion<Failure>) {
        state.withLock { if $0.isOpen { $0.completion = completion } }
    }

    /// Passes on whatever is queued and wanted, unless a delivery is already under way.
    package func deliver() {
        let isMine = state.withLock { state in
            defer { state.isDelivering = true }
            return !state.isDelivering
        }
        while isMine, let step = state.withLock({ $0.nextStep() }) {
            switch step {
            case .value(let value, let subscriber): add(subscriber.receive(value))
            case .release(let sources): for source in sources { source.cancel() }
            case .completion(let completion, let subscriber): subscriber.receive(completion: completion)
            }
        }
    }

    /// Keeps `resource` until the emitter closes, and then cancels it.
    package func hold(_ resource: any Cancellable) {
        let isHeld = state.withLock {
            if $0.isOpen { $0.resources.append(resource) }
            return $0.isOpen
        }
        if !isHeld { resource.cancel() }
    }

    /// Subscribes to `upstream` until the emitter closes, asking it for as many values as the subscriber asks for.
    package func pull<Upstream: Publisher>(
        from upstream: Upstream, receiveCompletion: @escaping (Subscribers.Completion<Upstream.Failure>) -> Void,
        receiveValue: @escaping (Upstream.Output) -> Void
    ) {
        guard isOpen else { return }
        let receiveValue = { (value: Upstream.Output) -> Subscribers.Demand in
            receiveValue(value)
            return .none
        }
        upstream.subscribe(
            AnySubscriber(receiveSubscription: attach, receiveValue: receiveValue, receiveCompletion: receiveCompletion)
        )
    }

    /// Passes on the events of `upstream`, at the subscriber's pace.
    package func relay(_ upstream: some Publisher<Output, Failure>) {
        pull(from: upstream, receiveCompletion: send(completion:), receiveValue: send(_:))
    }

    private func attach(_ upstream: any Subscription) {
        let demand: Subscribers.Demand? = state.withLock {
            guard $0.isOpen else { return nil }
            $0.upstreams.append(upstream)
            return $0.totalDemand
        }
        guard let demand else { return upstream.cancel() }
        if demand > 0 { upstream.request(demand) }
    }

    // MARK: For the subscriber

    package func request(_ demand: Subscribers.Demand) {
        add(demand)
        deliver()
    }

    package func cancel() {
        var ended = state.withLock { state in
            defer { state = State(isDelivering: state.isDelivering) }
            return state
        }
        for source in ended.takeSources() { source.cancel() }
    }

    private func add(_ demand: Subscribers.Demand) {
        guard demand > 0 else { return }
        let upstreams = state.withLock {
            $0.unmetDemand += demand
            $0.totalDemand += demand
            return $0.upstreams
        }
        for upstream in upstreams { upstream.request(demand) }
    }
}
