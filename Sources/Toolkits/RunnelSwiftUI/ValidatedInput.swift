#if canImport(SwiftUI)
import SwiftUI

extension ValidatedField {
    /// Reads and writes the value. A view that uses it must observe the field, or a model that forwards its changes.
    public var binding: Binding<Value> {
        Binding(get: { self.value }, set: { self.value = $0 })
    }
}

/// A control for a `ValidatedField`, with the field's message under it.
///
///     ValidatedInput(model.username) { text in TextField("User name", text: text) }
///
/// The field is touched when the control loses the focus, so no message shows before then.
public struct ValidatedInput<Value: Equatable, Control: View>: View {
    @ObservedObject private var field: ValidatedField<Value>
    @FocusState private var isFocused: Bool
    private let control: (Binding<Value>) -> Control

    /// Makes a view that observes `field`, and hands `control` a binding to its value.
    public init(_ field: ValidatedField<Value>, @ViewBuilder control: @escaping (Binding<Value>) -> Control) {
        _field = ObservedObject(wrappedValue: field)
        self.control = control
    }

    /// The control and the message.
    public var body: some View {
        VStack(alignment: .leading, spacing: 4) {
            control(field.binding).focused($isFocused)
            if let message = field.message {
                Text(message).font(.footnote).foregroundColor(.red)
            }
        }
        .onChange(of: isFocused) { isFocused in
            if !isFocused { field.touch() }
        }
    }
}
#endif
