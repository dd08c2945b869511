extension Publisher where Failure == Never {
    /// Holds back until `connect()`, and then shares one subscription among the subscribers.
    @inlinable
    public func makeConnectable() -> Publishers.MakeConnectable<Self> {
        .init(upstream: self)
    }
}

extension Publishers {
    /// The publisher that `makeConnectable()` returns.
    public struct MakeConnectable<Upstream: Publisher>: ConnectablePublisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        @usableFromInline let multicast: Multicast<Upstream, PassthroughSubject<Output, Failure>>

        /// Creates the publisher from its upstream.
        @inlinable
        public init(upstream: Upstream) {
            multicast = upstream.multicast(subject: PassthroughSubject())
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            multicast.receive(subscriber: subscriber)
        }

        /// Subscribes to the upstream, until the result is cancelled or freed.
        @inlinable
        public func connect() -> any Cancellable {
            multicast.connect()
        }
    }
}
