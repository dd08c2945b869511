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
package protocol View {
    @ViewBuilder var body: Content { get }
}

/// A stack of views, flattened to the blocks that draw them.
package struct Content {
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
package enum ViewBuilder {
    package static func buildExpression(_ view: some View) -> Content { view.body }
    package static func buildExpression(_ content: Content) -> Content { content }
    package static func buildBlock(_ parts: Content...) -> Content { Content(parts) }
    package static func buildArray(_ parts: [Content]) -> Content { Content(parts) }
    package static func buildOptional(_ part: Content?) -> Content { part ?? Content() }
    package static func buildEither(first part: Content) -> Content { part }
    package static func buildEither(second part: Content) -> Content { part }
}

/// Lets a control read and write a view model's input.
@MainActor
package struct Binding<Value> {
    let get: () -> Value
    let set: (Value) -> Void

    package init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {
        self.get = get
        self.set = set
    }

    package init<Model: AnyObject>(_ model: Model, _ property: ReferenceWritableKeyPath<Model, Value>) {
        self.init(get: { model[keyPath: property] }, set: { model[keyPath: property] = $0 })
    }
}

/// An empty line.
package struct Spacer: View {
    package init() {}

    package var body: Content { Text("") }
}
