import Runnel

extension Publisher {
    /// Combines each value with the latest value of `other`, which itself causes no output.
    ///
    ///     upstream  -a---b-c---d-|
    ///     other     ---1----2|
    ///     output    -----x-y---z-|    x = (b, 1), y = (c, 1), z = (d, 2)
    ///
    /// Values that come before the first of `other` are dropped and cost no demand. `other` is subscribed to first,
    /// with unlimited demand. Its finish changes nothing, and its failure ends the stream.
    public func withLatestFrom<Other: Publisher, Result>(
        _ other: Other, _ transform: @escaping (Output, Other.Output) -> Result
    ) -> AnyPublisher<Result, Failure> where Other.Failure == Failure {
        QueuedPublisher { subscription in
            let latest = Locked<Other.Output?>(nil)
            let watch = other.sink { completion in
                if case .failure = completion { subscription.send(completion: completion) }
            } receiveValue: { value in
                // The old value is handed out, to be released outside the lock.
                _ = latest.withLock { exchange(&$0, with: value) }
            }
            subscription.cancelWhenClosed(watch)
            subscription.forward(compactMap { value in latest.current.map { transform(value, $0) } })
        }
        .eraseToAnyPublisher()
    }

    /// Publishes the latest value of `other` for each value of this publisher, as a tap submits a form.
    ///
    /// See ``withLatestFrom(_:_:)`` for demand and completion.
    public func withLatestFrom<Other: Publisher>(_ other: Other) -> AnyPublisher<Other.Output, Failure>
    where Other.Failure == Failure {
        withLatestFrom(other) { $1 }
    }
}
