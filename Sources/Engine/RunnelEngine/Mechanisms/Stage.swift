/// One subscription to an operator that has a subscription of its own: the subscriber, its ``Link`` and a ``Gate``.
///
/// Upstreams and the link's handlers own the stage. Closing the link lets go of both, which frees the subscriber and
/// any buffered values with no further clean-up. That is why `downstream` can be a constant, which is read without
/// reference counting.
@usableFromInline
class Stage<Output, Failure: Error> {
    @usableFromInline typealias Completion = Subscribers.Completion<Failure>

    @usableFromInline final let downstream: AnySubscriber<Output, Failure>
    @usableFromInline final let link: Link
    @usableFromInline final let gate: Gate = Gate()

    @inlinable
    init(_ name: StaticString, _ downstream: AnySubscriber<Output, Failure>, emptyRequest: Link.EmptyRequest) {
        self.downstream = downstream
        link = Link(name, emptyRequest: emptyRequest)
    }

    @inlinable
    init(_ downstream: AnySubscriber<Output, Failure>, link: Link) {
        self.downstream = downstream
        self.link = link
    }

    /// Gives the subscriber its subscription, unless it has it already.
    @inlinable
    final func start() {
        if link.claimHandOver() { downstream.receive(subscription: link) }
    }

    /// Runs `body` inside the gate, which a stage needs if events can reach it from more than one thread.
    @inlinable @inline(__always)
    final func serially<Result>(_ body: () -> Result) -> Result {
        gate.pass(body) { link.nudge() }
    }

    /// Runs `drain` inside the gate after each request. During a delivery, it runs once that has returned.
    @inlinable
    final func whenRequested(_ drain: @escaping () -> Void) {
        link.handlers.request = { _ in self.gate.whenFree(drain) }
    }

    /// Delivers a value whose demand has been taken, and counts what the subscriber returns.
    @inlinable
    final func emit(_ value: Output) {
        link.add(downstream.receive(value))
    }

    /// Cancels the upstreams that are still running, then completes the subscriber. Only the first call counts.
    @inlinable
    final func complete(_ completion: Completion) {
        guard link.close() else { return }
        start()
        serially { downstream.receive(completion: completion) }
    }

    /// Makes the subscriber for an upstream. When its subscription arrives, the stage starts and asks for `demand`, on
    /// top of anything that the inlet is owed.
    @inlinable
    final func feeder<Input, InputFailure>(
        through inlet: Inlet,
        asking demand: Subscribers.Demand = .none,
        value: @escaping (Input) -> Subscribers.Demand,
        completion: @escaping (Subscribers.Completion<InputFailure>) -> Void
    ) -> InletSubscriber<Input, InputFailure> {
        let subscribed: (Subscribers.Demand) -> Void = { owed in
            self.start()
            if owed + demand != .none { inlet.request(owed + demand) }
        }
        return InletSubscriber(inlet, subscribed: subscribed, value: value, completion: completion)
    }

    /// Subscribes a ``feeder(through:asking:value:completion:)`` to `upstream`.
    @inlinable
    final func subscribe<Upstream: Publisher>(
        to upstream: Upstream,
        through inlet: Inlet,
        asking demand: Subscribers.Demand = .none,
        value: @escaping (Upstream.Output) -> Subscribers.Demand,
        completion: @escaping (Subscribers.Completion<Upstream.Failure>) -> Void
    ) {
        upstream.receive(subscriber: feeder(through: inlet, asking: demand, value: value, completion: completion))
    }

    /// Subscribes to `upstream`, passing requests up and its completion down.
    @inlinable
    final func follow<Upstream: Publisher>(
        _ upstream: Upstream,
        asking demand: Subscribers.Demand = .none,
        value: @escaping (Upstream.Output) -> Subscribers.Demand
    ) where Upstream.Failure == Failure {
        subscribe(to: upstream, through: Inlet(.follower, of: link), asking: demand, value: value) { self.complete($0) }
    }

    /// Delivers `value` inside the gate, for a stage that another thread may complete.
    @inlinable
    final func forwardSerially(_ value: Output) -> Subscribers.Demand {
        serially { link.isOpen ? downstream.receive(value) : .none }
    }

    /// Delivers `value`, and turns the demand that the subscriber returns into a request.
    @inlinable
    final func emitRequestingExtra(_ value: Output) {
        let extra = downstream.receive(value)
        if extra != .none { link.request(extra) }
    }
}
