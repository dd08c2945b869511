import Foundation

/// An error of the compiler's or the linker's, traced to one of the app's files.
struct Diagnostic: Equatable {
    struct Note: Equatable {
        let file: FileID?
        let message: String
    }

    let file: FileID
    var line: Int?
    let message: String
    var notes: [Note] = []

    var missingModule: String? { message.hasPrefix("no such module") ? quoted.first : nil }

    /// The other file, if this one declares something for a second time.
    var earlierDeclaration: FileID? {
        guard message.hasPrefix("invalid redeclaration") || message.hasPrefix("redundant conformance") else {
            return nil
        }
        return notes.compactMap(\.file).first { $0 != file }
    }

    /// What the message has in single quotes.
    var quoted: [String] { Self.quoted(in: message) }

    /// Every identifier that the message or a note has in single quotes.
    var mentionedNames: Set<String> {
        Set(([message] + notes.map(\.message)).flatMap(Self.quoted).flatMap(\.identifiers))
    }

    private static func quoted(in text: String) -> [String] {
        let pieces = text.split(separator: "'", omittingEmptySubsequences: false)
        return stride(from: 1, to: pieces.count - 1, by: 2).map { String(pieces[$0]) }
    }
}

extension Diagnostic {
    /// The errors in `output` that can be traced to one of `files`, which are given by their link names.
    ///
    /// An error in a macro's expansion, or from the linker, names the file on a later line, so an error goes to the first
    /// file that is named before the next error. A crash goes to the last that is named, which is the innermost.
    static func errors(in output: String, files: [String: FileID]) -> [Diagnostic] {
        let crash = output.range(of: "\nStack dump:")
        var reports: [[Line]] = []
        var isInAnError = false
        for line in lines(of: output[..<(crash?.lowerBound ?? output.endIndex)], files: files) {
            if line.kind == .error { reports.append([]) }
            if line.kind == .error || line.kind == .warning { isInAnError = line.kind == .error }
            if isInAnError { reports[reports.count - 1].append(line) }
        }
        let errors: [Diagnostic] = reports.compactMap { lines in
            guard let place = lines.first(where: { $0.file != nil }), let file = place.file else { return nil }
            let notes = lines.filter { $0.kind == .note }.map { Note(file: $0.file, message: $0.message) }
            return Diagnostic(file: file, line: place.number, message: lines[0].message, notes: notes)
        }
        guard let crash else { return errors }
        let steps = lines(of: output[crash.upperBound...], files: files).filter { $0.message.contains("\tWhile ") }
        guard let place = steps.last(where: { $0.file != nil }), let file = place.file else { return errors }
        return errors + [Diagnostic(file: file, line: place.number, message: crashMessage)]
    }

    static let crashMessage: String = "the compiler crashed"

    /// Leaves out the quotations of source, which may say anything.
    private static func lines(of output: Substring, files: [String: FileID]) -> [Line] {
        let lines = output.split(whereSeparator: \.isNewline)
        return lines.indices.filter { index in
            let isAboveACaret = index + 1 < lines.count && lines[index + 1].first { !" \t~".contains($0) } == "^"
            let isInAFrame = lines[index].first { !" 0123456789".contains($0) } == "|"
            return !isAboveACaret && !isInAFrame
        }.map { Line(lines[$0], files: files) }
    }

    private struct Line {
        enum Kind: String {
            case error, warning, note
        }

        var kind: Kind?
        var message: String
        var file: FileID?
        var number: Int?

        init(_ text: Substring, files: [String: FileID]) {
            let fields = text.split(separator: ":", omittingEmptySubsequences: false)
            let label = fields.firstIndex { Kind(rawValue: String($0.drop { $0 == " " })) != nil }
            kind = label.flatMap { Kind(rawValue: String(fields[$0].drop { $0 == " " })) }
            message = String(fields[(label.map { $0 + 1 } ?? 0)...].joined(separator: ":").drop { $0 == " " })
            for (index, field) in fields.enumerated() where file == nil {
                guard let slash = field.lastIndex(of: "/"), let suffix = field.range(of: ".swift", options: .backwards),
                    slash < suffix.lowerBound
                else { continue }
                file = files[String(field[field.index(after: slash)..<suffix.upperBound])]
                number = fields.dropFirst(index + 1).first.flatMap { Int($0) }.flatMap { $0 > 0 ? $0 : nil }
            }
        }
    }
}

extension String {
    /// The words of a type or a declaration's name, such as `Array` and `Book` in `Array<Book>?`.
    var identifiers: [String] { split { !$0.isLetter && !$0.isNumber && $0 != "_" }.map(String.init) }
}
