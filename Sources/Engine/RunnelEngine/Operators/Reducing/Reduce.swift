extension Publisher {
    /// Combines all values into one, which it publishes when the upstream has finished.
    @inlinable
    public func reduce<T>(_ initialResult: T, _ nextPartialResult: @escaping (T, Output) -> T)
        -> Publishers.Reduce<Self, T>
    {
        .init(upstream: self, initial: initialResult, nextPartialResult: nextPartialResult)
    }

    /// Like `reduce(_:_:)`. If the closure throws, the upstream is cancelled and the stream fails.
    @inlinable
    public func tryReduce<T>(_ initialResult: T, _ nextPartialResult: @escaping (T, Output) throws -> T)
        -> Publishers.TryReduce<Self, T>
    {
        .init(upstream: self, initial: initialResult, nextPartialResult: nextPartialResult)
    }

    /// Publishes the number of values, when the upstream has finished.
    @inlinable
    public func count() -> Publishers.Count<Self> {
        .init(upstream: self)
    }
}

extension Publishers {
    /// The publisher that `reduce(_:_:)` returns.
    public struct Reduce<Upstream: Publisher, Output>: Publisher {
        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The result before any value.
        public let initial: Output

        /// Combines the result so far with the next value.
        public let nextPartialResult: (Output, Upstream.Output) -> Output

        /// Creates the publisher from its parts.
        @inlinable
        public init(
            upstream: Upstream, initial: Output, nextPartialResult: @escaping (Output, Upstream.Output) -> Output
        ) {
            self.upstream = upstream
            self.initial = initial
            self.nextPartialResult = nextPartialResult
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            upstream.accumulate("Reduce", into: subscriber, from: initial, nextPartialResult)
        }
    }

    /// The publisher that `tryReduce(_:_:)` returns.
    public struct TryReduce<Upstream: Publisher, Output>: Publisher {
        /// The error that it may end with.
        public typealias Failure = any Error

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The result before any value.
        public let initial: Output

        /// Combines the result so far with the next value.
        public let nextPartialResult: (Output, Upstream.Output) throws -> Output

        /// Creates the publisher from its parts.
        @inlinable
        public init(
            upstream: Upstream, initial: Output, nextPartialResult: @escaping (Output, Upstream.Output) throws -> Output
        ) {
            self.upstream = upstream
            self.initial = initial
            self.nextPartialResult = nextPartialResult
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            upstream.throwing.accumulate("TryReduce", into: subscriber, from: initial, nextPartialResult)
        }
    }

    /// The publisher that `count()` returns.
    public struct Count<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Int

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
            upstream.accumulate("Count", into: subscriber, from: 0) { count, _ throws(Failure) in count + 1 }
        }
    }
}

extension Publishers.Count: Equatable where Upstream: Equatable {}

extension Publisher {
    @inlinable
    func accumulate<S: Subscriber>(
        _ name: StaticString, into subscriber: S, from initial: S.Input,
        _ next: @escaping (S.Input, Output) throws(Failure) -> S.Input
    ) where S.Failure == Failure {
        reduceToOne(name, into: subscriber, from: .some(initial)) { result, value throws(Failure) in
            if let partial = result.value { result.set(try next(partial, value)) }
            return .undecided
        }
    }
}
