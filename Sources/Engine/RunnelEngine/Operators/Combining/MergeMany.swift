extension Publisher {
    /// Publishes the values of this publisher and another of the same type as they come.
    @inlinable
    public func merge(with other: Self) -> Publishers.MergeMany<Self> {
        .init(self, other)
    }
}

extension Publishers {
    /// Publishes the values of any number of publishers of one type as they come. With none, it just finishes.
    public struct MergeMany<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publishers, in the order in which they are subscribed to.
        public let publishers: [Upstream]

        /// Merges the publishers in a list.
        @inlinable
        public init(_ upstream: Upstream...) {
            publishers = upstream
        }

        /// Merges the publishers in a sequence.
        @inlinable
        public init<S: Swift.Sequence>(_ upstream: S) where S.Element == Upstream {
            publishers = Array(upstream)
        }

        /// Adds one more publisher to the same merge.
        @inlinable
        public func merge(with other: Upstream) -> MergeMany<Upstream> {
            MergeMany(publishers + [other])
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            MergeStage.merge(into: subscriber) { stage in
                for publisher in publishers { stage.add(publisher) }
            }
        }
    }
}

extension Publishers.MergeMany: Equatable where Upstream: Equatable {}
