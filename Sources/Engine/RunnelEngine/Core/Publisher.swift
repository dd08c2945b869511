/// A source of values over time, which ends by finishing or failing.
///
/// A publisher is a recipe: nothing happens until a ``Subscriber`` is attached and asks for values.
///
///     let token = [1, 2, 3].publisher
///         .map { $0 * 2 }
///         .sink { print($0) }
public protocol Publisher<Output, Failure> {
    /// The values that it publishes.
    associatedtype Output

    /// The error that it may end with, or `Never`.
    associatedtype Failure: Error

    /// Attaches `subscriber`, which is first given a ``Subscription``. Implement this, and call `subscribe(_:)`.
    func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure
}

extension Publisher {
    /// Attaches `subscriber`.
    @inlinable
    public func subscribe<S: Subscriber>(_ subscriber: S) where S.Input == Output, S.Failure == Failure {
        receive(subscriber: subscriber)
    }
}

/// A publisher that holds back until it is told to start, so that several subscribers can attach first.
public protocol ConnectablePublisher<Output, Failure>: Publisher {
    /// Starts publishing, until the result is cancelled.
    func connect() -> any Cancellable
}

/// The types that operators return.
public enum Publishers {}
