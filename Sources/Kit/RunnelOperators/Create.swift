import Runnel

extension AnyPublisher {
    /// Makes a publisher from code that calls back, such as a delegate or a C library.
    ///
    ///     AnyPublisher<Reading, Never>.create { producer in
    ///         let token = sensor.observe { producer.send($0) }
    ///         return AnyCancellable { sensor.remove(token) }
    ///     }
    ///
    /// `start` runs once for each subscriber. What it returns is cancelled when the stream completes or is cancelled.
    /// Values that are sent ahead of demand are kept, without limit, and the completion waits behind them.
    public static func create(_ start: @escaping (_ producer: Producer) -> any Cancellable) -> Self {
        QueuedPublisher { $0.cancelWhenClosed(start(Producer(subscription: $0))) }.eraseToAnyPublisher()
    }

    /// Takes the events for one subscriber of ``create(_:)``. Any thread may send; deliveries never overlap.
    public struct Producer {
        fileprivate let subscription: QueuedSubscription<Output, Failure>

        /// Whether the stream has ended or been cancelled. A loop that sends should stop then.
        public var isClosed: Bool { subscription.isClosed }

        /// Sends a value, unless the stream has ended.
        public func send(_ value: Output) {
            subscription.send(value)
        }

        /// Ends the stream, unless it has ended already.
        public func send(completion: Subscribers.Completion<Failure>) {
            subscription.send(completion: completion)
        }
    }
}

extension AnyPublisher.Producer: Sendable where Output: Sendable {}
