import Foundation

extension String {
    /// A literal that is a key into a strings table, with the values that were interpolated into it.
    public struct LocalizationValue: Equatable, Sendable, ExpressibleByStringInterpolation {
        fileprivate var key: String
        fileprivate var arguments: [String] = []

        /// Makes a key with no values.
        public init(_ value: String) { key = value }

        /// Makes a key with no values.
        public init(stringLiteral value: String) { key = value }

        /// Makes a key that has a format specifier in the place of each value.
        public init(stringInterpolation: StringInterpolation) { self = stringInterpolation.value }

        /// Builds the key, with the specifiers that Xcode writes into a strings table.
        public struct StringInterpolation: StringInterpolationProtocol {
            fileprivate var value: LocalizationValue = LocalizationValue("")

            /// Starts an empty key.
            public init(literalCapacity: Int, interpolationCount: Int) {}

            /// Adds text.
            public mutating func appendLiteral(_ literal: String) {
                value.key += literal.replacingOccurrences(of: "%", with: "%%")
            }

            /// Adds a string, as `%@`.
            public mutating func appendInterpolation(_ string: String) { append(string, as: "%@") }

            /// Adds an integer, as `%lld`.
            public mutating func appendInterpolation(_ number: Int) { append(number.formatted(), as: "%lld") }

            /// Adds a number in the given format.
            public mutating func appendInterpolation(_ number: Double, specifier: String = "%lf") {
                append(String(format: specifier, locale: .current, number), as: specifier)
            }

            private mutating func append(_ text: String, as specifier: String) {
                value.key += specifier
                value.arguments.append(text)
            }
        }
    }

    /// Looks the key up in a `.strings` table, and fills in its values. A key that is not there stands for itself.
    public init(
        localized keyAndValue: LocalizationValue, table: String? = nil, bundle: Bundle? = nil,
        comment: StaticString? = nil
    ) {
        let format = (bundle ?? .main).localizedString(forKey: keyAndValue.key, value: nil, table: table)
        let arguments = keyAndValue.arguments
        var next = 0
        self =
            arguments.isEmpty
            ? format
            : format.replacing(#/%%|%(?:(\d+)\$)?[-+ #\d.]*l*[@a-zA-Z]/#) { specifier in
                if specifier.0 == "%%" { return "%" }
                defer { next += 1 }
                let index = specifier.1.flatMap { Int($0) }.map { $0 - 1 } ?? next
                return arguments.indices.contains(index) ? arguments[index] : ""
            }
    }
}
