import Runnel

extension Publisher {
    /// Turns each value into a publisher and follows only the newest, cancelling the one before.
    ///
    ///     upstream  -a---b----|
    ///     each      --1--2|
    ///     output    ---1---1--2|
    ///
    /// It is `map` and then `switchToLatest`: unmet demand carries over to each new publisher, any failure ends the
    /// stream, and the finish waits for the upstream and the last publisher.
    public func flatMapLatest<Inner: Publisher>(
        _ transform: @escaping (Output) -> Inner
    ) -> AnyPublisher<Inner.Output, Failure> where Inner.Failure == Failure {
        Publishers.SwitchToLatest(upstream: map(transform)).eraseToAnyPublisher()
    }

    /// Follows only the newest of publishers that cannot fail.
    public func flatMapLatest<Inner: Publisher>(
        _ transform: @escaping (Output) -> Inner
    ) -> AnyPublisher<Inner.Output, Failure> where Inner.Failure == Never {
        map(transform).switchToLatest().eraseToAnyPublisher()
    }
}

extension Publisher where Failure == Never {
    /// Follows only the newest of publishers that can fail, though this one cannot.
    public func flatMapLatest<Inner: Publisher>(
        _ transform: @escaping (Output) -> Inner
    ) -> AnyPublisher<Inner.Output, Inner.Failure> {
        map(transform).switchToLatest().eraseToAnyPublisher()
    }

    /// Follows only the newest publisher, where nothing can fail.
    public func flatMapLatest<Inner: Publisher>(
        _ transform: @escaping (Output) -> Inner
    ) -> AnyPublisher<Inner.Output, Never> where Inner.Failure == Never {
        map(transform).switchToLatest().eraseToAnyPublisher()
    }
}
