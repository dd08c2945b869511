import Foundation
import ShowcaseSupport

/// The words after an app's command, which its options take out one by one: named options first, then operands.
///
/// An option is `--name value` or `--name=value`. Everything after `--` is an operand.
package struct Arguments {
    package let environment: [String: String]

    /// Whether the app will be open to input, so that nothing has to be given up front.
    package internal(set) var isInteractive: Bool = false

    private var words: [String]
    private var verbatim: [String]

    package init(_ all: [String], environment: [String: String] = [:]) {
        words = Array(all.prefix { $0 != "--" })
        verbatim = Array(all.dropFirst(words.count + 1))
        self.environment = environment
    }

    /// Takes an option that has no value, and returns whether it was there.
    package mutating func flag(_ name: String) -> Bool {
        defer { words.removeAll { $0 == name } }
        return words.contains(name)
    }

    package mutating func text(_ name: String) throws(UsageError) -> String? {
        let isOption: (String) -> Bool = { $0 == name || $0.hasPrefix(name + "=") }
        guard let index = words.firstIndex(where: isOption) else { return nil }
        let word = words.remove(at: index)
        guard !words.contains(where: isOption) else { throw UsageError("\(name) is given more than once.") }
        if word != name { return String(word.dropFirst(name.count + 1)) }
        guard index < words.count, !words[index].hasPrefix("--") else { throw UsageError("\(name) needs a value.") }
        return words.remove(at: index)
    }

    /// Takes an option whose value `parse` accepts. `expected` completes "--name must be …".
    package mutating func value<Value>(
        _ name: String, expected: String, parse: (String) -> Value?
    ) throws(UsageError) -> Value? {
        guard let text = try text(name) else { return nil }
        guard let value = parse(text) else { throw UsageError("\(name) must be \(expected), not \(quoted(text)).") }
        return value
    }

    package mutating func choice<Choice: CaseIterable & RawRepresentable<String>>(
        _ name: String
    ) throws(UsageError) -> Choice? {
        let names = Choice.allCases.map(\.rawValue).joined(separator: ", ")
        return try value(name, expected: "one of \(names)") { Choice(rawValue: $0.lowercased()) }
    }

    package mutating func integer(_ name: String, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
        try value(name, expected: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
            Int($0).flatMap { range.contains($0) ? $0 : nil }
        }
    }

    package mutating func webAddress(_ name: String) throws(UsageError) -> URL? {
        guard let text = try text(name) else { return nil }
        // The address is not repeated in the message, since it may hold a password.
        guard let url = URL(webAddress: text) else { throw UsageError("\(name) must be an http:// or https:// URL.") }
        return url
    }

    /// Takes the words that are not options.
    package mutating func operands() throws(UsageError) -> [String] {
        if let option = words.first(where: { $0.hasPrefix("-") && $0 != "-" }) {
            throw UsageError("Unknown option \(quoted(String(option.prefix { $0 != "=" }))).")
        }
        defer { (words, verbatim) = ([], []) }
        return words + verbatim
    }

    /// Takes the first word, which names the app.
    mutating func command() -> String? {
        words.first?.hasPrefix("-") == false ? words.removeFirst() : nil
    }
}

/// In quotes, with control characters escaped.
func quoted(_ text: String) -> String {
    text.debugDescription
}
