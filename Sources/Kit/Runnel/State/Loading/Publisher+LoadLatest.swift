@MainActor
extension Publisher where Failure == Never {
    /// Loads a value for the latest input, and publishes the progress as a ``Loadable``.
    ///
    /// A new input cancels the request in flight, whose reply can then never show. A failure becomes
    /// ``Loadable/failed(_:previous:)`` and ends nothing. States arrive on the main actor, and a slow subscriber gets
    /// the latest. The result finishes when the inputs, `reloads` and the last request all have.
    ///
    /// - Parameters:
    ///   - isIdle: Picks the inputs, such as an empty query, that load nothing and clear the screen.
    ///   - reloads: Each value loads the latest input again, which is how to retry, refresh or poll. It replaces a
    ///     request that has not answered, but if that keeps happening, reloads wait for the reply and then load once.
    ///   - load: Gets the value for an input. Its task is cancelled when the input is superseded.
    public func loadLatest<Value>(
        idleWhen isIdle: @escaping @MainActor (Output) -> Bool = { _ in false },
        reloadOn reloads: some Publisher<Void, Never> = Empty<Void, Never>(),
        _ load: @escaping @MainActor (Output) async throws -> Value
    ) -> AnyPublisher<Loadable<Value>, Never> {
        loading(after: nil, isIdle, reloads) { input in .task { try await load(input) } }
    }

    /// Loads a value for the latest input from a publisher, and publishes the progress as a ``Loadable``.
    ///
    /// It behaves as the `async` form does. Each value of the request becomes ``Loadable/loaded(_:)``, and a request
    /// that finishes with none fails with ``MissingValueError``.
    public func loadLatest<Load: Publisher>(
        idleWhen isIdle: @escaping @MainActor (Output) -> Bool = { _ in false },
        reloadOn reloads: some Publisher<Void, Never> = Empty<Void, Never>(),
        _ load: @escaping @MainActor (Output) -> Load
    ) -> AnyPublisher<Loadable<Load.Output>, Never> {
        loading(after: nil, isIdle, reloads) { .publisher(load($0)) }
    }

    /// Loads a value for the latest input once the inputs pause, and publishes the progress as a ``Loadable``.
    ///
    /// With a `debounce` of three ticks, where `…` is loading and `A` is loaded:
    ///
    ///     inputs    -a-b-------c-
    ///     requests  ------b------
    ///     output    -…-------B-…-
    ///
    /// Only the request waits: a keystroke cancels the one in flight and shows as loading at once. An idle input, a
    /// reload and the value that a `@Published` property starts with do not wait. In all else it behaves as
    /// `loadLatest(idleWhen:reloadOn:_:)` does.
    public func loadLatest<Value, S: Scheduler>(
        debounce: S.SchedulerTimeType.Stride,
        scheduler: S,
        idleWhen isIdle: @escaping @MainActor (Output) -> Bool = { _ in false },
        reloadOn reloads: some Publisher<Void, Never> = Empty<Void, Never>(),
        _ load: @escaping @MainActor (Output) async throws -> Value
    ) -> AnyPublisher<Loadable<Value>, Never> {
        loading(after: Pause(for: debounce, on: scheduler), isIdle, reloads) { input in
            .task { try await load(input) }
        }
    }

    /// Loads a value for the latest input from a publisher once the inputs pause, and publishes the progress as a
    /// ``Loadable``.
    ///
    /// It behaves as the `async` form does. Each value of the request becomes ``Loadable/loaded(_:)``, and a request
    /// that finishes with none fails with ``MissingValueError``.
    public func loadLatest<Load: Publisher, S: Scheduler>(
        debounce: S.SchedulerTimeType.Stride,
        scheduler: S,
        idleWhen isIdle: @escaping @MainActor (Output) -> Bool = { _ in false },
        reloadOn reloads: some Publisher<Void, Never> = Empty<Void, Never>(),
        _ load: @escaping @MainActor (Output) -> Load
    ) -> AnyPublisher<Loadable<Load.Output>, Never> {
        loading(after: Pause(for: debounce, on: scheduler), isIdle, reloads) { .publisher(load($0)) }
    }

    private func loading<Value>(
        after pause: Pause?,
        _ isIdle: @escaping @MainActor (Output) -> Bool,
        _ reloads: some Publisher<Void, Never>,
        _ request: @escaping @MainActor (Output) -> Request<Value>
    ) -> AnyPublisher<Loadable<Value>, Never> {
        let inputs = eraseToAnyPublisher()
        let reloads = reloads.eraseToAnyPublisher()
        return QueuedPublisher<Loadable<Value>, Never>.onMainActor(keepingNewest: 1) { subscription in
            let runner = StateRunner(LoadingMachine(isIdle: isIdle, request: request)) { state in
                if let state { subscription.send(state) } else { subscription.send(completion: .finished) }
            }
            subscription.cancelWhenClosed(AnyCancellable.onMainActor { runner.send { _ in [.cancel] } })

            @MainActor func listen<Event>(
                to source: AnyPublisher<Event, Never>, _ take: @escaping @MainActor (Event) -> Void
            ) {
                source.sinkOnMainActor(
                    storingFirst: { subscription.cancelWhenClosed($0) },
                    receiveCompletion: { _ in runner.send { $0.endSource() } },
                    receiveValue: take
                )
            }
            listen(to: inputs) { input in runner.send { $0.take(input) } }
            // Only now, because nobody is typing the value that is there from the start.
            runner.send { $0.debounce(with: pause) }
            listen(to: reloads) { runner.send { $0.reload() } }
        }
        .eraseToAnyPublisher()
    }
}
