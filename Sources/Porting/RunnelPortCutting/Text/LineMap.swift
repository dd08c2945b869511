import Foundation
import RunnelPortProject

/// A line of one of the user's files.
package struct Place: Hashable, Codable, Sendable {
    package var file: String
    package var line: Int

    package init(file: String, line: Int) {
        self.file = file
        self.line = line
    }
}

/// The lines of a generated copy, under the names that its `#sourceLocation` directives give them.
struct LineMap {
    private static let opening: String = "#sourceLocation(file: \""
    private static let middle: String = "\", line: "

    private let lines: [Range<Int>]
    /// The runs of lines between directives, each with the name of its first line.
    fileprivate var runs: [(start: Place, lines: Range<Int>)] = []

    init(_ text: [UInt8]) {
        let lines = text.lines(in: text.indices)
        let directives = lines.indices.filter { Self.isDirective(text, lines[$0]) }
        for (index, end) in zip(directives, directives.dropFirst() + [lines.count]) {
            let parts = String(decoding: text[lines[index]], as: UTF8.self).dropFirst(Self.opening.count).dropLast()
                .components(separatedBy: Self.middle)
            runs.append((Place(file: parts[0], line: parts.last.flatMap { Int($0) } ?? 1), index + 1..<end))
        }
        self.lines = lines
    }

    /// The place that the first directive names.
    var start: Place? { runs.first?.start }

    /// The directive that makes the next line `place`, with the line breaks that it needs.
    static func directive(_ place: Place) -> String { "\n\(opening)\(place.file)\(middle)\(place.line))\n" }

    static func isDirective(_ text: [UInt8], _ line: Range<Int>) -> Bool {
        !line.isEmpty && text[line.lowerBound] == 0x23 && text[line].starts(with: opening.utf8)
    }

    /// The offset of a place in the copy. Where a fake has split a line in two, the column tells which part is meant.
    func offset(of place: Place, column: Int) -> Int? {
        let parts = runs.filter {
            $0.start.file == place.file && (0..<$0.lines.count).contains(place.line - $0.start.line)
        }
        .map { lines[$0.lines.lowerBound + place.line - $0.start.line] }
        return (parts.first { column <= $0.count } ?? parts.last).map { $0.lowerBound + min(column - 1, $0.count) }
    }
}

extension Place {
    /// What a copy's directives call its `line`, which counts from 1.
    package init?(atLine line: Int, ofCopy text: [UInt8]) {
        guard let run = LineMap(text).runs.first(where: { $0.lines.contains(line - 1) }) else { return nil }
        self.init(file: run.start.file, line: run.start.line + line - 1 - run.lines.lowerBound)
    }
}

extension UInt8 {
    static let newline: UInt8 = UInt8(ascii: "\n")
}

extension [UInt8] {
    /// The parts of `range` between line breaks.
    func lines(in range: Range<Int>) -> [Range<Int>] {
        withUnsafeBytes { buffer in
            guard let base = buffer.baseAddress else { return [range] }
            var lines: [Range<Int>] = []
            var start = range.lowerBound
            while let found = memchr(base + start, Int32(UInt8.newline), range.upperBound - start) {
                let end = UnsafeRawPointer(found) - base
                lines.append(start..<end)
                start = end + 1
            }
            return lines + [start..<range.upperBound]
        }
    }
}

extension Array {
    /// The first index from which `belongs` holds, given that it holds for all later ones too.
    func partitionPoint(where belongs: (Element) -> Bool) -> Int {
        var (low, high) = (0, count)
        while low < high {
            let middle = (low + high) / 2
            if belongs(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
