/// One subscription to `Publishers.Buffer`.
@usableFromInline
final class BufferStage<Output, Failure: Error>: Stage<Output, Failure> {
    private let size: Int
    private let prefetch: Publishers.PrefetchStrategy
    private let whenFull: Publishers.BufferingStrategy<Failure>

    // Guarded by the gate.
    @exclusivity(unchecked) private var values: Queue<Output> = Queue()
    @exclusivity(unchecked) private var ending: Completion?
    @exclusivity(unchecked) private var overflow: Failure?
    /// The upstream is asked first, so it can send, and even complete, before the subscriber has its subscription.
    @exclusivity(unchecked) private var isSubscriberReady: Bool = false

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
    func makeSubscriber() -> InletSubscriber<Output, Failure> {
        let inlet = Inlet(.child, of: link)
        whenRequested { self.serveRequest(refilling: inlet) }
        return InletSubscriber(inlet) { [self] _ in
            inlet.request(prefetch == .keepFull ? .max(size) : .unlimited)
            start()
            link.nudge()
        } value: { [self] value in
            serially {
                admit(value, from: inlet)
                return drain()
            }
        } completion: { [self] completion in
            serially {
                ending = completion
                _ = drain()
            }
        }
    }

    private func admit(_ value: Output, from inlet: Inlet) {
        guard overflow == nil, ending == nil else { return }
        guard values.count >= size else { return values.append(value) }
        switch whenFull {
        case .dropNewest:
            break
        case .dropOldest:
            values.append(value)
            letGo(values.popFirst())
        case .customError(let makeError):
            inlet.cancel()
            overflow = makeError()
        }
    }

    private func serveRequest(refilling inlet: Inlet) {
        isSubscriberReady = true
        let hadDemand = link.demand != .none
        let refill = drain()
        if let overflow, hadDemand { complete(.failure(overflow)) } else if refill != .none { inlet.request(refill) }
    }

    /// Hands on what is wanted, and returns what to ask of the upstream in its place.
    private func drain() -> Subscribers.Demand {
        guard isSubscriberReady else { return .none }
        if let ending, case .failure = ending { complete(ending) }
        var handedOn = 0
        while !values.isEmpty, link.take(), let value = values.popFirst() {
            emit(value)
            handedOn += 1
        }
        if let ending, values.isEmpty { complete(ending) }
        return prefetch == .keepFull ? .max(handedOn) : .none
    }
}
