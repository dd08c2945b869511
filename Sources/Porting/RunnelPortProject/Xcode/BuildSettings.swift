import Foundation

/// A target's build settings, as layers of assignments in which a later one may inherit from an earlier one.
struct BuildSettings {
    /// What the conditions in brackets are matched against.
    private let context: [String: String]
    /// The values that each setting has been given, in order.
    private var assignments: [String: [String]] = [:]

    init(configuration: String) {
        context = ["sdk": "iphonesimulator", "arch": "arm64", "config": configuration, "variant": "normal"]
    }

    /// Does nothing if `key` has a condition that does not hold, as `NAME[sdk=macosx*]` has.
    mutating func assign(_ value: String, to key: String) {
        let parts = key.split { "[],".contains($0) }.map { String($0).trimmed }.filter { !$0.isEmpty }
        let holds = parts.dropFirst().allSatisfy { condition in
            let sides = condition.split(separator: "=").map { String($0).trimmed }
            return sides.count == 2 && context[sides[0]]?.matches(pattern: sides[1]) == true
        }
        if holds, let name = parts.first { assignments[name, default: []].append(value) }
    }

    /// Adds a layer. A key with a condition sorts after the plain one, and so overrides it.
    mutating func assign(_ layer: [String: Any]) {
        for (key, value) in layer.sorted(by: { $0.key < $1.key }) {
            assign((value as? [String])?.joined(separator: " ") ?? "\(value)", to: key)
        }
    }

    subscript(name: String) -> String { value(of: name, within: [:]).trimmed }

    func isOn(_ name: String) -> Bool { ["yes", "true", "1"].contains(self[name].lowercased()) }

    /// A setting that is a list. Quotes and backslashes keep a space in an item.
    func list(_ name: String) -> [String] {
        self[name].matches(of: #/(?:"[^"]*"|'[^']*'|\\.|\S)+/#).map { $0.output.filter { !#""'\"#.contains($0) } }
            .map { String($0) }
    }

    /// The rest of each name that starts with `prefix`.
    func names(after prefix: String) -> [String] {
        assignments.keys.filter { $0.hasPrefix(prefix) }.map { String($0.dropFirst(prefix.count)) }.sorted()
    }

    /// `text` with each `$(NAME)`, `${NAME}` and `$NAME` filled in.
    func expanding(_ text: String) -> String { expanding(text, of: nil, within: [:]) }

    /// `open` has the layer that is being expanded for each setting under way. Another mention of such a setting gets
    /// the layer below, which is what `inherited` means, and is why a cycle ends.
    private func value(of name: String, within open: [String: Int]) -> String {
        guard let values = assignments[name] else { return "" }
        let layer = (open[name] ?? values.count) - 1
        return layer < 0 ? "" : expanding(values[layer], of: name, within: open.merging([name: layer]) { $1 })
    }

    private func expanding(_ text: String, of owner: String?, within open: [String: Int]) -> String {
        var rest = text[...]

        func lookUp(_ reference: String) -> String {
            let parts = reference.split(separator: ":").map(String.init)
            let name = parts.first == "inherited" ? owner : parts.first
            return parts.dropFirst().reduce(name.map { value(of: $0, within: open) } ?? "", Self.modify)
        }

        func read(until end: Character?) -> String {
            var result = ""
            while let character = rest.popFirst(), character != end {
                guard character == "$" else {
                    result.append(character)
                    continue
                }
                let word = String(rest.prefix { $0.isLetter || $0.isNumber || $0 == "_" })
                if let closing = ["(": ")", "{": "}"][rest.first] as Character?, rest.contains(closing) {
                    rest.removeFirst()
                    result += lookUp(read(until: closing))
                } else if assignments[word] != nil || word == "inherited" {
                    rest.removeFirst(word.count)
                    result += lookUp(word)
                } else {
                    result.append(character)
                }
            }
            return result
        }
        return read(until: nil)
    }

    private static func modify(_ value: String, by modifier: String) -> String {
        switch modifier {
        case "lower": value.lowercased()
        case "upper": value.uppercased()
        case "identifier", "c99extidentifier": value.moduleName
        case "rfc1034identifier":
            String(value.map { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == ".") ? $0 : "-" })
        case "file": value.fileName
        case "base": value.fileName.withoutExtension
        case "dir": String(value.dropLast(value.fileName.count))
        case "suffix": String(value.dropFirst(value.withoutExtension.count))
        case _ where modifier.hasPrefix("default=") && value.isEmpty: String(modifier.trimmingPrefix("default="))
        default: value
        }
    }
}
