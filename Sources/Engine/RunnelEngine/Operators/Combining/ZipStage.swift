/// One subscription to a zip of any arity.
@usableFromInline
final class ZipStage<Output, Failure: Error>: JoinStage<Output, Failure, AnyQueueLane> {
    @inlinable
    init(_ downstream: some Subscriber<Output, Failure>, lanes: [AnyQueueLane], makeTuple: @escaping () -> Output) {
        super.init("Zip", downstream, lanes: lanes, makeTuple: makeTuple)
    }

    @inlinable
    func join<P: Publisher>(_ publisher: P, into lane: QueueLane<P.Output>) where P.Failure == Failure {
        join(publisher, through: addSlot(.follower)) { value in
            lane.append(value)
            return self.emitTupleIfWhole()
        } finished: {
            lane.isFinished = true
            if lane.isEmpty { self.complete(.finished) }
        }
    }

    @inlinable
    func emitTupleIfWhole() -> Subscribers.Demand {
        guard subscription.isOpen, !lanes.contains(where: { $0.isEmpty }) else { return .none }
        let extra = downstream.receive(makeTuple())
        if lanes.contains(where: { $0.isFinished && $0.isEmpty }) { complete(.finished) }
        return extra
    }
}

/// What a ``ZipStage`` knows of one upstream, whatever the type of its values.
@usableFromInline
class AnyQueueLane {
    @usableFromInline @exclusivity(unchecked) final var isEmpty: Bool = true
    @usableFromInline @exclusivity(unchecked) final var isFinished: Bool = false

    @inlinable init() {}
}

/// Keeps every value until a tuple takes it.
@usableFromInline
final class QueueLane<Value>: AnyQueueLane {
    /// Guarded by the gate. A value is released only after it has left the queue.
    @usableFromInline @exclusivity(unchecked) var queue: Queue<Value> = Queue()

    @inlinable override init() {}

    @inlinable
    func append(_ value: Value) {
        queue.append(value)
        isEmpty = false
    }

    @inlinable
    func next() -> Value {
        defer { isEmpty = queue.isEmpty }
        return queue.popFirst()!
    }
}
