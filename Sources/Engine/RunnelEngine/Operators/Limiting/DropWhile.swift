extension Publisher {
    /// Discards values until `predicate` is first false, then publishes that value and all the rest.
    @inlinable
    public func drop(while predicate: @escaping (Output) -> Bool) -> Publishers.DropWhile<Self> {
        .init(upstream: self, predicate: predicate)
    }

    /// Like `drop(while:)`. If the closure throws, the upstream is cancelled and the stream fails.
    @inlinable
    public func tryDrop(while predicate: @escaping (Output) throws -> Bool) -> Publishers.TryDropWhile<Self> {
        .init(upstream: self, predicate: predicate)
    }
}

extension Publishers {
    /// The publisher that `drop(while:)` returns.
    public struct DropWhile<Upstream: Publisher>: Publisher {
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
            upstream.skipLeading("DropWhile", into: subscriber, predicate)
        }
    }

    /// The publisher that `tryDrop(while:)` returns.
    public struct TryDropWhile<Upstream: Publisher>: Publisher {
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
            upstream.throwing.skipLeading("TryDropWhile", into: subscriber, predicate)
        }
    }
}

extension Publisher {
    @inlinable
    func skipLeading<S: Subscriber>(
        _ name: StaticString, into subscriber: S, _ predicate: @escaping (Output) throws(Failure) -> Bool
    ) where S.Input == Output, S.Failure == Failure {
        let isDropping = SerialState(true)
        judgeEach(name, into: subscriber) { value throws(Failure) in
            if isDropping.value, try predicate(value) { return .skip }
            isDropping.value = false
            return .emit(value)
        }
    }
}
