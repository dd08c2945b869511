/// Publishes the result of an `async` closure, then finishes.
///
///     TaskPublisher { try await service.weather(in: city) }.retry(2)
///
/// Unlike a `Future`, it runs the closure anew for each subscriber, and cancelling the subscription cancels the task.
/// The result waits for demand, and arrives on no particular thread.
public struct TaskPublisher<Output: Sendable>: Publisher, Sendable {
    /// Whatever the closure throws.
    public typealias Failure = any Error

    private let priority: TaskPriority?
    private let operation: @Sendable () async throws -> Output

    /// Makes a publisher that runs `operation` in a task of its own for each subscriber.
    public init(priority: TaskPriority? = nil, operation: @escaping @Sendable () async throws -> Output) {
        self.priority = priority
        self.operation = operation
    }

    /// Starts a task for `subscriber`.
    public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == any Error {
        OutletPublisher.task(priority: priority) { [operation] outlet in outlet.send(try await operation()) }
            .receive(subscriber: subscriber)
    }
}

extension AsyncSequence where Self: Sendable, Element: Sendable {
    /// Publishes the elements of this sequence, iterating it once for each subscriber.
    ///
    /// It reads one element ahead of demand at most, and cancelling the subscription cancels the iteration. Events
    /// arrive on no particular thread.
    public var publisher: AnyPublisher<Element, any Error> {
        OutletPublisher.task(priority: nil) { outlet in
            for try await element in self {
                outlet.send(element)
                await outlet.waitUntilEmpty()
                if outlet.isClosed { return }
            }
        }
        .eraseToAnyPublisher()
    }
}

extension OutletPublisher where Failure == any Error {
    /// Feeds each outlet from a task that lasts as long as the subscription, and completes it when `feed` returns.
    fileprivate static func task(
        priority: TaskPriority?,
        feed: @escaping @Sendable (Outlet<Output, any Error>) async throws -> Void
    ) -> Self {
        Self { outlet in
            let task = Task(priority: priority) {
                guard !outlet.isClosed else { return }
                do {
                    try await feed(outlet)
                    outlet.send(completion: .finished)
                } catch {
                    outlet.send(completion: .failure(error))
                }
            }
            outlet.own(task.cancellable)
        }
    }
}
