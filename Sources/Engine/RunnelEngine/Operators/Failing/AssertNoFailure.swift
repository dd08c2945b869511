extension Publisher {
    /// Ends the process on a failure, in every build mode, naming the error and the caller's line.
    @inlinable
    public func assertNoFailure(_ prefix: String = "", file: StaticString = #file, line: UInt = #line)
        -> Publishers.AssertNoFailure<Self>
    {
        .init(upstream: self, prefix: prefix, file: file, line: line)
    }
}

extension Publishers {
    /// The publisher that `assertNoFailure(_:file:line:)` returns.
    public struct AssertNoFailure<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// It cannot fail.
        public typealias Failure = Never

        /// The publisher that it reads.
        public let upstream: Upstream

        /// What the message starts with.
        public let prefix: String

        /// The file that the message names.
        public let file: StaticString

        /// The line that the message names.
        public let line: UInt

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, prefix: String, file: StaticString, line: UInt) {
            self.upstream = upstream
            self.prefix = prefix
            self.file = file
            self.line = line
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let forwarder = MapErrorSubscriber<Upstream.Failure, S>(subscriber) { [prefix, file, line] error in
                fatalError(prefix.isEmpty ? "\(error)" : "\(prefix): \(error)", file: file, line: line)
            }
            upstream.receive(subscriber: forwarder)
        }
    }
}
