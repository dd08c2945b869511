// `loadLatest` for reloads of any output, and for a `Duration`. A call that fits a form in the other file too takes that
// one: it is more specific about its reloads, and a `Duration` is disfavoured.
@MainActor
extension Publisher where Failure == Never {
    /// Loads a value for the latest input, and again at each value of any publisher, such as a timer.
    public func loadLatest<Value, Reloads: Publisher>(
        idleWhen isIdle: @escaping @MainActor (Output) -> Bool = { _ in false },
        reloadOn reloads: Reloads,
        _ load: @escaping @MainActor (Output) async throws -> Value
    ) -> AnyPublisher<Loadable<Value>, Never> where Reloads.Failure == Never {
        loadLatest(idleWhen: isIdle, reloadOn: reloads.eraseToSignal(), load)
    }

    /// Loads a value for the latest input from a publisher, and again at each value of any publisher.
    public func loadLatest<Load: Publisher, Reloads: Publisher>(
        idleWhen isIdle: @escaping @MainActor (Output) -> Bool = { _ in false },
        reloadOn reloads: Reloads,
        _ load: @escaping @MainActor (Output) -> Load
    ) -> AnyPublisher<Loadable<Load.Output>, Never> where Reloads.Failure == Never {
        loadLatest(idleWhen: isIdle, reloadOn: reloads.eraseToSignal(), load)
    }

    /// Loads a value for the latest input once the inputs pause, and again at each value of any publisher.
    public func loadLatest<Value, S: Scheduler, Reloads: Publisher>(
        debounce: S.SchedulerTimeType.Stride,
        scheduler: S,
        idleWhen isIdle: @escaping @MainActor (Output) -> Bool = { _ in false },
        reloadOn reloads: Reloads,
        _ load: @escaping @MainActor (Output) async throws -> Value
    ) -> AnyPublisher<Loadable<Value>, Never> where Reloads.Failure == Never {
        loadLatest(debounce: debounce, scheduler: scheduler, idleWhen: isIdle, reloadOn: reloads.eraseToSignal(), load)
    }

    /// Loads a value for the latest input from a publisher once the inputs pause, and again at each value of any
    /// publisher.
    public func loadLatest<Load: Publisher, S: Scheduler, Reloads: Publisher>(
        debounce: S.SchedulerTimeType.Stride,
        scheduler: S,
        idleWhen isIdle: @escaping @MainActor (Output) -> Bool = { _ in false },
        reloadOn reloads: Reloads,
        _ load: @escaping @MainActor (Output) -> Load
    ) -> AnyPublisher<Loadable<Load.Output>, Never> where Reloads.Failure == Never {
        loadLatest(debounce: debounce, scheduler: scheduler, idleWhen: isIdle, reloadOn: reloads.eraseToSignal(), load)
    }

    /// Loads a value for the latest input once the inputs pause for a `Duration`.
    @_disfavoredOverload
    public func loadLatest<Value, Reloads: Publisher>(
        debounce: Duration,
        scheduler: some Scheduler,
        idleWhen isIdle: @escaping @MainActor (Output) -> Bool = { _ in false },
        reloadOn reloads: Reloads = Empty<Void, Never>(),
        _ load: @escaping @MainActor (Output) async throws -> Value
    ) -> AnyPublisher<Loadable<Value>, Never> where Reloads.Failure == Never {
        loadLatest(
            debounce: .converted(from: debounce), scheduler: scheduler, idleWhen: isIdle, reloadOn: reloads, load)
    }

    /// Loads a value for the latest input from a publisher once the inputs pause for a `Duration`.
    @_disfavoredOverload
    public func loadLatest<Load: Publisher, Reloads: Publisher>(
        debounce: Duration,
        scheduler: some Scheduler,
        idleWhen isIdle: @escaping @MainActor (Output) -> Bool = { _ in false },
        reloadOn reloads: Reloads = Empty<Void, Never>(),
        _ load: @escaping @MainActor (Output) -> Load
    ) -> AnyPublisher<Loadable<Load.Output>, Never> where Reloads.Failure == Never {
        loadLatest(
            debounce: .converted(from: debounce), scheduler: scheduler, idleWhen: isIdle, reloadOn: reloads, load)
    }
}
