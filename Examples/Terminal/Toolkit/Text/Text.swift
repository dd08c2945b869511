/// One line of styled text. As a view, it wraps at the edge of the screen.
///
/// Everything on screen is made of these, and none can hold a control character, so data cannot command the terminal.
struct Text: Equatable, Sendable, ExpressibleByStringInterpolation {
    struct Span: Equatable {
        var string: String
        var style: Style
    }

    private(set) var spans: [Span]

    init(_ string: String, _ style: Style = []) {
        spans = string.isEmpty ? [] : [Span(string: string.printable, style: style)]
    }

    init(stringLiteral string: String) {
        self.init(string)
    }

    /// The text without its styles.
    var plain: String { spans.map(\.string).joined() }

    /// How many terminal columns the text takes.
    var width: Int { spans.reduce(0) { $0 + $1.string.columns } }

    static func + (left: Text, right: Text) -> Text {
        var sum = left
        sum.spans += right.spans
        return sum
    }

    func styled(_ style: Style) -> Text {
        var text = self
        text.spans = spans.map { Span(string: $0.string, style: $0.style.union(style)) }
        return text
    }

    enum Alignment: Sendable {
        case leading, trailing
    }

    /// The text padded to at least `width` columns.
    func padded(to width: Int, _ alignment: Alignment = .leading) -> Text {
        let padding = Text(String(repeating: " ", count: max(0, width - self.width)))
        return alignment == .leading ? self + padding : padding + self
    }

    func truncated(to width: Int) -> Text {
        guard self.width > width else { return self }
        return width > 0 ? split(atColumn: width - 1).head + "…" : ""
    }

    /// Lines of at most `width` columns, broken after a space where there is one.
    func wrapped(to width: Int) -> [Text] {
        var lines: [Text] = []
        var rest = self
        // A wide character needs two columns, or no line would ever take it.
        while width >= 2, rest.width > width {
            let fitting = rest.split(atColumn: width).head.plain
            let line: Text
            (line, rest) = rest.split(atColumn: fitting.lastIndex(of: " ").map { fitting[...$0].columns } ?? width)
            guard !line.spans.isEmpty else { break }
            lines.append(line)
        }
        return lines + [rest]
    }

    /// Splits between characters, so the head may fall a column short.
    private func split(atColumn column: Int) -> (head: Text, tail: Text) {
        var (head, tail): (Text, Text) = ("", "")
        var room = column
        for span in spans {
            let fitting = span.string.prefix {
                room -= $0.columns
                return room >= 0
            }
            head = head + Text(String(fitting), span.style)
            tail = tail + Text(String(span.string[fitting.endIndex...]), span.style)
        }
        return (head, tail)
    }
}

extension Text: View {
    var body: Content {
        // Shortening first keeps a frame quick however long the text is.
        return Content(Block { $0.isPrinting ? [self] : truncated(to: $0.width * $0.height).wrapped(to: $0.width) })
    }

    /// The text as a view that is cut at the edge of the screen: a row of a table.
    @MainActor var unwrapped: Content {
        Content(Block { _ in [self] })
    }
}

extension Sequence<Text> {
    func joined(separator: Text) -> Text {
        enumerated().reduce("") { $0 + ($1.offset == 0 ? "" : separator) + $1.element }
    }
}
