import Foundation

/// An action with a key of its own, which works wherever the focus is. A printed screen leaves it out.
struct Button: View {
    private let title: String
    private let key: Key
    private let isEnabled: Bool
    private let action: () -> Void

    init(_ title: String, key: Key, isEnabled: Bool = true, action: @escaping () -> Void) {
        self.title = title
        self.key = key
        self.isEnabled = isEnabled
        self.action = action
    }

    private var keyName: String {
        if case .control(let letter) = key { return "Ctrl-\(letter.uppercased())" }
        return key == .escape ? "Esc" : "\(key)".capitalized
    }

    var body: Content {
        let line =
            isEnabled ? Text("[ \(title) ]", [.bold, .cyan]) + Text(" \(keyName)", .dim) : Text("( \(title) )", .dim)
        let block = Block {
            $0.isPrinting ? [] : [line]
        } handle: { pressed, _ in
            guard pressed == key, isEnabled else { return false }
            action()
            return true
        }
        return Content(block)
    }
}
