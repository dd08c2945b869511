extension Publisher {
    /// Writes a line for each event, request and cancel, to `stream` or else to standard output.
    @inlinable
    public func print(_ prefix: String = "", to stream: (any TextOutputStream)? = nil) -> Publishers.Print<Self> {
        .init(upstream: self, prefix: prefix, to: stream)
    }
}

extension Publishers {
    /// The publisher that `print(_:to:)` returns.
    public struct Print<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// What each line starts with.
        public let prefix: String

        /// Where lines go, or `nil` for standard output.
        public let stream: (any TextOutputStream)?

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, prefix: String, to stream: (any TextOutputStream)? = nil) {
            self.upstream = upstream
            self.prefix = prefix
            self.stream = stream
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let log = EventLog(prefix: prefix, stream: stream)
            let tap = EventTap<Output, Failure>("Print", reportsAfterEnd: true) { log.write($0) }
            upstream.receive(subscriber: EventTap.Inbound(tap, subscriber))
        }
    }
}

/// Writes events in Combine's own words, one line at a time.
///
/// A thread that finds another one writing leaves its line to that one, because a cancel must not wait.
@usableFromInline
final class EventLog {
    private let prefix: String
    private let gate: DeliveryGate = DeliveryGate()
    private let lines: Locked<Queue<String>> = Locked(Queue())
    private var stream: (any TextOutputStream)?

    @usableFromInline
    init(prefix: String, stream: (any TextOutputStream)?) {
        self.prefix = prefix.isEmpty ? "" : "\(prefix): "
        self.stream = stream
    }

    @usableFromInline
    func write<Output, Failure>(_ event: EventTap<Output, Failure>.Event) {
        let text =
            switch event {
            case .subscription(let subscription): "receive subscription: (\(subscription))"
            case .request(let demand): request(demand)
            case .extra(let demand): request(demand) + " (synchronous)"
            case .value(let value): "receive value: (\(value))"
            case .completion(.finished): "receive finished"
            case .completion(.failure(let error)): "receive error: (\(error))"
            case .cancel: "receive cancel"
            }
        lines.withLock { $0.append(prefix + text) }
        gate.whenFree {
            while let line = lines.withLock({ $0.popFirst() }) {
                if let stream { self.stream = written(line, to: stream) } else { print(line) }
            }
        }
    }

    private func written(_ line: String, to stream: some TextOutputStream) -> any TextOutputStream {
        var stream = stream
        print(line, to: &stream)
        return stream
    }

    private func request(_ demand: Subscribers.Demand) -> String {
        demand.max.map { "request max: (\($0))" } ?? "request unlimited"
    }
}
