/// A choice of one among a few, changed with the left and right arrows.
struct Picker<Option: Equatable>: View {
    private let label: String
    private let selection: Binding<Option>
    private let options: [Option]
    private let title: (Option) -> String

    init(_ label: String, selection: Binding<Option>, options: [Option], title: @escaping (Option) -> String) {
        self.label = label
        self.selection = selection
        self.options = options
        self.title = title
    }

    var body: Content {
        return Content(Block(id: label, draw: { [line(in: $0)] }, handle: choose))
    }

    private func line(in context: Context) -> Text {
        let chosen = selection.get()
        let prompt = context.prompt(label)
        guard !context.isPrinting else { return prompt + Text(title(chosen)) }
        let titles = options.map { $0 == chosen ? Text("[\(title($0))]", .bold) : Text(" \(title($0)) ", .dim) }
        let all = prompt + titles.joined(separator: "")
        return all.width <= context.width ? all : prompt + Text("‹ \(title(chosen)) ›", .bold)
    }

    private func choose(_ key: Key, in context: Context) -> Bool {
        guard context.isFocused, key == .left || key == .right, !options.isEmpty else { return false }
        let index = options.firstIndex(of: selection.get()) ?? 0
        selection.set(options[wrapping: index + (key == .left ? -1 : 1)])
        return true
    }
}
