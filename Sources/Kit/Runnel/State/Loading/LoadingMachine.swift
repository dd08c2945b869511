/// The logic of a ``Loadable/Loader``, or of one subscription to `loadLatest`. Its events are the states to publish, and
/// then `nil` for the finish.
struct LoadingMachine<Input, Value>: StateMachine {
    typealias Reply = Value
    typealias Event = Loadable<Value>?

    /// `nil` until the first input.
    private(set) var input: Versioned<Input?> = Versioned(nil)
    private(set) var state: Versioned<Loadable<Value>> = Versioned(.idle)

    private let isIdle: @MainActor (Input) -> Bool
    private let request: @MainActor (Input) -> Request<Value>

    private var pause: Pause?
    /// Whether the value in `state` answers `input`, and not an older one.
    private var isValueCurrent: Bool = false
    private var isRequestOpen: Bool = false
    private var isAwaitingReply: Bool = false
    /// How many reloads wait for the request in flight before one replaces it. The number doubles at each replacement.
    /// So a reply that is slower than a poll still gets through, and a request that hangs is replaced in the end.
    private var waitingReloadLimit: Int = 0
    private var waitingReloadCount: Int = 0
    /// How many of the two sources, the inputs and the reloads, have yet to finish.
    private var openSourceCount: Int = 2

    private var isShowingIdle: Bool { if case .idle = state.value { true } else { false } }

    init(isIdle: @escaping @MainActor (Input) -> Bool, request: @escaping @MainActor (Input) -> Request<Value>) {
        self.isIdle = isIdle
        self.request = request
    }

    mutating func debounce(with pause: Pause?) -> [Action] {
        self.pause = pause
        return []
    }

    mutating func take(_ newInput: Input) -> [Action] {
        let isFirst = input.value == nil
        input.value = newInput
        (isValueCurrent, waitingReloadLimit) = (false, 0)
        guard isIdle(newInput) else { return start(after: pause) + showLoading() }
        (isRequestOpen, isAwaitingReply) = (false, false)
        return isShowingIdle && !isFirst ? [] : [.cancel, enter(.idle)]
    }

    mutating func reload() -> [Action] {
        guard !isShowingIdle else { return [] }
        if isAwaitingReply {
            waitingReloadCount += 1
            guard waitingReloadCount > waitingReloadLimit else { return showLoading() }
            waitingReloadLimit = waitingReloadLimit * 2 + 1
        }
        return start() + showLoading()
    }

    mutating func endSource() -> [Action] {
        openSourceCount -= 1
        return finishIfDone
    }

    mutating func receive(_ news: RequestNews<Value>, from key: SoleRequest) -> [StateAction<SoleRequest, Value, Event>]
    {
        isRequestOpen = !news.isFinal
        switch news {
        case .value(let value, _):
            isValueCurrent = true
            return answer(with: .loaded(value))
        case .finished:
            return isAwaitingReply ? receive(.failed(MissingValueError()), from: key) : finishIfDone
        case .failed(let error):
            return answer(with: .failed(error, previous: isValueCurrent ? state.value.value : nil))
        }
    }

    private mutating func answer(with newState: Loadable<Value>) -> [Action] {
        let shown = [enter(newState)]
        // Reloads that waited want something newer. Loading shows a value as `previous`, but would hide a failure.
        if waitingReloadCount > 0 { return shown + start() + (newState.failure == nil ? showLoading() : []) }
        (isAwaitingReply, waitingReloadLimit) = (false, 0)
        return shown + finishIfDone
    }

    private mutating func start(after pause: Pause? = nil) -> [Action] {
        guard let input = input.value else { return [] }
        (isRequestOpen, isAwaitingReply, waitingReloadCount) = (true, true, 0)
        return [.start(after: pause) { [request] in request(input) }]
    }

    private mutating func showLoading() -> [Action] {
        state.value.isLoading ? [] : [enter(.loading(previous: state.value.value))]
    }

    private var finishIfDone: [Action] { openSourceCount == 0 && !isRequestOpen ? [.emit(nil)] : [] }

    private mutating func enter(_ newState: Loadable<Value>) -> Action {
        state.value = newState
        return .emit(newState)
    }
}
