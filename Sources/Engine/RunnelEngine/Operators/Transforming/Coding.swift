extension Publisher {
    /// Decodes each value. If that throws, the upstream is cancelled and the stream fails.
    @inlinable
    public func decode<Item: Decodable, Coder: TopLevelDecoder>(type: Item.Type, decoder: Coder)
        -> Publishers.Decode<Self, Item, Coder> where Output == Coder.Input
    {
        .init(upstream: self, decoder: decoder)
    }
}

extension Publisher where Output: Encodable {
    /// Encodes each value. If that throws, the upstream is cancelled and the stream fails.
    @inlinable
    public func encode<Coder: TopLevelEncoder>(encoder: Coder) -> Publishers.Encode<Self, Coder> {
        .init(upstream: self, encoder: encoder)
    }
}

extension Publishers {
    /// The publisher that `decode(type:decoder:)` returns.
    public struct Decode<Upstream: Publisher, Output: Decodable, Coder: TopLevelDecoder>: Publisher
    where Upstream.Output == Coder.Input {
        /// The error that it may end with.
        public typealias Failure = any Error

        /// The publisher that it reads.
        public let upstream: Upstream

        @usableFromInline let decoder: Coder

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, decoder: Coder) {
            self.upstream = upstream
            self.decoder = decoder
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            upstream.throwing.judgeEach("Decode", into: subscriber, emptyRequest: .allowed) { [decoder] in
                .emit(try decoder.decode(Output.self, from: $0))
            }
        }
    }

    /// The publisher that `encode(encoder:)` returns.
    public struct Encode<Upstream: Publisher, Coder: TopLevelEncoder>: Publisher where Upstream.Output: Encodable {
        /// The values that it publishes.
        public typealias Output = Coder.Output

        /// The error that it may end with.
        public typealias Failure = any Error

        /// The publisher that it reads.
        public let upstream: Upstream

        @usableFromInline let encoder: Coder

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, encoder: Coder) {
            self.upstream = upstream
            self.encoder = encoder
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            upstream.throwing.judgeEach("Encode", into: subscriber, emptyRequest: .allowed) { [encoder] in
                .emit(try encoder.encode($0))
            }
        }
    }
}
