extension Publisher {
    /// Reads every value, and publishes only the completion.
    @inlinable
    public func ignoreOutput() -> Publishers.IgnoreOutput<Self> {
        .init(upstream: self)
    }
}

extension Publishers {
    /// The publisher that `ignoreOutput()` returns.
    public struct IgnoreOutput<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Never

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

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
            let drain: (any Subscription) -> Void = { subscription in
                subscriber.receive(subscription: subscription)
                subscription.request(.unlimited)
            }
            upstream.receive(subscriber: ClosureSubscriber<Upstream.Output, Failure>(drain, nil, subscriber.receive))
        }
    }
}

extension Publishers.IgnoreOutput: Equatable where Upstream: Equatable {}
