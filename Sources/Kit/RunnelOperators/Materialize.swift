import Runnel

/// Something that a publisher sends, as a value.
public enum PublisherEvent<Output, Failure: Error> {
    /// A value.
    case value(Output)
    /// The end of the stream, by failure.
    case failure(Failure)
    /// The normal end of the stream.
    case finished
}

extension PublisherEvent: Equatable where Output: Equatable, Failure: Equatable {}
extension PublisherEvent: Hashable where Output: Hashable, Failure: Hashable {}
extension PublisherEvent: Sendable where Output: Sendable {}

extension Publisher {
    /// Publishes each value and the completion as a ``PublisherEvent``, and then finishes. It never fails.
    ///
    /// The event for the completion is a value like any other, so it waits for demand.
    public func materialize() -> AnyPublisher<PublisherEvent<Output, Failure>, Never> {
        map(PublisherEvent<Output, Failure>.value).append(.finished).catch { Just(.failure($0)) }
            .eraseToAnyPublisher()
    }

    /// Turns events back into the values and the completion that they stand for, undoing ``materialize()``.
    ///
    /// The first event that stands for a completion ends the stream and cancels the upstream. The upstream sends that
    /// event as a value, so only when there is demand.
    public func dematerialize<Value, EventFailure>() -> AnyPublisher<Value, EventFailure>
    where Output == PublisherEvent<Value, EventFailure>, Failure == Never {
        QueuedPublisher { subscription in
            subscription.subscribe(to: self) { _ in
                subscription.send(completion: .finished)
            } receiveValue: { event in
                switch event {
                case .value(let value): subscription.send(value)
                case .failure(let failure): subscription.send(completion: .failure(failure))
                case .finished: subscription.send(completion: .finished)
                }
            }
        }
        .eraseToAnyPublisher()
    }
}
