extension Publisher where Output: Equatable {
    /// Publishes whether any value equals `output`. It stops at the first that does.
    @inlinable
    public func contains(_ output: Output) -> Publishers.Contains<Self> {
        .init(upstream: self, output: output)
    }
}

extension Publisher {
    /// Publishes whether any value satisfies `predicate`. It stops at the first that does.
    @inlinable
    public func contains(where predicate: @escaping (Output) -> Bool) -> Publishers.ContainsWhere<Self> {
        .init(upstream: self, predicate: predicate)
    }

    /// Like `contains(where:)`. If the closure throws, the upstream is cancelled and the stream fails.
    @inlinable
    public func tryContains(where predicate: @escaping (Output) throws -> Bool) -> Publishers.TryContainsWhere<Self> {
        .init(upstream: self, predicate: predicate)
    }
}

extension Publishers {
    /// The publisher that `contains(_:)` returns.
    public struct Contains<Upstream: Publisher>: Publisher where Upstream.Output: Equatable {
        /// The values that it publishes.
        public typealias Output = Bool

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The value to look for.
        public let output: Upstream.Output

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, output: Upstream.Output) {
            self.upstream = upstream
            self.output = output
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            upstream.search("Contains", into: subscriber, stoppingAt: true) { [output] value throws(Failure) in
                value == output
            }
        }
    }

    /// The publisher that `contains(where:)` returns.
    public struct ContainsWhere<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Bool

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
            upstream.search("ContainsWhere", into: subscriber, stoppingAt: true, predicate)
        }
    }

    /// The publisher that `tryContains(where:)` returns.
    public struct TryContainsWhere<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Bool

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
            upstream.throwing.search("TryContainsWhere", into: subscriber, stoppingAt: true, predicate)
        }
    }
}

extension Publishers.Contains: Equatable where Upstream: Equatable {}

extension Publisher {
    /// Publishes `answer` as soon as `predicate` gives it, and its opposite if that never happens.
    @inlinable
    func search<S: Subscriber>(
        _ name: StaticString, into subscriber: S, stoppingAt answer: Bool,
        _ predicate: @escaping (Output) throws(Failure) -> Bool
    ) where S.Input == Bool, S.Failure == Failure {
        reduceToOne(name, into: subscriber, from: !answer) { result, value throws(Failure) in
            guard try predicate(value) == answer else { return .undecided }
            result.value = answer
            return .decided
        }
    }
}
