/// A part of a screen, described afresh for every frame. Views stack from top to bottom.
///
///     struct GreetingView: View {
///         let model: GreetingViewModel
///
///         var body: Content {
///             TextField("Name", text: Binding(model, \.name))
///             if let greeting = model.greeting { Text(greeting, .bold) }
///         }
///     }
@MainActor
protocol View {
    @ViewBuilder var body: Content { get }
}

/// A stack of views, flattened to the blocks that draw them.
struct Content {
    let blocks: [Block]

    init(_ blocks: Block...) {
        self.blocks = blocks
    }

    init(_ parts: [Content]) {
        blocks = parts.flatMap(\.blocks)
    }
}

@MainActor
@resultBuilder
enum ViewBuilder {
    static func buildExpression(_ view: some View) -> Content { view.body }
    static func buildExpression(_ content: Content) -> Content { content }
    static func buildBlock(_ parts: Content...) -> Content { Content(parts) }
    static func buildArray(_ parts: [Content]) -> Content { Content(parts) }
    static func buildOptional(_ part: Content?) -> Content { part ?? Content() }
    static func buildEither(first part: Content) -> Content { part }
    static func buildEither(second part: Content) -> Content { part }
}

/// Lets a control read and write a view model's input.
@MainActor
struct Binding<Value> {
    let get: () -> Value
    let set: (Value) -> Void
}

extension Binding {
    init<Model: AnyObject>(_ model: Model, _ property: ReferenceWritableKeyPath<Model, Value>) {
        self.init(get: { model[keyPath: property] }, set: { model[keyPath: property] = $0 })
    }
}

/// An empty line.
struct Spacer: View {
    var body: Content { Text("") }
}
