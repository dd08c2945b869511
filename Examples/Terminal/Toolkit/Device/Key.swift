/// A key press, or a paste.
enum Key: Hashable, Sendable {
    /// A typed character, or all of a paste. It holds no control characters.
    case text(String)
    /// Ctrl with a lower-case letter.
    case control(Character)
    case function(Int)
    case enter, escape, tab, backTab, backspace, delete
    case up, down, left, right, home, end, pageUp, pageDown
}
