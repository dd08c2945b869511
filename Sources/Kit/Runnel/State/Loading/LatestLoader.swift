/// One subscription to `loadLatest`. Its subscription keeps it alive.
@MainActor
final class LatestLoader<Input, Value> {
    private let subscription: QueuedSubscription<Loadable<Value>, Never>
    private let isIdle: @MainActor (Input) -> Bool
    private let request: @MainActor (Input) -> Request<Value>
    private let slot: RequestSlot = RequestSlot()

    private var pause: Pause?
    /// `nil` until the first input.
    private var state: Loadable<Value>?
    /// What a reload asks for; `nil` while idle.
    private var input: Input?
    /// Whether the value in `state` answers `input`, and not an older one.
    private var isValueCurrent: Bool = false
    private var isRequestOpen: Bool = false
    /// The inputs and the reloads.
    private var openSources: Int = 2

    init(
        subscription: QueuedSubscription<Loadable<Value>, Never>,
        isIdle: @escaping @MainActor (Input) -> Bool,
        request: @escaping @MainActor (Input) -> Request<Value>
    ) {
        self.subscription = subscription
        self.isIdle = isIdle
        self.request = request
    }

    func start(inputs: AnyPublisher<Input, Never>, pause: Pause?, reloads: AnyPublisher<Void, Never>) {
        subscription.cancelWhenClosed(AnyCancellable.onMainActor { self.slot.cancel() })
        listen(to: inputs) { self.receive($0) }
        // Set only now, because nobody is typing the value that is there from the start.
        self.pause = pause
        listen(to: reloads) { self.load(after: nil) }
    }

    private func listen<Event>(to source: AnyPublisher<Event, Never>, _ handle: @escaping @MainActor (Event) -> Void) {
        source.sinkOnMainActor(
            storingFirst: { subscription.cancelWhenClosed($0) },
            receiveCompletion: { _ in
                self.openSources -= 1
                self.deliver()
            },
            receiveValue: handle
        )
    }

    private func receive(_ newInput: Input) {
        isValueCurrent = false
        guard isIdle(newInput) else {
            input = newInput
            return load(after: pause)
        }
        input = nil
        isRequestOpen = false
        slot.cancel()
        if case .idle? = state { return }
        enqueue(.idle)
        deliver()
    }

    private func load(after pause: Pause?) {
        guard let input else { return }
        isRequestOpen = true
        if state?.isLoading != true { enqueue(.loading(previous: state?.value)) }
        // The request starts before the subscriber hears, so that an input which the subscriber causes supersedes it.
        slot.start(after: pause, { self.request(input) }, onEvent: { self.handle($0) })
        deliver()
    }

    private func handle(_ event: RequestSlot.Event<Value>) {
        switch event {
        case .value(let value, let isLast):
            isValueCurrent = true
            isRequestOpen = !isLast
            enqueue(.loaded(value))
        case .finished:
            if state?.isLoading == true { return handle(.failed(MissingValueError())) }
            isRequestOpen = false
        case .failed(let error):
            isRequestOpen = false
            enqueue(.failed(error, previous: isValueCurrent ? state?.value : nil))
        }
        deliver()
    }

    private func enqueue(_ newState: Loadable<Value>) {
        state = newState
        subscription.enqueue(newState)
    }

    private func deliver() {
        if openSources == 0 && !isRequestOpen { subscription.enqueue(completion: .finished) }
        subscription.drain()
    }
}
