extension Publisher where Output: Comparable {
    /// Publishes the smallest value, when the upstream has finished.
    @inlinable
    public func min() -> Publishers.Comparison<Self> {
        min(by: <)
    }

    /// Publishes the largest value, when the upstream has finished.
    @inlinable
    public func max() -> Publishers.Comparison<Self> {
        max(by: <)
    }
}

extension Publisher {
    /// Publishes the smallest value by this order, when the upstream has finished. Of equal values, the earliest
    /// wins.
    @inlinable
    public func min(by areInIncreasingOrder: @escaping (Output, Output) -> Bool) -> Publishers.Comparison<Self> {
        .init(upstream: self, areInIncreasingOrder: { areInIncreasingOrder($1, $0) })
    }

    /// Like `min(by:)`. If the closure throws, the upstream is cancelled and the stream fails.
    @inlinable
    public func tryMin(by areInIncreasingOrder: @escaping (Output, Output) throws -> Bool)
        -> Publishers.TryComparison<Self>
    {
        .init(upstream: self, areInIncreasingOrder: { try areInIncreasingOrder($1, $0) })
    }

    /// Publishes the largest value by this order, when the upstream has finished. Of equal values, the earliest wins.
    @inlinable
    public func max(by areInIncreasingOrder: @escaping (Output, Output) -> Bool) -> Publishers.Comparison<Self> {
        .init(upstream: self, areInIncreasingOrder: areInIncreasingOrder)
    }

    /// Like `max(by:)`. If the closure throws, the upstream is cancelled and the stream fails.
    @inlinable
    public func tryMax(by areInIncreasingOrder: @escaping (Output, Output) throws -> Bool)
        -> Publishers.TryComparison<Self>
    {
        .init(upstream: self, areInIncreasingOrder: areInIncreasingOrder)
    }
}

extension Publishers {
    /// The publisher that `min` and `max` return.
    public struct Comparison<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// Whether the second argument should replace the first.
        public let areInIncreasingOrder: (Upstream.Output, Upstream.Output) -> Bool

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, areInIncreasingOrder: @escaping (Upstream.Output, Upstream.Output) -> Bool) {
            self.upstream = upstream
            self.areInIncreasingOrder = areInIncreasingOrder
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            upstream.reduceToBest("Comparison", into: subscriber, areInIncreasingOrder)
        }
    }

    /// The publisher that `tryMin(by:)` and `tryMax(by:)` return.
    public struct TryComparison<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = any Error

        /// The publisher that it reads.
        public let upstream: Upstream

        /// Whether the second argument should replace the first.
        public let areInIncreasingOrder: (Upstream.Output, Upstream.Output) throws -> Bool

        /// Creates the publisher from its parts.
        @inlinable
        public init(
            upstream: Upstream, areInIncreasingOrder: @escaping (Upstream.Output, Upstream.Output) throws -> Bool
        ) {
            self.upstream = upstream
            self.areInIncreasingOrder = areInIncreasingOrder
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            upstream.throwing.reduceToBest("TryComparison", into: subscriber, areInIncreasingOrder)
        }
    }
}

extension Publisher {
    @inlinable
    func reduceToBest<S: Subscriber>(
        _ name: StaticString, into subscriber: S,
        _ areInIncreasingOrder: @escaping (Output, Output) throws(Failure) -> Bool
    ) where S.Input == Output, S.Failure == Failure {
        reduceToOne(name, into: subscriber) { best, value throws(Failure) in
            if let current = best.value, try !areInIncreasingOrder(current, value) { return .undecided }
            best.set(value)
            return .undecided
        }
    }
}
