/// The mechanism behind zip and combineLatest, at any arity: one lane for each upstream, and a closure that reads a
/// tuple from them. Every request goes to every upstream.
@usableFromInline
final class Joiner<Output, Failure: Error>: Stage<Output, Failure> {
    @usableFromInline let lanes: [AnyLane]
    @usableFromInline let makeTuple: () -> Output

    // Guarded by the gate, as the lanes are.
    @usableFromInline @exclusivity(unchecked) var emptyLanes: Int
    @usableFromInline @exclusivity(unchecked) var finishedLanes: Int = 0
    /// combineLatest: the newest tuple found no demand, and waits for a request.
    @usableFromInline @exclusivity(unchecked) var isTupleOwed: Bool = false

    @inlinable
    init(
        _ name: StaticString,
        _ downstream: AnySubscriber<Output, Failure>,
        lanes: [AnyLane],
        makeTuple: @escaping () -> Output
    ) {
        self.lanes = lanes
        self.makeTuple = makeTuple
        emptyLanes = lanes.count
        super.init(name, downstream, emptyRequest: .traps)
        whenRequested { self.settle() }
        start()
    }

    // MARK: zip

    @inlinable
    func zip<P: Publisher>(_ publisher: P, into lane: QueueLane<P.Output>) where P.Failure == Failure {
        let inlet = Inlet(.follower, of: link)
        subscribe(to: publisher, through: inlet) { value in
            inlet.share(self.serially { self.enqueue(value, in: lane) })
        } completion: { completion in
            guard case .finished = completion else { return self.complete(completion) }
            self.serially {
                lane.isFinished = true
                if lane.count == 0 { self.complete(.finished) }
            }
        }
    }

    @inlinable
    func enqueue<Value>(_ value: Value, in lane: QueueLane<Value>) -> Subscribers.Demand {
        guard link.isOpen else { return .none }
        lane.append(value)
        if lane.count == 1 { emptyLanes -= 1 }
        guard emptyLanes == 0 else { return .none }
        let tuple = makeTuple()
        emptyLanes = lanes.count { $0.count == 0 }
        let extra = downstream.receive(tuple)
        if lanes.contains(where: { $0.isFinished && $0.count == 0 }) { complete(.finished) }
        return extra
    }

    // MARK: combineLatest

    @inlinable
    func combine<P: Publisher>(_ publisher: P, into lane: LatestLane<P.Output>) where P.Failure == Failure {
        let inlet = Inlet(.follower, of: link)
        lane.inlet = inlet.key
        subscribe(to: publisher, through: inlet) { value in
            inlet.share(self.serially { self.replace(value, in: lane) })
        } completion: { completion in
            guard case .finished = completion else { return self.complete(completion) }
            self.serially {
                self.finishedLanes += 1
                if !self.isTupleOwed { self.settle() }
            }
        }
    }

    @inlinable
    func replace<Value>(_ value: Value, in lane: LatestLane<Value>) -> Subscribers.Demand {
        let previous = exchange(&lane.value, with: value)
        defer { letGo(previous) }
        guard emptyLanes > 0 else { return offerTuple() }
        lane.count += 1
        if lane.count == 1 { emptyLanes -= 1 }
        guard emptyLanes == 0 else { return .none }
        defer { refundOverwrittenValues() }
        return offerTuple()
    }

    @inlinable
    func offerTuple() -> Subscribers.Demand {
        isTupleOwed = !link.take()
        return isTupleOwed ? .none : downstream.receive(makeTuple())
    }

    /// Values that were overwritten before the first tuple used up demand and gave nothing for it.
    @usableFromInline
    func refundOverwrittenValues() {
        guard link.demand != .unlimited else { return }
        for lane in lanes where lane.count > 1 {
            if let key = lane.inlet { Inlet(key, of: link).request(.max(lane.count - 1)) }
        }
    }

    @usableFromInline
    func settle() {
        if isTupleOwed, link.take() {
            isTupleOwed = false
            emitRequestingExtra(makeTuple())
        }
        if !isTupleOwed && finishedLanes == lanes.count { complete(.finished) }
    }
}
