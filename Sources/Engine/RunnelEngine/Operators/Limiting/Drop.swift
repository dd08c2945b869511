extension Publisher {
    /// Discards the first `count` values. They are requested at once, and cost the subscriber no demand.
    @inlinable
    public func dropFirst(_ count: Int = 1) -> Publishers.Drop<Self> {
        .init(upstream: self, count: count)
    }
}

extension Publishers {
    /// The publisher that `dropFirst(_:)` returns.
    public struct Drop<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// How many values to discard.
        public let count: Int

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, count: Int) {
            self.upstream = upstream
            self.count = count
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            require(count >= 0, "dropFirst cannot drop \(count) values.")
            let remaining = SerialState(count)
            let stage = Stage("Drop", subscriber, emptyRequest: .traps)
            stage.start()
            stage.follow(upstream, asking: .max(count)) { value in
                guard remaining.value > 0 else { return stage.downstream.receive(value) }
                remaining.value -= 1
                return .none
            }
        }
    }
}

extension Publishers.Drop: Equatable where Upstream: Equatable {}
