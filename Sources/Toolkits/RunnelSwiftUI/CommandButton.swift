#if canImport(SwiftUI)
import SwiftUI

/// A button that executes a `Command`, is enabled only while the command is, and shows progress while it runs.
///
///     CommandButton(model.submit) { Text("Log In") }
public struct CommandButton<Input, Output, Label: View>: View {
    @ObservedObject private var command: Command<Input, Output>
    private let input: Input
    private let label: Label

    /// Makes a button that executes `command` with `input`.
    public init(_ command: Command<Input, Output>, input: Input, @ViewBuilder label: () -> Label) {
        _command = ObservedObject(wrappedValue: command)
        self.input = input
        self.label = label()
    }

    /// Makes a button for a command that takes no input.
    public init(_ command: Command<Input, Output>, @ViewBuilder label: () -> Label) where Input == Void {
        self.init(command, input: (), label: label)
    }

    /// The button.
    public var body: some View {
        Button {
            command.execute(input)
        } label: {
            HStack(spacing: 8) {
                label
                if command.isRunning { ProgressView() }
            }
        }
        .disabled(!command.isEnabled)
    }
}
#endif
