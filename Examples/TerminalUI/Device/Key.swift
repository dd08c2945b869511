/// A key press, or a paste.
package enum Key: Hashable, Sendable {
    /// A typed character, or all of a paste. It holds no control characters.
    case text(String)
    /// Ctrl with a lower-case letter.
    case control(Character)
    case function(Int)
    case enter, escape, tab, backTab, backspace, delete
    case up, down, left, right, home, end, pageUp, pageDown
}

extension Key: CustomStringConvertible {
    /// The key's name on a keyboard.
    package var description: String {
        switch self {
        case .text(" "): "Space"
        case .text(let text): text
        case .control(let letter): "Ctrl-\(letter.uppercased())"
        case .function(let number): "F\(number)"
        case .enter: "Enter"
        case .escape: "Esc"
        case .tab: "Tab"
        case .backTab: "Shift-Tab"
        case .backspace: "Backspace"
        case .delete: "Delete"
        case .up: "↑"
        case .down: "↓"
        case .left: "←"
        case .right: "→"
        case .home: "Home"
        case .end: "End"
        case .pageUp: "PgUp"
        case .pageDown: "PgDn"
        }
    }
}
