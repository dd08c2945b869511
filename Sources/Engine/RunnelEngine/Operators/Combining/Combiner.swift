/// One subscription to a combineLatest of any arity.
///
/// As in Combine, a value that the subscriber feeds back during a delivery is kept but makes no tuple; otherwise a sink
/// that writes to one of its own inputs would never return. Two other kinds of value can arrive then, and neither is
/// lost: another thread's, let in to break a cycle of gates, and one that a request has drawn out.
@usableFromInline
final class Combiner<Output, Failure: Error>: Joiner<Output, Failure, AnyLatestLane> {
    // Guarded by the gate.
    @usableFromInline @exclusivity(unchecked) var emptyLanes: Int
    @usableFromInline @exclusivity(unchecked) var runningLanes: Int
    /// The newest tuple found no demand, and waits for a request.
    @usableFromInline @exclusivity(unchecked) var isTupleOwed: Bool = false
    @usableFromInline @exclusivity(unchecked) var owesRefunds: Bool = false
    @usableFromInline @exclusivity(unchecked) var deliveringThread: UInt?
    /// The demand between the requests made during a delivery. While it differs from the link's, one is under way.
    @usableFromInline @exclusivity(unchecked) var demandAtRest: Subscribers.Demand = .none

    @inlinable
    init(_ downstream: AnySubscriber<Output, Failure>, lanes: [AnyLatestLane], makeTuple: @escaping () -> Output) {
        emptyLanes = lanes.count
        runningLanes = lanes.count
        super.init("CombineLatest", downstream, lanes: lanes, makeTuple: makeTuple)
        link.handlers.request = { _ in
            if self.gate.isOwnedByCurrentThread { self.demandAtRest = self.link.demand }
            self.gate.whenFree(self.settle)
        }
    }

    @inlinable
    func join<P: Publisher>(_ publisher: P, into lane: LatestLane<P.Output>) where P.Failure == Failure {
        let inlet = Inlet(.follower, of: link)
        lane.inlet = inlet
        join(publisher, through: inlet) { value in
            self.replace(value, in: lane)
        } finished: {
            self.runningLanes -= 1
            if !self.isTupleOwed { self.settle() }
        }
    }

    @inlinable
    func replace<Value>(_ value: Value, in lane: LatestLane<Value>) -> Subscribers.Demand {
        let previous = exchange(&lane.value, with: value)
        defer { letGo(previous) }
        if emptyLanes > 0 {
            if previous == nil { emptyLanes -= 1 } else { oweRefund(to: lane) }
            guard emptyLanes == 0 else { return .none }
        } else if deliveringThread == currentThread() {
            oweRefund(to: lane)
            if link.demand != demandAtRest { isTupleOwed = true }
            return .none
        }
        isTupleOwed = !link.take()
        return isTupleOwed ? .none : deliverTuple()
    }

    @inlinable
    func deliverTuple() -> Subscribers.Demand {
        let outer = exchange(&deliveringThread, with: currentThread())
        demandAtRest = link.demand
        let extra = downstream.receive(makeTuple())
        deliveringThread = outer
        if owesRefunds { payRefunds() }
        return extra
    }

    @usableFromInline
    func oweRefund(to lane: AnyLatestLane) {
        guard link.demand != .unlimited else { return }
        lane.unusedValues += 1
        owesRefunds = true
    }

    @usableFromInline
    func payRefunds() {
        owesRefunds = false
        for lane in lanes where lane.unusedValues > 0 {
            lane.inlet?.request(.max(exchange(&lane.unusedValues, with: 0)))
        }
    }

    @usableFromInline
    func settle() {
        if isTupleOwed, link.take() {
            isTupleOwed = false
            let extra = deliverTuple()
            if extra != .none { link.request(extra) }
        }
        if !isTupleOwed && runningLanes == 0 { complete(.finished) }
    }
}

/// What a ``Combiner`` knows of one upstream, whatever the type of its values.
@usableFromInline
class AnyLatestLane {
    @usableFromInline @exclusivity(unchecked) final var inlet: Inlet?
    /// Values that used up demand and made no tuple.
    @usableFromInline @exclusivity(unchecked) final var unusedValues: Int = 0

    @inlinable init() {}
}

/// Keeps only the newest value.
@usableFromInline
final class LatestLane<Value>: AnyLatestLane {
    @usableFromInline @exclusivity(unchecked) var value: Value?

    @inlinable override init() {}

    @inlinable
    func next() -> Value {
        value!
    }
}
