/// A publisher whose concrete type is hidden, so that an interface need not spell out its pipeline.
@frozen
public struct AnyPublisher<Output, Failure: Error>: Publisher {
    @usableFromInline
    enum Storage {
        case single((AnySubscriber<Output, Failure>) -> Void)
        /// Kept apart so that any number of appends stays flat.
        case concatenation(ConcatenationTree<Output, Failure>)
    }

    @usableFromInline let storage: Storage

    /// Wraps `publisher`. One that is already erased is not wrapped again.
    @inlinable
    public init<P: Publisher>(_ publisher: P) where P.Output == Output, P.Failure == Failure {
        if let erased = exactCast(publisher, to: Self.self) {
            storage = erased.storage
        } else if isConcatenation(P.self), let tree = ConcatenationTree<Output, Failure>(parts: publisher) {
            storage = .concatenation(tree)
        } else {
            storage = .single { publisher.receive(subscriber: $0) }
        }
    }

    /// Attaches `subscriber` to the wrapped publisher.
    @inlinable
    public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
        switch storage {
        case .single(let subscribe): subscribe(AnySubscriber(subscriber))
        case .concatenation(let tree): tree.play(to: AnySubscriber(subscriber))
        }
    }
}

extension AnyPublisher: CustomStringConvertible, CustomPlaygroundDisplayConvertible {
    /// Always `AnyPublisher`.
    public var description: String { "AnyPublisher" }

    /// The same as ``description``.
    public var playgroundDescription: Any { description }
}

extension Publisher {
    /// Hides this publisher's concrete type.
    @inlinable
    public func eraseToAnyPublisher() -> AnyPublisher<Output, Failure> {
        AnyPublisher(self)
    }
}
