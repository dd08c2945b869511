extension Publisher {
    /// Lets all subscribers share one subscription to the upstream.
    ///
    /// Nothing is replayed: the first subscriber uses up a synchronous upstream, and later ones get only its
    /// completion.
    @inlinable
    public func share() -> Publishers.Share<Self> {
        .init(upstream: self)
    }
}

extension Publishers {
    /// The publisher that `share()` returns.
    public final class Share<Upstream: Publisher>: Publisher, Equatable {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        @usableFromInline let shared: Autoconnect<MakeConnectable<Upstream>>

        /// Creates the publisher from its upstream.
        @inlinable
        public init(upstream: Upstream) {
            self.upstream = upstream
            shared = MakeConnectable(upstream: upstream).autoconnect()
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            shared.receive(subscriber: subscriber)
        }

        /// Whether both are the same object.
        public static func == (lhs: Share, rhs: Share) -> Bool {
            lhs === rhs
        }
    }
}
