extension Subscribers {
    /// How a stream ended.
    @frozen
    public enum Completion<Failure: Error>: Sendable {
        /// It has no more values.
        case finished

        /// It stopped on an error.
        case failure(Failure)

        @inlinable var isFailure: Bool {
            if case .failure = self { true } else { false }
        }

        @inlinable
        func mapError<NewFailure>(_ transform: (Failure) -> NewFailure) -> Completion<NewFailure> {
            guard case .failure(let error) = self else { return .finished }
            return .failure(transform(error))
        }
    }
}

extension Subscribers.Completion: Equatable where Failure: Equatable {}
extension Subscribers.Completion: Hashable where Failure: Hashable {}

private enum CompletionKey: CodingKey {
    case success, error
}

extension Subscribers.Completion: Encodable where Failure: Encodable {
    /// Encodes `{"success": true}`, or `{"success": false, "error": …}`.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CompletionKey.self)
        switch self {
        case .finished:
            try container.encode(true, forKey: .success)
        case .failure(let error):
            try container.encode(false, forKey: .success)
            try container.encode(error, forKey: .error)
        }
    }
}

extension Subscribers.Completion: Decodable where Failure: Decodable {
    /// Decodes what `encode(to:)` wrote.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CompletionKey.self)
        let succeeded = try container.decode(Bool.self, forKey: .success)
        self = succeeded ? .finished : .failure(try container.decode(Failure.self, forKey: .error))
    }
}
