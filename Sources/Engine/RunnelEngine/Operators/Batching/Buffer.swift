extension Publisher {
    /// Holds up to `size` values that the subscriber has not yet asked for.
    ///
    /// The finish waits until the buffer is empty. A failure of the upstream does not, and discards it.
    @inlinable
    public func buffer(
        size: Int, prefetch: Publishers.PrefetchStrategy, whenFull: Publishers.BufferingStrategy<Failure>
    ) -> Publishers.Buffer<Self> {
        .init(upstream: self, size: size, prefetch: prefetch, whenFull: whenFull)
    }
}

extension Publishers {
    /// How a buffer asks its upstream for values.
    public enum PrefetchStrategy: Hashable {
        /// As many as it holds, and then one for each that it hands on.
        case keepFull

        /// All of them, despite the name.
        case byRequest
    }

    /// What a full buffer does with another value.
    public enum BufferingStrategy<Failure: Error> {
        /// Discards that value.
        case dropNewest

        /// Discards the oldest value that it holds.
        case dropOldest

        /// Cancels the upstream, and fails with this error after serving the next request.
        case customError(() -> Failure)
    }

    /// The publisher that `buffer(size:prefetch:whenFull:)` returns.
    public struct Buffer<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// How many values it holds at most.
        public let size: Int

        /// How it asks for values.
        public let prefetch: PrefetchStrategy

        /// What it does with a value that does not fit.
        public let whenFull: BufferingStrategy<Failure>

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, size: Int, prefetch: PrefetchStrategy, whenFull: BufferingStrategy<Failure>) {
            self.upstream = upstream
            self.size = size
            self.prefetch = prefetch
            self.whenFull = whenFull
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let stage = BufferStage(AnySubscriber(subscriber), size: size, prefetch: prefetch, whenFull: whenFull)
            upstream.receive(subscriber: stage.makeSubscriber())
        }
    }
}
