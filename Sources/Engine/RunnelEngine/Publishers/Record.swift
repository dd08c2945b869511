/// Plays recorded values to each subscriber as they are asked for, then the recorded completion.
public struct Record<Output, Failure: Error>: Publisher {
    /// What it plays.
    public let recording: Recording

    /// Creates the publisher from its parts.
    @inlinable
    public init(recording: Recording) {
        self.recording = recording
    }

    /// Creates a publisher of what `record` adds to an empty recording.
    public init(record: (inout Recording) -> Void) {
        var recording = Recording()
        record(&recording)
        self.init(recording: recording)
    }

    /// Creates a publisher of these values and this completion.
    public init(output: [Output], completion: Subscribers.Completion<Failure>) {
        self.init(recording: Recording(output: output, completion: completion))
    }

    /// Attaches `subscriber`.
    @inlinable
    public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
        subscriber.receive(contentsOf: recording.output, then: recording.completion, from: "Cancelled Events")
    }
}

extension Record {
    /// Values and a completion. Once it has been given the completion, adding to it traps.
    public struct Recording {
        /// The values that it accepts.
        public typealias Input = Output

        /// The values so far.
        public private(set) var output: [Output] = []

        /// How it ends, which is `.finished` until it is told otherwise.
        public private(set) var completion: Subscribers.Completion<Failure> = .finished

        private var isClosed: Bool = true

        /// Creates an empty recording that is open to values.
        public init() {
            isClosed = false
        }

        /// Creates a recording that is already complete.
        public init(output: [Output], completion: Subscribers.Completion<Failure> = .finished) {
            self.output = output
            self.completion = completion
        }

        /// Adds a value.
        public mutating func receive(_ input: Input) {
            require(!isClosed, "A recording cannot take a value after its completion.")
            output.append(input)
        }

        /// Adds the completion.
        public mutating func receive(completion: Subscribers.Completion<Failure>) {
            require(!isClosed, "A recording cannot take a second completion.")
            self.completion = completion
            isClosed = true
        }
    }
}

extension Record: Codable where Output: Codable, Failure: Codable {
    private enum CodingKeys: CodingKey {
        case recording
    }

    /// Decodes what ``encode(to:)`` wrote.
    public init(from decoder: any Decoder) throws {
        recording = try decoder.container(keyedBy: CodingKeys.self).decode(Recording.self, forKey: .recording)
    }

    /// Encodes the recording under the key `recording`.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(recording, forKey: .recording)
    }
}

extension Record.Recording: Codable where Output: Codable, Failure: Codable {
    private enum CodingKeys: CodingKey {
        case output, completion
    }

    /// Decodes what ``encode(to:)`` wrote, as a recording that is complete.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        self.init(
            output: try container.decode([Output].self, forKey: .output),
            completion: try container.decode(Subscribers.Completion<Failure>.self, forKey: .completion))
    }

    /// Encodes the keys `output` and `completion`.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(output, forKey: .output)
        try container.encode(completion, forKey: .completion)
    }

    /// The same as ``encode(to:)``.
    public func encode(into encoder: any Encoder) throws {
        try encode(to: encoder)
    }
}
