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
    let inputs: RunningInputs<Input> = RunningInputs()
    private(set) var result: Versioned<Output?> = Versioned(nil)
    private(set) var failure: Versioned<(any Error)?> = Versioned(nil)

    private let overlap: Overlap
    private var isAllowed: Bool = false
    private var executions: [Int: Execution] = [:]
    /// The ids of a queue, oldest first. Only the first has started, and any of the rest may have been cancelled.
    private var queue: FIFOQueue<Int> = FIFOQueue()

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
        if overlap == .queue { queue.append(execution.id) }
        executions[execution.id] = execution
        inputs.write(input, for: execution.id)
        clearOutcome()
        return replacements + (mustWait ? [] : [.startRequest(execution.id, execution.request)])
    }

    mutating func cancel() -> [Action] {
        queue = FIFOQueue()
        return executions.keys.sorted().flatMap { cancel($0) }
    }

    mutating func cancel(_ id: Int) -> [Action] {
        [.cancelRequest(id)] + end(id, .failure(CancellationError()))
    }

    mutating func reset() -> [Action] {
        clearOutcome()
        return cancel()
    }

    mutating func receive(_ news: RequestNews<Output>, from id: Int) -> [KeyedAction<Int, Output, Event>] {
        guard let execution = executions[id] else { return [] }
        switch news {
        case .value(let output, let isLast):
            result.value = output
            if execution.waiter != nil { executions[id]?.output = output }
            return [.emit(.result(output))] + (isLast ? end(id, .success(output)) : [])
        case .finished:
            return end(id, execution.output.map { .success($0) } ?? .failure(MissingValueError()))
        case .failed(let error):
            failure.value = error
            return end(id, .failure(error))
        }
    }

    private mutating func end(_ id: Int, _ outcome: Result<Output, any Error>) -> [Action] {
        guard let execution = executions.removeValue(forKey: id) else { return [] }
        inputs.write(nil, for: id)
        return tell(execution, outcome) + (queue.first == id ? startNext() : [])
    }

    private mutating func startNext() -> [Action] {
        while let id = queue.first {
            if let next = executions[id] { return [.startRequest(id, next.request)] }
            _ = queue.popFirst()
        }
        return []
    }

    private func tell(_ execution: Execution, _ outcome: Result<Output, any Error>) -> [Action] {
        execution.waiter.map { [.emit(.end($0, outcome))] } ?? []
    }

    private mutating func clearOutcome() {
        if result.value != nil { result.value = nil }
        if failure.value != nil { failure.value = nil }
    }
}
