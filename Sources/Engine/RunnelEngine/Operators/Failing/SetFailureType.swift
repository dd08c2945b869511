extension Publisher where Failure == Never {
    /// Gives a publisher that cannot fail the error type that another operator needs.
    @inlinable
    public func setFailureType<E: Error>(to failureType: E.Type) -> Publishers.SetFailureType<Self, E> {
        .init(upstream: self)
    }
}

extension Publishers {
    /// The publisher that `setFailureType(to:)` returns.
    public struct SetFailureType<Upstream: Publisher, Failure: Error>: Publisher where Upstream.Failure == Never {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The publisher that it reads.
        public let upstream: Upstream

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream) {
            self.upstream = upstream
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            upstream.receive(subscriber: MapErrorSubscriber<Never, S>(subscriber) { (_: Never) -> Failure in })
        }
    }
}

extension Publishers.SetFailureType: Equatable where Upstream: Equatable {}
