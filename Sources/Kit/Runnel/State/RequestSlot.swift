/// Runs one request at a time on behalf of a state type. Nothing is heard from a request that has been replaced or
/// cancelled, and freeing the slot cancels its request.
@MainActor
final class RequestSlot {
    enum Event<Output> {
        /// `isLast` stands for the finish too, where that is known, so that state can change in one step.
        case value(Output, isLast: Bool)
        case finished
        case failed(any Error)
    }

    private var current: AnyCancellable?
    private var afterPause: (() -> Void)?
    private var generation: Int = 0

    func cancel() {
        generation += 1
        afterPause = nil
        current.take()?.cancel()
    }

    /// Replaces the current request with the one that `makeRequest` returns, after `pause` if there is one.
    func start<Output>(
        after pause: Pause? = nil,
        _ makeRequest: @escaping @MainActor () -> Request<Output>,
        onEvent: @escaping @MainActor (Event<Output>) -> Void
    ) {
        // Both cancelling and making a request run user code, which may start a newer request.
        let expected = generation + 1
        cancel()
        guard generation == expected else { return }
        if let pause {
            // Kept here, so that a wait which has been superseded holds nothing.
            afterPause = { [unowned self] in start(makeRequest, onEvent: onEvent) }
            pause.wait { [weak self] in
                if let self, generation == expected { afterPause?() }
            }
        } else {
            let request = makeRequest()
            if generation == expected { run(request, onEvent: onEvent) }
        }
    }

    private func run<Output>(_ request: Request<Output>, onEvent: @escaping @MainActor (Event<Output>) -> Void) {
        switch request {
        case .stream(let publisher):
            publisher.sinkOnMainActor(
                storingFirst: { current = $0 },
                receiveCompletion: { completion in
                    if case .failure(let error) = completion { onEvent(.failed(error)) } else { onEvent(.finished) }
                },
                receiveValue: { onEvent(.value($0, isLast: false)) }
            )
        case .task(let work):
            let task = Task {
                guard !Task.isCancelled else { return }
                let event: Event<Output>
                do { event = .value(try await work(), isLast: true) } catch { event = .failed(error) }
                if !Task.isCancelled { onEvent(event) }
            }
            current = task.cancellable
        }
    }
}
