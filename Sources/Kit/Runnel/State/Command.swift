/// Something that the user can do, and how it is going: what a button needs to know.
///
///     submit = Command(enabledWhen: form.$isValid) { credentials in try await auth.logIn(credentials) }
///
/// A command is disabled while it runs, so a double tap runs it once. Its properties change together, and each `$`
/// publisher emits after the change. Freeing the command cancels its work.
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
    private let slot: RequestSlot = RequestSlot()
    private var isAllowed: Bool = false
    private var runCount: Int = 0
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
        self.condition = condition.bind(to: self) { command, isAllowed in
            if isAllowed != command.isAllowed { command.update { command.isAllowed = isAllowed } }
        }
    }

    /// Starts the work, unless the command is disabled.
    public func execute(_ input: Input) {
        guard isEnabled else { return }
        runCount += 1
        let run = runCount
        update {
            _isRunning.stage(true)
            stageEmptyOutcome()
        }
        // A subscriber may have cancelled this run, and begun another, as it heard of it.
        guard isRunning, run == runCount else { return }
        slot.start({ [request] in request(input) }, onEvent: { [weak self] in self?.handle($0) })
    }

    /// Starts work that takes no input, unless the command is disabled.
    public func execute() where Input == Void {
        execute(())
    }

    /// Stops the work, if it is running. That is not a failure, and nothing more is heard from the run.
    public func cancel() {
        guard isRunning else { return }
        slot.cancel()
        update { _isRunning.stage(false) }
    }

    /// Stops the work and forgets the last result or failure, as when the user edits a rejected form.
    public func reset() {
        cancel()
        if result != nil || failure != nil { update(stageEmptyOutcome) }
    }

    private func handle(_ event: RequestSlot.Event<Output>) {
        switch event {
        case .value(let output, let isLast):
            update {
                _result.stage(output)
                if isLast { _isRunning.stageIfChanged(false) }
            }
            resultEvents.send(output)
        case .finished:
            update { _isRunning.stage(false) }
        case .failed(let error):
            update {
                _failure.stage(error)
                _isRunning.stage(false)
            }
        }
    }

    private func stageEmptyOutcome() {
        if result != nil { _result.stage(nil) }
        if failure != nil { _failure.stage(nil) }
    }

    private func update(_ stageChanges: () -> Void) {
        objectWillChange.send()
        stageChanges()
        _isEnabled.stageIfChanged(isAllowed && !isRunning)
        _isEnabled.publish()
        _isRunning.publish()
        _result.publish()
        _failure.publish()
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
