/// How text looks. Colour must never carry meaning alone, since `NO_COLOR` and printing remove it.
package struct Style: OptionSet, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) {
        self.rawValue = rawValue
    }

    // Each style's bit is at its ANSI code.
    package static let bold: Style = Style(rawValue: 1 << 1)
    package static let dim: Style = Style(rawValue: 1 << 2)
    package static let inverse: Style = Style(rawValue: 1 << 7)
    package static let red: Style = Style(rawValue: 1 << 31)
    package static let green: Style = Style(rawValue: 1 << 32)
    package static let yellow: Style = Style(rawValue: 1 << 33)
    package static let cyan: Style = Style(rawValue: 1 << 36)

    static let colors: Style = [.red, .green, .yellow, .cyan]

    /// Marks the text that the cursor stands before. Its code is 0, which every escape sequence starts with anyway.
    static let caret: Style = Style(rawValue: 1 << 0)

    var escapeSequence: String {
        "\u{1B}[0" + (1...36).filter { rawValue & 1 << $0 != 0 }.map { ";\($0)" }.joined() + "m"
    }
}
