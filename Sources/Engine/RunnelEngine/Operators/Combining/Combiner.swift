/// One subscription to a combineLatest of any arity.
@usableFromInline
final class Combiner<Output, Failure: Error>: Joiner<Output, Failure, AnyLatestLane> {
    // Guarded by the gate.
    @usableFromInline @exclusivity(unchecked) var emptyLanes: Int
    @usableFromInline @exclusivity(unchecked) var runningLanes: Int
    /// The newest tuple found no demand, and waits for a request.
    @usableFromInline @exclusivity(unchecked) var isTupleOwed: Bool = false

    @inlinable
    init(_ downstream: AnySubscriber<Output, Failure>, lanes: [AnyLatestLane], makeTuple: @escaping () -> Output) {
        emptyLanes = lanes.count
        runningLanes = lanes.count
        super.init("CombineLatest", downstream, lanes: lanes, makeTuple: makeTuple)
        whenRequested { self.settle() }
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
        guard emptyLanes > 0 else { return offerTuple() }
        if previous == nil { emptyLanes -= 1 } else { lane.overwritten += 1 }
        guard emptyLanes == 0 else { return .none }
        defer { refundOverwrittenValues() }
        return offerTuple()
    }

    @inlinable
    func offerTuple() -> Subscribers.Demand {
        isTupleOwed = !link.take()
        return isTupleOwed ? .none : downstream.receive(makeTuple())
    }

    @usableFromInline
    func refundOverwrittenValues() {
        guard link.demand != .unlimited else { return }
        for lane in lanes where lane.overwritten > 0 { lane.inlet?.request(.max(lane.overwritten)) }
    }

    @usableFromInline
    func settle() {
        if isTupleOwed, link.take() {
            isTupleOwed = false
            emitRequestingExtra(makeTuple())
        }
        if !isTupleOwed && runningLanes == 0 { complete(.finished) }
    }
}

/// What a ``Combiner`` knows of one upstream, whatever the type of its values.
@usableFromInline
class AnyLatestLane {
    @usableFromInline @exclusivity(unchecked) final var inlet: Inlet?
    /// Values that were replaced before the first tuple. They used up demand and gave nothing for it.
    @usableFromInline @exclusivity(unchecked) final var overwritten: Int = 0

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
