import Combine
import Testing

/// A synchronous pipeline, and all that it sends under unlimited demand: values, then `|` or `#` and the error.
struct Outcome: Sendable, CustomTestStringConvertible {
    private let expected: String
    private let build: @Sendable () -> any Publisher
    private let location: SourceLocation

    var testDescription: String { "line \(location.line)" }

    init(
        _ expected: String,
        location: SourceLocation = #_sourceLocation,
        _ build: @escaping @Sendable () -> any Publisher
    ) {
        self.expected = expected
        self.build = build
        self.location = location
    }

    func verify() {
        let seen = events(of: build())
        #expect(seen == expected, sourceLocation: location)
    }
}

/// All that `publisher` sends while it is being subscribed to, in the notation of `Outcome`.
func events(of publisher: some Publisher) -> String {
    var events: [String] = []
    _ = publisher.sink {
        if case .failure(let error) = $0 { events.append("#\(error)") } else { events.append("|") }
    } receiveValue: {
        events.append("\($0)")
    }
    return events.joined(separator: " ")
}

/// `values`, erased so that the general operators apply and not the eager ones.
func stream(_ values: Int...) -> AnyPublisher<Int, Fault> {
    Publishers.Sequence(sequence: values).eraseToAnyPublisher()
}
