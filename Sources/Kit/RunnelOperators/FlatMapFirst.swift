import Runnel

extension Publisher {
    /// Turns a value into a publisher and follows it to its end, dropping the values that come meanwhile, so that a
    /// second tap does not send a second request.
    ///
    ///     upstream  -a-b----c|
    ///     each      --1--2|
    ///     output    ---1--2---1--2|
    ///
    /// The upstream is asked for everything, and unmet demand carries over to each new publisher. Any failure ends the
    /// stream, and the finish waits for the upstream and the last publisher. Values arrive on their sender's thread.
    public func flatMapFirst<Inner: Publisher>(
        _ transform: @escaping (Output) -> Inner
    ) -> AnyPublisher<Inner.Output, Failure> where Inner.Failure == Failure {
        Publishers.SwitchToLatest(upstream: mapWhenIdle(transform)).eraseToAnyPublisher()
    }

    /// Follows one at a time of publishers that cannot fail, and drops the values that come meanwhile.
    public func flatMapFirst<Inner: Publisher>(
        _ transform: @escaping (Output) -> Inner
    ) -> AnyPublisher<Inner.Output, Failure> where Inner.Failure == Never {
        mapWhenIdle(transform).switchToLatest().eraseToAnyPublisher()
    }

    /// Makes a publisher only when the one before has finished, so that switching to it cancels nothing.
    fileprivate func mapWhenIdle<Inner: Publisher>(
        _ transform: @escaping (Output) -> Inner
    ) -> some Publisher<Publishers.HandleEvents<Inner>, Failure> {
        Deferred {
            let isBusy = Locked(false)
            return self.compactMap { value -> Publishers.HandleEvents<Inner>? in
                guard !isBusy.withLock({ exchange(&$0, with: true) }) else { return nil }
                return transform(value).handleEvents(receiveCompletion: { completion in
                    if case .finished = completion { isBusy.withLock { $0 = false } }
                })
            }
        }
    }
}

extension Publisher where Failure == Never {
    /// Follows one at a time of publishers that can fail, though this one cannot.
    public func flatMapFirst<Inner: Publisher>(
        _ transform: @escaping (Output) -> Inner
    ) -> AnyPublisher<Inner.Output, Inner.Failure> {
        mapWhenIdle(transform).switchToLatest().eraseToAnyPublisher()
    }

    /// Follows one publisher at a time, where nothing can fail.
    public func flatMapFirst<Inner: Publisher>(
        _ transform: @escaping (Output) -> Inner
    ) -> AnyPublisher<Inner.Output, Never> where Inner.Failure == Never {
        mapWhenIdle(transform).switchToLatest().eraseToAnyPublisher()
    }
}
