extension Result {
    /// Publishes the value and finishes, or fails.
    @inlinable
    public var publisher: Publisher {
        Publisher(self)
    }

    /// Publishes one value and finishes, or fails at once.
    public struct Publisher: RunnelEngine.Publisher {
        /// The values that it publishes.
        public typealias Output = Success

        /// The value or the error.
        public let result: Result<Success, Failure>

        /// Creates the publisher from its parts.
        @inlinable
        public init(_ result: Result<Success, Failure>) {
            self.result = result
        }

        /// Creates a publisher of `output`.
        @inlinable
        public init(_ output: Output) {
            result = .success(output)
        }

        /// Creates a publisher that fails.
        @inlinable
        public init(_ failure: Failure) {
            result = .failure(failure)
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            switch result {
            case .success(let output): subscriber.receiveOnly(output, from: "Once")
            case .failure(let error): subscriber.receiveOnly(completion: .failure(error))
            }
        }
    }
}

extension Result.Publisher: Equatable where Success: Equatable, Failure: Equatable {}
