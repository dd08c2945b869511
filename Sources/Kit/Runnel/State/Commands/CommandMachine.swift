/// The logic of a ``Command``. Its events are the results.
struct CommandMachine<Output>: StateMachine {
    typealias Reply = Output
    typealias Event = Output

    private var isAllowed: Bool = false
    private(set) var isRunning: Bool = false
    private(set) var result: Versioned<Output?> = Versioned(nil)
    private(set) var failure: Versioned<(any Error)?> = Versioned(nil)

    var isEnabled: Bool { isAllowed && !isRunning }

    mutating func setAllowed(_ isAllowed: Bool) -> [Action] {
        self.isAllowed = isAllowed
        return []
    }

    mutating func execute(_ request: @escaping @MainActor () -> Request<Output>) -> [Action] {
        guard isEnabled else { return [] }
        isRunning = true
        clearOutcome()
        return [.start(request)]
    }

    mutating func cancel() -> [Action] {
        isRunning = false
        return [.cancel]
    }

    mutating func reset() -> [Action] {
        clearOutcome()
        return cancel()
    }

    mutating func receive(_ news: RequestNews<Output>) -> [StateAction<Output, Output>] {
        switch news {
        case .value(let output, let isLast):
            result.value = output
            isRunning = !isLast
            return [.emit(output)]
        case .finished:
            isRunning = false
        case .failed(let error):
            failure.value = error
            isRunning = false
        }
        return []
    }

    private mutating func clearOutcome() {
        if result.value != nil { result.value = nil }
        if failure.value != nil { failure.value = nil }
    }
}
