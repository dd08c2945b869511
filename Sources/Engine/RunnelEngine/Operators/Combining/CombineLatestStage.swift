/// One subscription to a combineLatest of any arity.
///
/// As in Combine, a value that the subscriber feeds back during a delivery is kept but makes no tuple; otherwise a sink
/// that writes to one of its own inputs would never return. Two other kinds of value can arrive then, and neither is
/// lost: another thread's, let in to break a cycle of gates, and one that a request has drawn out.
@usableFromInline
final class CombineLatestStage<Output, Failure: Error>: JoinStage<Output, Failure> {
    @usableFromInline let monitor: Monitor?

    // Guarded by the gate, and plain values.
    @usableFromInline @exclusivity(unchecked) var emptyLanes: Int
    @usableFromInline @exclusivity(unchecked) var runningLanes: Int
    /// The newest tuple found no demand, and waits for a request.
    @usableFromInline @exclusivity(unchecked) var isTupleOwed: Bool = false
    @usableFromInline @exclusivity(unchecked) var deliveringThread: UInt = 0
    /// The demand between the requests made during a delivery. While it differs, one is under way.
    @usableFromInline @exclusivity(unchecked) var demandAtRest: Subscribers.Demand = .none
    /// Whether a refund has come due since the last payment began.
    @usableFromInline @exclusivity(unchecked) var owesRefunds: Bool = false
    /// The values that used up demand and made no tuple, in the order of the lanes.
    @usableFromInline var refunds: [(key: UpstreamSlot.Key, count: Int)] = Array()

    @inlinable
    init(_ downstream: some Subscriber<Output, Failure>, lanes: Int, makeTuple: @escaping () -> Output) {
        monitor = Diagnostics.monitor
        emptyLanes = lanes
        runningLanes = lanes
        super.init("CombineLatest", downstream, makeTuple: makeTuple)
        subscription.handlers.request = { _ in
            if self.gate.isOwnedByCurrentThread { self.demandAtRest = self.subscription.demand }
            self.gate.whenFree { self.settle() }
        }
    }

    @inlinable
    func join<P: Publisher>(_ publisher: P, into lane: LatestLane<P.Output>) where P.Failure == Failure {
        if let monitor { attach(publisher, to: lane, reportingTo: monitor) } else { attach(publisher, to: lane) }
    }

    @inlinable
    func attach<P: Publisher>(_ publisher: P, to lane: LatestLane<P.Output>) where P.Failure == Failure {
        publisher.receive(subscriber: CombineLatestInput(stage: self, key: addInput(), lane: lane))
    }

    @inlinable @inline(__always)
    func receive<Value>(_ value: Value, into lane: LatestLane<Value>, from key: UpstreamSlot.Key) -> Subscribers.Demand
    {
        guard subscription.isRunning(key) else { return .none }
        let isOutermost = enterGate()
        let previous = exchange(&lane.value, with: value)
        let extra = laneChanged(key, wasEmpty: emptyLanes == 0 ? false : previous == nil)
        releaseHere(previous)
        if isOutermost { leaveGate() }
        return extra == .none ? .none : subscription.share(extra, from: key)
    }

    @inlinable @inline(__always)
    func laneChanged(_ key: UpstreamSlot.Key, wasEmpty: Bool) -> Subscribers.Demand {
        if emptyLanes > 0 {
            if wasEmpty { emptyLanes -= 1 } else { oweRefund(to: key) }
            guard emptyLanes == 0 else { return .none }
        } else if deliveringThread != 0, deliveringThread == currentThread() {
            oweRefund(to: key)
            if subscription.demand != demandAtRest { isTupleOwed = true }
            return .none
        }
        isTupleOwed = !subscription.takeDemand()
        return isTupleOwed ? .none : deliverTuple()
    }

    @inlinable @inline(__always)
    func deliverTuple() -> Subscribers.Demand {
        let outer = deliveringThread
        deliveringThread = currentThread()
        demandAtRest = subscription.demand
        let extra = downstream.receive(makeTuple())
        deliveringThread = outer
        if owesRefunds { payRefunds() }
        return extra
    }

    @usableFromInline
    func oweRefund(to key: UpstreamSlot.Key) {
        guard subscription.demand != .unlimited else { return }
        let index = refunds.firstIndex { $0.key.serial >= key.serial } ?? refunds.count
        if index == refunds.count || refunds[index].key.serial != key.serial { refunds.insert((key, 0), at: index) }
        refunds[index].count += 1
        owesRefunds = true
    }

    @usableFromInline
    func payRefunds() {
        owesRefunds = false
        monitor?.note(.unusedValues, if: subscription.isOpen)
        // One at a time, since each may bring a value, whose delivery may add more.
        while !refunds.isEmpty {
            let refund = refunds.removeFirst()
            subscription.upstream(in: refund.key)?.request(.max(refund.count))
        }
    }

    @usableFromInline
    func settle() {
        if isTupleOwed, subscription.takeDemand() {
            isTupleOwed = false
            monitor?.note(.owedTuple)
            request(extra: deliverTuple())
        }
        if !isTupleOwed && runningLanes == 0 { finish() }
    }
}

/// The subscriber to one upstream of a ``CombineLatestStage``. A ``SlotSubscriber`` would allocate three closures.
@usableFromInline
struct CombineLatestInput<Input, Tuple, Failure: Error>: Subscriber {
    @usableFromInline let stage: CombineLatestStage<Tuple, Failure>
    @usableFromInline let key: UpstreamSlot.Key
    @usableFromInline let lane: LatestLane<Input>

    @inlinable
    init(stage: CombineLatestStage<Tuple, Failure>, key: UpstreamSlot.Key, lane: LatestLane<Input>) {
        self.stage = stage
        self.key = key
        self.lane = lane
    }

    @inlinable var combineIdentifier: CombineIdentifier { CombineIdentifier(stage.subscription) }

    @inlinable
    func receive(subscription: any Subscription) {
        guard let owed = stage.subscription.attach(.holding(subscription), to: key), owed != .none else { return }
        subscription.request(owed)
    }

    @inlinable
    func receive(_ value: Input) -> Subscribers.Demand {
        stage.receive(value, into: lane, from: key)
    }

    @usableFromInline
    func receive(completion: Subscribers.Completion<Failure>) {
        guard stage.subscription.finish(key, hasFailed: completion.isFailure) != nil else { return }
        if completion.isFailure { return stage.complete(completion) }
        stage.serially {
            stage.runningLanes -= 1
            if !stage.isTupleOwed { stage.settle() }
        }
    }
}

/// Keeps only the newest value. The gate guards it.
@usableFromInline typealias LatestLane<Value> = SerialState<Value?>
