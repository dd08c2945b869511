/// One subscription to `Publishers.Buffer`.
@usableFromInline
final class BufferStage<Output, Failure: Error>: Stage<Output, Failure> {
    private let size: Int
    private let prefetch: Publishers.PrefetchStrategy
    private let whenFull: Publishers.BufferingStrategy<Failure>
    private let monitor: Monitor? = Diagnostics.monitor

    // Guarded by the gate.
    private var values: Queue<Output> = Queue()
    private var ending: Completion?
    private var overflow: Failure?
    /// The upstream is asked first, so it can send, and even complete, before the subscriber has its subscription.
    private var isSubscriberReady: Bool = false

    @usableFromInline
    init(
        _ downstream: AnySubscriber<Output, Failure>,
        size: Int,
        prefetch: Publishers.PrefetchStrategy,
        whenFull: Publishers.BufferingStrategy<Failure>
    ) {
        require(size >= 0, "A buffer cannot hold \(size) values.")
        self.size = size
        self.prefetch = prefetch
        self.whenFull = whenFull
        super.init("Buffer", downstream, emptyRequest: .allowed)
    }

    @usableFromInline
    func makeSubscriber() -> SlotSubscriber<Output, Failure> {
        let slot = addSlot(.child)
        whenRequested { self.serveRequest(refilling: slot) }
        return SlotSubscriber(slot) { [self] _ in
            slot.request(prefetch == .keepFull ? .max(size) : .unlimited)
            start()
            subscription.repeatRequestHandler()
        } value: { [self] value in
            serially {
                admit(value, from: slot)
                return drain()
            }
        } completion: { [self] completion in
            serially {
                ending = completion
                _ = drain()
            }
        }
    }

    private func admit(_ value: Output, from slot: UpstreamSlot) {
        guard overflow == nil, ending == nil else { return }
        guard values.count >= size else { return values.append(value) }
        switch whenFull {
        case .dropNewest:
            break
        case .dropOldest:
            values.append(value)
            releaseHere(values.popFirst())
        case .customError(let makeError):
            slot.cancel()
            let before = (subscription.isOpen, subscription.demand)
            overflow = makeError()
            monitor?.note(.callFromBufferError, if: before != (subscription.isOpen, subscription.demand))
        }
    }

    private func serveRequest(refilling slot: UpstreamSlot) {
        isSubscriberReady = true
        let hadDemand = subscription.demand != .none
        let refill = drain()
        if let overflow, hadDemand { complete(.failure(overflow)) } else if refill != .none { slot.request(refill) }
    }

    /// Hands on what is wanted, and returns what to ask of the upstream in its place.
    private func drain() -> Subscribers.Demand {
        guard isSubscriberReady else { return .none }
        if let ending, case .failure = ending { complete(ending) }
        var handedOn = 0
        while !values.isEmpty, subscription.takeDemand(), let value = values.popFirst() {
            emit(value)
            handedOn += 1
        }
        if let ending, values.isEmpty { complete(ending) }
        return prefetch == .keepFull ? .max(handedOn) : .none
    }
}
