/// One line of editable text, which scrolls sideways to keep its caret in view.
struct TextField: View {
    private static let mask: String = "••••••••"

    private let label: String
    private let text: Binding<String>
    private let isSecure: Bool

    /// A secure field shows the same dots for any text, so that not even its length is given away.
    init(_ label: String, text: Binding<String>, isSecure: Bool = false) {
        self.label = label
        self.text = text
        self.isSecure = isSecure
    }

    var body: Content {
        return Content(Block(id: label, draw: { [line(in: $0)] }, handle: edit))
    }

    private func line(in context: Context) -> Text {
        let shown = Array(isSecure && !text.get().isEmpty ? Self.mask : text.get().printable)
        let prompt = context.prompt(label)
        guard context.isFocused else { return prompt + Text(String(shown)) }

        let caret = caret(in: shown, context.state)
        var room = context.width - prompt.width - 3  // For a wide character under the caret, and an ellipsis.
        let before = shown[..<caret].reversed().prefix {
            room -= $0.columns
            return room >= 0
        }
        let after = shown[caret...].prefix(context.width)
        return prompt + Text(String(before.reversed())) + Text(after.isEmpty ? " " : String(after), .caret)
    }

    /// The caret is counted from the end, so that it stays there when the view model replaces the text.
    private func caret(in characters: [Character], _ state: ControlState) -> Int {
        max(0, characters.count - state.position)
    }

    private func edit(_ key: Key, in context: Context) -> Bool {
        guard context.isFocused else { return false }
        let characters = Array(text.get())
        let caret = caret(in: characters, context.state)
        var (before, after) = (String(characters[..<caret]), String(characters[caret...]))
        switch key {
        case .text(let typed): before += typed
        case .backspace: before = String(before.dropLast())
        case .delete: after = String(after.dropFirst())
        case .left: (before, after) = (String(before.dropLast()), before.suffix(1) + after)
        case .right: (before, after) = (before + after.prefix(1), String(after.dropFirst()))
        case .home, .control("a"): (before, after) = ("", before + after)
        case .end, .control("e"): (before, after) = (before + after, "")
        case .control("u"): before = ""
        case .control("k"): after = ""
        case .control("w"): before = String(before.reversed().drop { $0 == " " }.drop { $0 != " " }.reversed())
        default: return false
        }
        // A caret that cannot be seen among the characters stays after them.
        context.state.position = isSecure ? 0 : after.count
        if before + after != text.get() { text.set(before + after) }
        return true
    }
}
