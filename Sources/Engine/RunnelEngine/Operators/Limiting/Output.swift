extension Publisher {
    /// Publishes the first `maxLength` values, and finishes straight after the last of them.
    ///
    ///     upstream     -a-b-c-|
    ///     prefix(2)    -a-(b|)
    @inlinable
    public func prefix(_ maxLength: Int) -> Publishers.Output<Self> {
        require(maxLength >= 0, "prefix cannot take \(maxLength) values.")
        return output(in: 0..<maxLength)
    }

    /// Publishes only the value at `index`, counting from zero, and finishes.
    @inlinable
    public func output(at index: Int) -> Publishers.Output<Self> {
        require(index < .max, "output(at:) needs an index below Int.max.")
        return output(in: index..<index + 1)
    }

    /// Publishes the values at the positions in `range`, and finishes straight after the last of them.
    @inlinable
    public func output<R: RangeExpression>(in range: R) -> Publishers.Output<Self> where R.Bound == Int {
        .init(upstream: self, range: range.relative(to: 0..<Int.max))
    }
}

extension Publishers {
    /// The publisher that `prefix(_:)`, `output(at:)` and `output(in:)` return.
    public struct Output<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The positions of the values to publish.
        public let range: CountableRange<Int>

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, range: CountableRange<Int>) {
            require(range.lowerBound >= 0, "A stream has no value at position \(range.lowerBound).")
            self.upstream = upstream
            self.range = range
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let seen = SerialState(0)
            upstream.judgeEach("Output", into: subscriber, emptyRequest: .allowed) { [range] value throws(Failure) in
                let position = seen.value
                guard position < range.upperBound else { return .finish }
                seen.value += 1
                guard position >= range.lowerBound else { return .skip }
                return position == range.upperBound - 1 ? .emitLast(value) : .emit(value)
            }
        }
    }
}

extension Publishers.Output: Equatable where Upstream: Equatable {}
