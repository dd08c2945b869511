/// What every view comes down to: some lines and, for a control, a way to answer keys.
struct Block {
    /// Names a control that has state and can take the focus.
    var id: String?
    /// Whether the block takes the height that the others leave.
    var scrolls: Bool = false
    var draw: @MainActor (Context) -> [Text]
    /// Returns whether the block used the key.
    var handle: @MainActor (Key, Context) -> Bool = { _, _ in false }
}

/// What a block knows of its surroundings.
struct Context {
    var width: Int
    var height: Int
    var isFocused: Bool
    /// Whether the screen is being written out once as plain text, with no edges and no keyboard.
    var isPrinting: Bool
    var state: ControlState

    /// A control's label, which also shows where the focus is.
    func prompt(_ label: String) -> Text {
        if isPrinting { return Text("\(label): ") }
        return isFocused ? Text("› \(label): ", [.bold, .cyan]) : Text("  \(label): ")
    }
}

/// What a control remembers between frames, since views themselves are made anew for each.
final class ControlState {
    /// A text field's caret, or a list's highlighted row.
    var position: Int = 0
    var highlightedID: AnyHashable?
    var firstVisible: Int = 0
    var pageHeight: Int = 1
    /// Put off so that the view model does not change in the middle of a frame.
    var afterDrawing: (() -> Void)?
}

extension Array {
    subscript(wrapping index: Int) -> Element { self[(index + count) % count] }
}
