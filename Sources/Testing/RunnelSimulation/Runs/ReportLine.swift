#if os(Linux)
import RunnelTesting

/// A line of a report, whose places are looked up only if someone reads it.
struct ReportLine: Sendable, ExpressibleByStringInterpolation {
    struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var parts: [(words: String, place: SourcePlace?)] = []

        init(literalCapacity: Int, interpolationCount: Int) {}

        mutating func appendLiteral(_ words: String) { parts.append((words, nil)) }
        mutating func appendInterpolation(_ words: String) { appendLiteral(words) }
        mutating func appendInterpolation(_ line: ReportLine) { parts += line.parts }

        /// Adds ", at Gate.swift:8, from Search.swift:12", or nothing if the place is in none of the user's code.
        mutating func appendInterpolation(at place: SourcePlace?) { parts.append(("", place)) }
    }

    private static let mostFrames: Int = 4

    private let parts: [(words: String, place: SourcePlace?)]
    /// Whether the line is left out if none of its places is in the user's code.
    var needsPlace: Bool = false

    init(stringLiteral words: String) { parts = [(words, nil)] }
    init(stringInterpolation: StringInterpolation) { parts = stringInterpolation.parts }

    static func words(of lines: [ReportLine]) -> [String] {
        SourcePlace.lookUp(lines.flatMap { $0.parts.compactMap(\.place) })
        return lines.compactMap { line in
            let frames = line.parts.map { $0.place?.lines.prefix(mostFrames).map(\.description) ?? [] }
            guard !line.needsPlace || frames.contains(where: { !$0.isEmpty }) else { return nil }
            return zip(line.parts, frames).map { $1.isEmpty ? $0.words : ", at " + $1.joined(separator: ", from ") }
                .joined()
        }
    }
}
#endif
