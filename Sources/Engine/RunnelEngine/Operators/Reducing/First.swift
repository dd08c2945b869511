extension Publisher {
    /// Publishes the first value, then cancels the upstream and finishes.
    @inlinable
    public func first() -> Publishers.First<Self> {
        .init(upstream: self)
    }

    /// Publishes the first value that satisfies `predicate`, then cancels the upstream and finishes.
    @inlinable
    public func first(where predicate: @escaping (Output) -> Bool) -> Publishers.FirstWhere<Self> {
        .init(upstream: self, predicate: predicate)
    }

    /// Like `first(where:)`. If the closure throws, the upstream is cancelled and the stream fails.
    @inlinable
    public func tryFirst(where predicate: @escaping (Output) throws -> Bool) -> Publishers.TryFirstWhere<Self> {
        .init(upstream: self, predicate: predicate)
    }
}

extension Publishers {
    /// The publisher that `first()` returns.
    public struct First<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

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
            upstream.pick("First", into: subscriber, onMatch: .decided) { _ throws(Failure) in true }
        }
    }

    /// The publisher that `first(where:)` returns.
    public struct FirstWhere<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The test applied to each value.
        public let predicate: (Upstream.Output) -> Bool

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, predicate: @escaping (Upstream.Output) -> Bool) {
            self.upstream = upstream
            self.predicate = predicate
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            // Combine gives this subscription the wrong name, and `print` shows it.
            upstream.pick("TryFirst", into: subscriber, onMatch: .decided, predicate)
        }
    }

    /// The publisher that `tryFirst(where:)` returns.
    public struct TryFirstWhere<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = any Error

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The test applied to each value.
        public let predicate: (Upstream.Output) throws -> Bool

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, predicate: @escaping (Upstream.Output) throws -> Bool) {
            self.upstream = upstream
            self.predicate = predicate
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            upstream.throwing.pick("TryFirstWhere", into: subscriber, onMatch: .decided, predicate)
        }
    }
}

extension Publishers.First: Equatable where Upstream: Equatable {}

extension Publisher {
    /// Publishes the newest value that satisfied `predicate` when the search ended.
    @inlinable
    func pick<S: Subscriber>(
        _ name: StaticString, into subscriber: S, onMatch decision: Decision,
        _ predicate: @escaping (Output) throws(Failure) -> Bool
    ) where S.Input == Output, S.Failure == Failure {
        reduceToOne(name, into: subscriber) { match, value throws(Failure) in
            guard try predicate(value) else { return .undecided }
            match.set(value)
            return decision
        }
    }
}
