extension Publisher {
    /// Discards values until `publisher` sends one. If that completes first, so does the stream.
    ///
    ///     upstream   -a-b-c-d-|
    ///     publisher  ----x-----
    ///     output     -----c-d-|
    @inlinable
    public func drop<P: Publisher>(untilOutputFrom publisher: P) -> Publishers.DropUntilOutput<Self, P>
    where P.Failure == Failure {
        .init(upstream: self, other: publisher)
    }

    /// Publishes values until `publisher` sends one, then finishes. If that completes first, it is ignored.
    ///
    ///     upstream   -a-b-c-d-|
    ///     publisher  ----x-----
    ///     output     -a-b|
    @inlinable
    public func prefix<P: Publisher>(untilOutputFrom publisher: P) -> Publishers.PrefixUntilOutput<Self, P> {
        .init(upstream: self, other: publisher)
    }
}

extension Publishers {
    /// The publisher that `drop(untilOutputFrom:)` returns.
    public struct DropUntilOutput<Upstream: Publisher, Other: Publisher>: Publisher
    where Upstream.Failure == Other.Failure {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The publisher whose first value ends the dropping.
        public let other: Other

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, other: Other) {
            self.upstream = upstream
            self.other = other
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let stage = Stage("DropUntilOutput", subscriber)
            let isDropping = Locked(true)
            stage.start()
            stage.subscribe(to: other, through: stage.addSlot(.control), asking: .max(1)) { _ in
                isDropping.withLock { $0 = false }
                return .none
            } completion: { completion in
                if isDropping.withLock({ $0 }) { stage.complete(completion) }
            }
            stage.follow(upstream) { [monitor = Diagnostics.monitor] value in
                guard isDropping.withLock({ $0 }) else { return stage.forwardSerially(value) }
                monitor?.note(.limitedDrop, if: stage.subscription.demand != .unlimited)
                return .max(1)
            }
        }
    }

    /// The publisher that `prefix(untilOutputFrom:)` returns.
    public struct PrefixUntilOutput<Upstream: Publisher, Other: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The publisher whose first value finishes the stream.
        public let other: Other

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, other: Other) {
            self.upstream = upstream
            self.other = other
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let stage = Stage("PrefixUntilOutput", subscriber)
            stage.start()
            stage.subscribe(to: other, through: stage.addSlot(.control), asking: .max(1)) { _ in
                stage.complete(.finished)
                return .none
            } completion: { _ in
            }
            stage.follow(upstream) { stage.forwardSerially($0) }
        }
    }
}

extension Publishers.DropUntilOutput: Equatable where Upstream: Equatable, Other: Equatable {}
