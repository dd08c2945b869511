/// What a field's rules make of its value.
public enum Validation: Hashable, Sendable {
    /// Every rule accepts the value.
    case valid
    /// The value is waiting for a check that takes time.
    case pending
    /// A rule rejects the value, with this message for the user.
    case invalid(String)

    /// Why the value was rejected, if it was.
    public var message: String? {
        if case .invalid(let message) = self { message } else { nil }
    }
}
