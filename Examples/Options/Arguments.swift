import Foundation
import ShowcaseSupport

/// The words after an app's command, which its options take out one by one: named options first, then operands.
///
/// An option is `--name value` or `--name=value`. Everything after `--` is an operand.
struct Arguments {
    let environment: [String: String]

    /// Whether the app will be open to input, so that nothing has to be given up front.
    var isInteractive: Bool = false

    private(set) var app: ExampleApp?
    private var words: [String]
    private var verbatim: [String]

    init(_ all: [String], environment: [String: String]) {
        words = Array(all.prefix { $0 != "--" })
        verbatim = Array(all.dropFirst(words.count + 1))
        self.environment = environment
    }

    /// Takes an option that has no value, and returns whether it was there.
    mutating func flag(_ name: String) -> Bool {
        defer { words.removeAll { $0 == name } }
        return words.contains(name)
    }

    mutating func text(_ name: String) throws -> String? {
        let isOption: (String) -> Bool = { $0 == name || $0.hasPrefix(name + "=") }
        guard let index = words.firstIndex(where: isOption) else { return nil }
        let word = words.remove(at: index)
        guard !words.contains(where: isOption) else { throw Problem("\(name) is given more than once.") }
        if word != name { return String(word.dropFirst(name.count + 1)) }
        guard index < words.count, !words[index].hasPrefix("--") else { throw Problem("\(name) needs a value.") }
        return words.remove(at: index)
    }

    /// Takes an option whose value `parse` accepts. `expected` completes "--name must be …".
    mutating func value<Value>(_ name: String, expected: String, parse: (String) -> Value?) throws -> Value? {
        guard let text = try text(name) else { return nil }
        guard let value = parse(text) else {
            throw Problem("\(name) must be \(expected), not \(text.debugDescription).")
        }
        return value
    }

    mutating func choice<Choice: CaseIterable & RawRepresentable<String>>(_ name: String) throws -> Choice? {
        try value(name, expected: "one of \(Choice.names)") { Choice(rawValue: $0.lowercased()) }
    }

    mutating func integer(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
        try value(name, expected: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
            Int($0).flatMap { range.contains($0) ? $0 : nil }
        }
    }

    mutating func webAddress(_ name: String) throws -> URL? {
        guard let text = try text(name) else { return nil }
        // The address is not repeated in the message, since it may hold a password.
        guard let url = URL(webAddress: text) else { throw Problem("\(name) must be an http:// or https:// URL.") }
        return url
    }

    /// Takes the words that are not options.
    mutating func operands() throws -> [String] {
        if let option = words.first(where: { $0.hasPrefix("-") && $0 != "-" }) {
            throw Problem("Unknown option \(option.prefix { $0 != "=" }.debugDescription).")
        }
        defer { (words, verbatim) = ([], []) }
        return words + verbatim
    }

    /// Takes the first word, which names the app.
    mutating func takeApp() throws -> ExampleApp? {
        guard let command = words.first, !command.hasPrefix("-") else { return nil }
        app = ExampleApp(rawValue: words.removeFirst())
        if app != nil { return app }
        throw Problem("Unknown app \(command.debugDescription). The apps are \(ExampleApp.names).")
    }
}

extension CaseIterable where Self: RawRepresentable<String> {
    fileprivate static var names: String { allCases.map(\.rawValue).joined(separator: ", ") }
}
