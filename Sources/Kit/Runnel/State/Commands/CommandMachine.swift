/// The logic of a ``Command``. Its requests are the executions, each under its id.
struct CommandMachine<Input, Output>: StateMachine {
    typealias Reply = Output
    typealias Key = Int
    typealias Overlap = Command<Input, Output>.Overlap
    typealias Refusal = Command<Input, Output>.Refusal

    enum Event {
        case result(Output)
        case end(Waiter<Output>, Result<Output, any Error>)
    }

    struct Execution {
        let id: Int
        let request: @MainActor () -> Request<Output>
        let waiter: Waiter<Output>?
        /// The latest value, kept only for a waiter.
        var output: Output?
    }

    /// The input of each of `executions`.
    private(set) var inputs: Versioned<[Input]> = Versioned([])
    private(set) var result: Versioned<Output?> = Versioned(nil)
    private(set) var failure: Versioned<(any Error)?> = Versioned(nil)

    private let overlap: Overlap
    private var isAllowed: Bool = false
    /// Oldest first. In a queue, only the first has started.
    private var executions: [Execution] = []

    var isRunning: Bool { !executions.isEmpty }
    var isEnabled: Bool { isAllowed && !(overlap == .drop && isRunning) }

    init(overlap: Overlap) {
        self.overlap = overlap
    }

    mutating func setAllowed(_ isAllowed: Bool) -> [Action] {
        self.isAllowed = isAllowed
        return []
    }

    mutating func execute(_ execution: Execution, with input: Input) -> [Action] {
        guard isEnabled else { return tell(execution, .failure(isAllowed ? Refusal.busy : Refusal.disabled)) }
        let replacements = overlap == .replace ? cancel() : []
        let mustWait = overlap == .queue && isRunning
        executions.append(execution)
        inputs.value.append(input)
        clearOutcome()
        return replacements + (mustWait ? [] : [.startRequest(execution.id, execution.request)])
    }

    mutating func cancel() -> [Action] {
        guard isRunning else { return [] }
        inputs.value = []
        return exchange(&executions, with: []).flatMap {
            [.cancelRequest($0.id)] + tell($0, .failure(CancellationError()))
        }
    }

    mutating func cancel(_ id: Int) -> [Action] {
        guard let index = executions.firstIndex(where: { $0.id == id }) else { return [] }
        return [.cancelRequest(id)] + end(at: index, .failure(CancellationError()))
    }

    mutating func reset() -> [Action] {
        clearOutcome()
        return cancel()
    }

    mutating func receive(_ news: RequestNews<Output>, from id: Int) -> [KeyedAction<Int, Output, Event>] {
        guard let index = executions.firstIndex(where: { $0.id == id }) else { return [] }
        switch news {
        case .value(let output, let isLast):
            result.value = output
            if executions[index].waiter != nil { executions[index].output = output }
            return [.emit(.result(output))] + (isLast ? end(at: index, .success(output)) : [])
        case .finished:
            return end(at: index, executions[index].output.map { .success($0) } ?? .failure(MissingValueError()))
        case .failed(let error):
            failure.value = error
            return end(at: index, .failure(error))
        }
    }

    private mutating func end(at index: Int, _ outcome: Result<Output, any Error>) -> [Action] {
        inputs.value.remove(at: index)
        let ending = tell(executions.remove(at: index), outcome)
        guard overlap == .queue, index == 0, let next = executions.first else { return ending }
        return ending + [.startRequest(next.id, next.request)]
    }

    private func tell(_ execution: Execution, _ outcome: Result<Output, any Error>) -> [Action] {
        execution.waiter.map { [.emit(.end($0, outcome))] } ?? []
    }

    private mutating func clearOutcome() {
        if result.value != nil { result.value = nil }
        if failure.value != nil { failure.value = nil }
    }
}
