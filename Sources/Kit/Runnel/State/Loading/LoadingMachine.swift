/// The logic of one subscription to `loadLatest`. Its events are the states to publish, and then `nil` for the finish.
struct LoadingMachine<Input, Value>: StateMachine {
    typealias Reply = Value
    typealias Event = Loadable<Value>?

    private let isIdle: @MainActor (Input) -> Bool
    private let request: @MainActor (Input) -> Request<Value>

    private var pause: Pause?
    /// `nil` until the first input.
    private var state: Loadable<Value>?
    /// What a reload asks for; `nil` while idle.
    private var input: Input?
    /// Whether the value in `state` answers `input`, and not an older one.
    private var isValueCurrent: Bool = false
    private var isRequestOpen: Bool = false
    /// The inputs and the reloads.
    private var openSourceCount: Int = 2

    init(isIdle: @escaping @MainActor (Input) -> Bool, request: @escaping @MainActor (Input) -> Request<Value>) {
        self.isIdle = isIdle
        self.request = request
    }

    mutating func debounce(with pause: Pause?) -> [Action] {
        self.pause = pause
        return []
    }

    mutating func take(_ newInput: Input) -> [Action] {
        isValueCurrent = false
        guard isIdle(newInput) else {
            input = newInput
            return load(after: pause)
        }
        input = nil
        isRequestOpen = false
        if case .idle? = state { return [] }
        return [.cancel, enter(.idle)]
    }

    mutating func load(after pause: Pause?) -> [Action] {
        guard let input else { return [] }
        isRequestOpen = true
        let start = Action.start(after: pause) { [request] in request(input) }
        return state?.isLoading == true ? [start] : [start, enter(.loading(previous: state?.value))]
    }

    mutating func endSource() -> [Action] {
        openSourceCount -= 1
        return finishIfDone
    }

    mutating func receive(_ news: RequestNews<Value>) -> [StateAction<Value, Event>] {
        isRequestOpen = false
        switch news {
        case .value(let value, let isLast):
            isValueCurrent = true
            isRequestOpen = !isLast
            return [enter(.loaded(value))] + finishIfDone
        case .finished:
            return state?.isLoading == true ? receive(.failed(MissingValueError())) : finishIfDone
        case .failed(let error):
            return [enter(.failed(error, previous: isValueCurrent ? state?.value : nil))] + finishIfDone
        }
    }

    private var finishIfDone: [Action] { openSourceCount == 0 && !isRequestOpen ? [.emit(nil)] : [] }

    private mutating func enter(_ newState: Loadable<Value>) -> Action {
        state = newState
        return .emit(newState)
    }
}
