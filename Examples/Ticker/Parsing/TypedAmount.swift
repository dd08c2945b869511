import Foundation

/// An optional amount in a text field.
public struct TypedAmount {
    private(set) var value: Decimal?

    /// Why the text is not an amount, or `nil` if it is one or is empty.
    public private(set) var problem: String?

    public init(_ text: String) {
        let text = text.narrowed.trimmed
        guard !text.isEmpty else { return }
        do {
            var reader = AmountReader()
            value = try reader.amount(from: text, usualMark: ".")
        } catch {
            problem = "\(text.quoted) \(error.rawValue)"
        }
    }
}
