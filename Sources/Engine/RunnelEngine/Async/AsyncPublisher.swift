extension Publisher where Failure == Never {
    /// The values as an asynchronous sequence, asked for one at a time.
    ///
    /// There is no buffer, so a subject's values are lost while the loop is not waiting for one.
    public var values: AsyncPublisher<Self> { AsyncPublisher(self) }
}

extension Publisher {
    /// The values as an asynchronous sequence that throws the failure, asked for one at a time.
    ///
    /// There is no buffer, so a subject's values are lost while the loop is not waiting for one.
    public var values: AsyncThrowingPublisher<Self> { AsyncThrowingPublisher(self) }
}

/// The values of a publisher that cannot fail, as an asynchronous sequence.
public struct AsyncPublisher<P: Publisher>: AsyncSequence where P.Failure == Never {
    /// The publisher's values.
    public typealias Element = P.Output

    /// One subscription, which is cancelled when the last copy is freed or a waiting task is cancelled.
    public struct Iterator: AsyncIteratorProtocol {
        fileprivate let reader: AsyncReader<P.Output, P.Failure>

        /// Asks for one value. It returns `nil` once the stream has ended or been cancelled.
        public mutating func next() async -> P.Output? {
            await reader.next().get()
        }
    }

    private let publisher: P

    /// Creates a sequence that reads `publisher`.
    public init(_ publisher: P) {
        self.publisher = publisher
    }

    /// Subscribes, without asking for anything yet.
    public func makeAsyncIterator() -> Iterator {
        Iterator(reader: AsyncReader(publisher))
    }
}

/// The values of a publisher, as an asynchronous sequence that throws its failure.
public struct AsyncThrowingPublisher<P: Publisher>: AsyncSequence {
    /// The publisher's values.
    public typealias Element = P.Output

    /// One subscription, which is cancelled when the last copy is freed or a waiting task is cancelled.
    public struct Iterator: AsyncIteratorProtocol {
        fileprivate let reader: AsyncReader<P.Output, P.Failure>

        /// Asks for one value. It returns `nil` once the stream has ended or been cancelled.
        public mutating func next() async throws -> P.Output? {
            try await reader.next().get()
        }
    }

    private let publisher: P

    /// Creates a sequence that reads `publisher`.
    public init(_ publisher: P) {
        self.publisher = publisher
    }

    /// Subscribes, without asking for anything yet.
    public func makeAsyncIterator() -> Iterator {
        Iterator(reader: AsyncReader(publisher))
    }
}
