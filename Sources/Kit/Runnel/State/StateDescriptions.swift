// What state types print as. A field's value and a command's result may be secrets, so they are left out.

extension Pager: CustomStringConvertible {
    /// Its state, such as `Pager(items: 20, phase: loading, isRefreshing: false)`.
    public nonisolated var description: String {
        describe(self, as: "Pager") {
            ["items": $0.items.count, "phase": $0.phase, "isRefreshing": $0.state.isRefreshing]
        }
    }
}

extension Command: CustomStringConvertible {
    /// Its state, such as `Command(isEnabled: true, isRunning: false, hasResult: true)`, with any failure.
    public nonisolated var description: String {
        describe(self, as: "Command") {
            [
                "isEnabled": $0.isEnabled, "isRunning": $0.isRunning, "hasResult": $0.result != nil,
                "failure": $0.failure,
            ]
        }
    }
}

extension ValidatedField: CustomStringConvertible {
    /// Its state without its value, such as `ValidatedField(validation: pending, isTouched: true)`.
    public nonisolated var description: String {
        describe(self, as: "ValidatedField") { ["validation": $0.validation, "isTouched": $0.isTouched] }
    }
}

extension FormState: CustomStringConvertible {
    /// Its state, such as `FormState(isValid: false, isPending: true)`.
    public nonisolated var description: String {
        describe(self, as: "FormState") { ["isValid": $0.isValid, "isPending": $0.isPending] }
    }
}

/// Anything may print an object from any thread, but only the main actor may read its state.
private func describe<Object: Sendable>(
    _ object: Object, as name: String, properties: @MainActor (Object) -> KeyValuePairs<String, Any?>
) -> String {
    guard MainActor.isCurrent else { return "\(name)(on the main actor)" }
    return MainActor.assumeIsolated {
        let parts = properties(object).compactMap { name, value in value.map { "\(name): \($0)" } }
        return "\(name)(\(parts.joined(separator: ", ")))"
    }
}
