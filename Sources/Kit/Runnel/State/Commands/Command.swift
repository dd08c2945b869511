/// Something that the user can do, and how it is going: what a button needs to know.
///
///     submit = Command(enabledWhen: form.$isValid) { credentials in try await auth.logIn(credentials) }
///
/// A command is disabled while it runs, so a double tap runs it once. Its properties change together, and each `$`
/// publisher emits after the change. Freeing the command cancels its work. Any call is safe from any
/// callback.
@MainActor
public final class Command<Input, Output>: ObservableObject {
    /// Emits before any property changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// Whether ``execute(_:)`` would start the work: the command's condition holds, and it is not running.
    @DidSetPublished public private(set) var isEnabled: Bool = false
    /// Whether the work is under way.
    @DidSetPublished public private(set) var isRunning: Bool = false
    /// What the latest run produced. Starting a run clears it.
    @DidSetPublished public private(set) var result: Output? = nil
    /// Why the latest run failed. Starting a run clears it.
    @DidSetPublished public private(set) var failure: (any Error)? = nil

    /// Publishes each result as it comes, on the main actor. Unlike `$result`, it does not replay.
    public var results: AnyPublisher<Output, Never> { resultEvents.receiveOnMainActor() }

    private let request: @MainActor (Input) -> Request<Output>
    private let resultEvents: PassthroughSubject<Output, Never> = PassthroughSubject()
    private let runner: StateRunner<CommandMachine<Output>>
    private var condition: AnyCancellable?

    /// Makes a command whose work is an `async` closure.
    ///
    /// - Parameters:
    ///   - condition: Whether the command may run. It may not until this has emitted `true`. Turning `false` does not
    ///     stop a run that has begun.
    ///   - work: What the command does. ``cancel()`` cancels its task.
    public convenience init(
        enabledWhen condition: some Publisher<Bool, Never> = Just(true),
        work: @escaping @MainActor (Input) async throws -> Output
    ) {
        self.init(condition: condition, request: { input in .task { try await work(input) } })
    }

    /// Makes a command whose work is a publisher. It runs until that completes, and each value is a result.
    public convenience init<Work: Publisher>(
        enabledWhen condition: some Publisher<Bool, Never> = Just(true),
        work: @escaping @MainActor (Input) -> Work
    ) where Work.Output == Output {
        self.init(condition: condition, request: { .publisher(work($0)) })
    }

    private init(condition: some Publisher<Bool, Never>, request: @escaping @MainActor (Input) -> Request<Output>) {
        self.request = request
        runner = StateRunner(CommandMachine(), willChange: objectWillChange, onEvent: resultEvents.send(_:))
        runner.publish({ $0.isEnabled }, as: _isEnabled)
        runner.publish({ $0.isRunning }, as: _isRunning)
        runner.publish({ $0.result }, as: _result)
        runner.publish({ $0.failure }, as: _failure)
        self.condition = condition.bind(to: runner) { runner, isAllowed in runner.send { $0.setAllowed(isAllowed) } }
    }

    /// Starts the work, unless the command is disabled.
    public func execute(_ input: Input) {
        runner.send { [request] in $0.execute { request(input) } }
    }

    /// Starts work that takes no input, unless the command is disabled.
    public func execute() where Input == Void {
        execute(())
    }

    /// Stops the work, if it is running. That is not a failure, and nothing more is heard from the run.
    public func cancel() {
        runner.send { $0.cancel() }
    }

    /// Stops the work and forgets the last result or failure, as when the user edits a rejected form.
    public func reset() {
        runner.send { $0.reset() }
    }
}

@MainActor
extension Publisher where Failure == Never {
    /// Executes `command` with each value, holding it weakly.
    ///
    /// With `isEnabled`, this is a whole button: `button.taps.bind(to: model.save, enabling: button.isEnabled)`.
    public func bind<Result>(
        to command: Command<Output, Result>,
        enabling isEnabled: Binder<Bool, Never>? = nil
    ) -> AnyCancellable {
        let executions = bind(to: command) { command, input in command.execute(input) }
        guard let isEnabled else { return executions }
        return .all(executions, command.$isEnabled.bind(to: isEnabled))
    }
}
