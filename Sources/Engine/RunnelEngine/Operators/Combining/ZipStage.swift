/// One subscription to a zip of any arity.
@usableFromInline
final class ZipStage<Output, Failure: Error>: JoinStage<Output, Failure> {
    /// The gate guards them.
    @usableFromInline let lanes: [AnyQueueLane]

    @inlinable
    init(_ downstream: some Subscriber<Output, Failure>, lanes: [AnyQueueLane], makeTuple: @escaping () -> Output) {
        self.lanes = lanes
        super.init("Zip", downstream, makeTuple: makeTuple)
    }

    @inlinable
    func join<P: Publisher>(_ publisher: P, into lane: QueueLane<P.Output>) where P.Failure == Failure {
        let key = addInput()
        subscribe(to: publisher, through: UpstreamSlot(key, of: subscription)) { value in
            let extra = self.serially {
                lane.append(value)
                return self.emitTupleIfWhole()
            }
            return self.subscription.share(extra, from: key)
        } completion: { completion in
            if completion.isFailure { return self.complete(completion) }
            self.serially {
                lane.isFinished = true
                if lane.isEmpty { self.finish() }
            }
        }
    }

    @inlinable
    func emitTupleIfWhole() -> Subscribers.Demand {
        guard subscription.isOpen, !lanes.contains(where: { $0.isEmpty }) else { return .none }
        let extra = downstream.receive(makeTuple())
        if lanes.contains(where: { $0.isFinished && $0.isEmpty }) { finish() }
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
