extension Optional {
    /// Publishes the wrapped value, if there is one, and finishes.
    @inlinable
    public var publisher: Publisher {
        Publisher(self)
    }

    /// Publishes a value, if it has one, and finishes.
    public struct Publisher: RunnelEngine.Publisher {
        /// The values that it publishes.
        public typealias Output = Wrapped

        /// It cannot fail.
        public typealias Failure = Never

        /// The value, if any.
        public let output: Output?

        /// Creates the publisher from its parts.
        @inlinable
        public init(_ output: Output?) {
            self.output = output
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            guard let output else { return subscriber.receiveOnly(completion: .finished) }
            subscriber.receiveOnly(output, from: "Optional")
        }
    }
}

extension Optional.Publisher: Equatable where Wrapped: Equatable {}
