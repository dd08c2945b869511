extension Publisher {
    /// Pairs the values of two publishers in order: first with first, second with second.
    ///
    ///     upstream  -a-b-----c-|
    ///     other     ---1-2-|
    ///     output    ---A-B-|        A = (a, 1), B = (b, 2)
    ///
    /// Every request goes to both, and values wait without limit for their partners. The stream finishes when a
    /// finished side has no value left.
    @inlinable
    public func zip<P: Publisher>(_ other: P) -> Publishers.Zip<Self, P> where P.Failure == Failure {
        .init(self, other)
    }

    /// Like `zip(_:)`, publishing what `transform` makes of each tuple.
    @inlinable
    public func zip<P: Publisher, T>(_ other: P, _ transform: @escaping (Output, P.Output) -> T)
        -> Publishers.Map<Publishers.Zip<Self, P>, T> where P.Failure == Failure
    {
        .init(upstream: .init(self, other), transform: transform)
    }

    /// Like `zip(_:)`, for three publishers.
    @inlinable
    public func zip<P: Publisher, Q: Publisher>(_ publisher1: P, _ publisher2: Q) -> Publishers.Zip3<Self, P, Q>
    where P.Failure == Failure, Q.Failure == Failure {
        .init(self, publisher1, publisher2)
    }

    /// Like `zip(_:_:)`, publishing what `transform` makes of each tuple.
    @inlinable
    public func zip<P: Publisher, Q: Publisher, T>(
        _ publisher1: P, _ publisher2: Q, _ transform: @escaping (Output, P.Output, Q.Output) -> T
    ) -> Publishers.Map<Publishers.Zip3<Self, P, Q>, T> where P.Failure == Failure, Q.Failure == Failure {
        .init(upstream: .init(self, publisher1, publisher2), transform: transform)
    }

    /// Like `zip(_:)`, for four publishers.
    @inlinable
    public func zip<P: Publisher, Q: Publisher, R: Publisher>(_ publisher1: P, _ publisher2: Q, _ publisher3: R)
        -> Publishers.Zip4<Self, P, Q, R> where P.Failure == Failure, Q.Failure == Failure, R.Failure == Failure
    {
        .init(self, publisher1, publisher2, publisher3)
    }

    /// Like `zip(_:_:_:)`, publishing what `transform` makes of each tuple.
    @inlinable
    public func zip<P: Publisher, Q: Publisher, R: Publisher, T>(
        _ publisher1: P, _ publisher2: Q, _ publisher3: R,
        _ transform: @escaping (Output, P.Output, Q.Output, R.Output) -> T
    ) -> Publishers.Map<Publishers.Zip4<Self, P, Q, R>, T>
    where P.Failure == Failure, Q.Failure == Failure, R.Failure == Failure {
        .init(upstream: .init(self, publisher1, publisher2, publisher3), transform: transform)
    }
}

extension Publishers {
    /// The publisher that `zip` returns for two publishers.
    public struct Zip<A: Publisher, B: Publisher>: Publisher where A.Failure == B.Failure {
        /// The values that it publishes.
        public typealias Output = (A.Output, B.Output)

        /// The error that it may end with.
        public typealias Failure = A.Failure

        /// The first publisher.
        public let a: A

        /// The second publisher.
        public let b: B

        /// Creates the publisher from its parts.
        @inlinable
        public init(_ a: A, _ b: B) {
            self.a = a
            self.b = b
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let lanes = (QueueLane<A.Output>(), QueueLane<B.Output>())
            let stage = ZipStage(subscriber, lanes: [lanes.0, lanes.1]) {
                (lanes.0.next(), lanes.1.next())
            }
            stage.join(a, into: lanes.0)
            stage.join(b, into: lanes.1)
        }
    }

    /// The publisher that `zip` returns for three publishers.
    public struct Zip3<A: Publisher, B: Publisher, C: Publisher>: Publisher
    where A.Failure == B.Failure, A.Failure == C.Failure {
        /// The values that it publishes.
        public typealias Output = (A.Output, B.Output, C.Output)

        /// The error that it may end with.
        public typealias Failure = A.Failure

        /// The first publisher.
        public let a: A

        /// The second publisher.
        public let b: B

        /// The third publisher.
        public let c: C

        /// Creates the publisher from its parts.
        @inlinable
        public init(_ a: A, _ b: B, _ c: C) {
            self.a = a
            self.b = b
            self.c = c
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let lanes = (QueueLane<A.Output>(), QueueLane<B.Output>(), QueueLane<C.Output>())
            let stage = ZipStage(subscriber, lanes: [lanes.0, lanes.1, lanes.2]) {
                (lanes.0.next(), lanes.1.next(), lanes.2.next())
            }
            stage.join(a, into: lanes.0)
            stage.join(b, into: lanes.1)
            stage.join(c, into: lanes.2)
        }
    }

    /// The publisher that `zip` returns for four publishers.
    public struct Zip4<A: Publisher, B: Publisher, C: Publisher, D: Publisher>: Publisher
    where A.Failure == B.Failure, A.Failure == C.Failure, A.Failure == D.Failure {
        /// The values that it publishes.
        public typealias Output = (A.Output, B.Output, C.Output, D.Output)

        /// The error that it may end with.
        public typealias Failure = A.Failure

        /// The first publisher.
        public let a: A

        /// The second publisher.
        public let b: B

        /// The third publisher.
        public let c: C

        /// The fourth publisher.
        public let d: D

        /// Creates the publisher from its parts.
        @inlinable
        public init(_ a: A, _ b: B, _ c: C, _ d: D) {
            self.a = a
            self.b = b
            self.c = c
            self.d = d
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let lanes = (QueueLane<A.Output>(), QueueLane<B.Output>(), QueueLane<C.Output>(), QueueLane<D.Output>())
            let stage = ZipStage(subscriber, lanes: [lanes.0, lanes.1, lanes.2, lanes.3]) {
                (lanes.0.next(), lanes.1.next(), lanes.2.next(), lanes.3.next())
            }
            stage.join(a, into: lanes.0)
            stage.join(b, into: lanes.1)
            stage.join(c, into: lanes.2)
            stage.join(d, into: lanes.3)
        }
    }
}

extension Publishers.Zip: Equatable where A: Equatable, B: Equatable {}
extension Publishers.Zip3: Equatable where A: Equatable, B: Equatable, C: Equatable {}
extension Publishers.Zip4: Equatable where A: Equatable, B: Equatable, C: Equatable, D: Equatable {}
