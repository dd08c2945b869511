/// Fails at once, whatever the demand.
public struct Fail<Output, Failure: Error>: Publisher {
    /// The error.
    public let error: Failure

    /// Creates the publisher from its parts.
    @inlinable
    public init(error: Failure) {
        self.error = error
    }

    /// Creates the publisher, naming the type of its values.
    @inlinable
    public init(outputType: Output.Type, failure: Failure) {
        self.init(error: failure)
    }

    /// Attaches `subscriber`.
    @inlinable
    public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
        subscriber.receiveOnly(completion: .failure(error))
    }
}

extension Fail: Equatable where Failure: Equatable {}
