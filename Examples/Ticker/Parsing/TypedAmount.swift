import Foundation

/// An optional amount in a text field.
package struct TypedAmount {
    private(set) var value: Decimal?

    /// Why the text is not an amount, or `nil` if it is one or is empty.
    package private(set) var problem: String?

    package init(_ text: String) {
        let text = text.narrowed.trimmed
        guard !text.isEmpty else { return }
        do {
            var reader = AmountReader()
            value = try reader.amount(from: text, usualMark: ".")
        } catch {
            problem = "\(text.quoted) \(error.explanation)"
        }
    }
}
