/// An action with a key of its own, which works wherever the focus is. A printed screen leaves it out.
package struct Button: View {
    private let title: String
    private let key: Key
    private let isEnabled: Bool
    private let action: () -> Void

    package init(_ title: String, key: Key, isEnabled: Bool = true, action: @escaping () -> Void) {
        self.title = title
        self.key = key
        self.isEnabled = isEnabled
        self.action = action
    }

    package var body: Content {
        let line =
            isEnabled ? Text("[ \(title) ]", [.bold, .cyan]) + Text(" \(key)", .dim) : Text("( \(title) )", .dim)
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
