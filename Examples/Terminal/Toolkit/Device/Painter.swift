/// Turns frames into escape sequences, rewriting only the lines that changed.
struct Painter {
    private let hiddenStyles: Style
    private var shown: [Text] = []

    init(environment: [String: String]) {
        hiddenStyles = environment["NO_COLOR", default: ""].isEmpty ? [] : .colors
    }

    /// Makes the next frame paint every line, for when the terminal's contents can no longer be trusted.
    mutating func forget() {
        shown = []
    }

    mutating func output(for frame: [Text]) -> String {
        guard frame != shown else { return "" }
        var output = "\u{1B}[?25l"
        for (row, line) in frame.enumerated() where row >= shown.count || line != shown[row] {
            output += Self.moveCursor(row: row, column: 0) + "\u{1B}[2K"
            output += line.spans.map { $0.style.subtracting(hiddenStyles).escapeSequence + $0.string }.joined()
            output += Style().escapeSequence
        }
        shown = frame
        for (row, line) in frame.enumerated() {
            guard let caret = line.spans.firstIndex(where: { $0.style.contains(.caret) }) else { continue }
            let column = line.spans[..<caret].reduce(0) { $0 + $1.string.columns }
            output += Self.moveCursor(row: row, column: column) + "\u{1B}[?25h"
        }
        return output
    }

    private static func moveCursor(row: Int, column: Int) -> String {
        "\u{1B}[\(row + 1);\(column + 1)H"
    }
}
