import Foundation

/// An error of the compiler's, traced to a line of the user's.
package struct Diagnostic: Equatable, Sendable {
    package var place: Place
    package var column: Int
    package let message: String
    package var notes: [String] = []

    static let crashMessage: String = "the compiler crashed"

    /// What the message has in single quotes.
    var quoted: [String] { message.quotedParts }

    var isAboutAnUnknownName: Bool {
        ["cannot find", "unknown attribute", "no macro named"].contains(where: message.hasPrefix)
    }
    var namesWhatIsMissing: Bool {
        isAboutAnUnknownName || message.contains("has no member") || message.contains("unavailable")
    }

    var isAboutArguments: Bool {
        ["missing argument", "extra argument", "extraneous argument", "incorrect argument label", "argument passed to"]
            .contains(where: message.hasPrefix)
    }

    package var text: String { "\(place.file):\(place.line):\(column): error: \(plainMessage)" }

    /// The message, unless it is about a placeholder's own initialiser, whose name would mean nothing to the user.
    var plainMessage: String {
        message.contains("runnelConstant") ? "Linux lacks this type, so a fake must declare it too" : message
    }
}

extension Diagnostic {
    /// The errors in the compiler's `output` that can be traced to one of `files`.
    ///
    /// An error in a macro's expansion names the file in a note. A crash names it in the steps that were under way, of
    /// which the last is the innermost.
    package static func errors(in output: String, files: Set<String>) -> [Diagnostic] {
        let parts = output.components(separatedBy: "\nStack dump:")
        var reports: [[Line]] = []
        for line in lines(of: parts[0]).compactMap(Line.init) {
            if line.kind == "note", !reports.isEmpty {
                reports[reports.count - 1].append(line)
            } else {
                reports.append([line])
            }
        }
        var errors = reports.filter { $0[0].kind == "error" }.compactMap { lines -> Diagnostic? in
            let places =
                lines.filter {
                    $0.kind == "error" || $0.message.contains("expan") || $0.message.contains("synthesized")
                } + lines
            guard let line = places.first(where: { files.contains($0.place.file) }) else { return nil }
            return Diagnostic(
                place: line.place, column: line.column, message: lines[0].message,
                notes: lines.dropFirst().map(\.message))
        }
        guard parts.count > 1, errors.isEmpty else { return errors }
        for step in parts[1].split(separator: "\n").filter({ !$0.contains("Program arguments") }).reversed() {
            guard let match = step.firstMatch(of: #/at \[?(/.+?):(\d+):(\d+)/#), files.contains(String(match.1)),
                let line = Int(match.2), let column = Int(match.3)
            else { continue }
            errors.append(
                Diagnostic(place: Place(file: String(match.1), line: line), column: column, message: crashMessage))
            break
        }
        return errors
    }

    /// The output's lines, without the source lines that the compiler quotes, which could be mistaken for errors.
    private static func lines(of output: String) -> [Substring] {
        let lines = output.utf8.split(separator: .newline).map(Substring.init)
        return lines.indices.filter { index in
            index + 1 == lines.count || lines[index + 1].utf8.first { !" \t~".utf8.contains($0) } != UInt8(ascii: "^")
        }.map { lines[$0] }
    }

    private struct Line {
        let kind: String
        let message: String
        let place: Place
        let column: Int

        init?(_ text: Substring) {
            let fields = text.utf8.split(separator: UInt8(ascii: ":"), omittingEmptySubsequences: false).map {
                String(Substring($0))
            }
            guard let label = fields.firstIndex(where: [" error", " warning", " note"].contains), label >= 2 else {
                return nil
            }
            kind = String(fields[label].dropFirst())
            message = fields[(label + 1)...].joined(separator: ":").trimmingCharacters(in: .whitespaces)
            place = Place(file: fields[..<(label - 2)].joined(separator: ":"), line: Int(fields[label - 2]) ?? 0)
            column = Int(fields[label - 1]) ?? 1
        }
    }
}

extension String {
    var quotedParts: [String] {
        let pieces = split(separator: "'", omittingEmptySubsequences: false)
        return stride(from: 1, to: pieces.count - 1, by: 2).map { String(pieces[$0]) }
    }
}
