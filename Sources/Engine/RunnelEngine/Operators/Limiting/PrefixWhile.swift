extension Publisher {
    /// Publishes values while `predicate` is true. At the first that fails it, cancels the upstream and finishes.
    @inlinable
    public func prefix(while predicate: @escaping (Output) -> Bool) -> Publishers.PrefixWhile<Self> {
        .init(upstream: self, predicate: predicate)
    }

    /// Like `prefix(while:)`. If the closure throws, the upstream is cancelled and the stream fails.
    @inlinable
    public func tryPrefix(while predicate: @escaping (Output) throws -> Bool) -> Publishers.TryPrefixWhile<Self> {
        .init(upstream: self, predicate: predicate)
    }
}

extension Publishers {
    /// The publisher that `prefix(while:)` returns.
    public struct PrefixWhile<Upstream: Publisher>: Publisher {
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
            upstream.passWhile("PrefixWhile", into: subscriber, predicate)
        }
    }

    /// The publisher that `tryPrefix(while:)` returns.
    public struct TryPrefixWhile<Upstream: Publisher>: Publisher {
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
            upstream.throwing.passWhile("TryPrefixWhile", into: subscriber, predicate)
        }
    }
}

extension Publisher {
    @inlinable
    func passWhile<S: Subscriber>(
        _ name: StaticString, into subscriber: S, _ predicate: @escaping (Output) throws(Failure) -> Bool
    ) where S.Input == Output, S.Failure == Failure {
        judgeEach(name, into: subscriber) { value throws(Failure) in try predicate(value) ? .emit(value) : .finish }
    }
}
