extension Publisher {
    /// Publishes all values as one array, when the upstream has finished.
    @inlinable
    public func collect() -> Publishers.Collect<Self> {
        .init(upstream: self)
    }

    /// Publishes arrays of `count` values. A shorter one precedes the finish; a failure discards it.
    ///
    /// A request for one array becomes a request for `count` values.
    @inlinable
    public func collect(_ count: Int) -> Publishers.CollectByCount<Self> {
        .init(upstream: self, count: count)
    }
}

extension Publishers {
    /// The publisher that `collect()` returns.
    public struct Collect<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = [Upstream.Output]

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
            upstream.reduceToOne("Collect", into: subscriber, from: []) { values, value throws(Failure) in
                values.value?.append(value)
                return .undecided
            }
        }
    }

    /// The publisher that `collect(_:)` returns for a count.
    public struct CollectByCount<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = [Upstream.Output]

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// How many values make an array.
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
            require(count > 0, "collect cannot make arrays of \(count) values.")
            let batch = SerialState<Output>([])
            let stage = Stage("CollectByCount", subscriber, emptyRequest: .traps)
            let slot = stage.addSlot(.child)
            stage.subscription.handlers.request = { [count] in slot.request($0 * count) }
            stage.subscribe(to: upstream, through: slot) { [count] value in
                batch.value.append(value)
                guard batch.value.count == count else { return .none }
                return stage.downstream.receive(exchange(&batch.value, with: [])) * count
            } completion: { completion in
                let remainder = exchange(&batch.value, with: [])
                if case .finished = completion, !remainder.isEmpty { _ = stage.downstream.receive(remainder) }
                stage.complete(completion)
            }
        }
    }
}

extension Publishers.Collect: Equatable where Upstream: Equatable {}
extension Publishers.CollectByCount: Equatable where Upstream: Equatable {}
