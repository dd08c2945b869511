import Foundation
import RunnelPortRuntime

extension RunnelFoundation {
    /// Fills in a format, which may have come from a `.stringsdict` or a string catalog with plural rules.
    public static func string(format: String, locale: Locale?, arguments: [any CVarArg]) -> String {
        guard format.contains("#@") else { return String(format: format, locale: locale, arguments: arguments) }
        return PluralFormatter(locale: locale, arguments: arguments).filled(format, startingAt: 0)
    }
}

/// Reads the formats that `PluralFormat` writes into a bundle, in which a variable is its rule as JSON in Base64.
private struct PluralFormatter {
    let locale: Locale?
    let arguments: [any CVarArg]

    func filled(_ format: String, startingAt start: Int) -> String {
        var next = start
        return format.replacing(#/%%|%(?:(\d+)\$)?(?:#@([^@]+)@|([-+ #'\d.]*[hlqLzjt]*[@a-zA-Z]))/#) { match in
            if match.0 == "%%" { return "%" }
            let position = match.1.flatMap { Int($0) } ?? next + 1
            if match.1 == nil { next += 1 }
            if let rule = match.2 { return text(of: rule, position: position) }
            return String(format: "%" + (match.3 ?? ""), locale: locale, argument(at: position))
        }
    }

    /// The text that a plural rule chooses. At position 0, the first number among the arguments decides, and the text
    /// may use every argument.
    private func text(of rule: Substring, position: Int) -> String {
        guard let json = Data(base64Encoded: String(rule)),
            let forms = try? JSONDecoder().decode([String: String].self, from: json)
        else { RunnelGap.trap("a plural rule that is in no table of the app's") }
        let counted = position == 0 ? arguments : [argument(at: position)]
        guard let count = counted.lazy.compactMap(Self.number).first else {
            RunnelGap.trap("a plural rule that is given no number")
        }
        let form = (count == 0 ? forms["zero"] : nil) ?? forms[category(of: count)] ?? forms["other"]
        return filled(form ?? "", startingAt: max(position - 1, 0))
    }

    private func argument(at position: Int) -> any CVarArg {
        guard arguments.indices.contains(position - 1) else { RunnelGap.trap("a format that has too few arguments") }
        return arguments[position - 1]
    }

    private static func number(_ argument: any CVarArg) -> Double? {
        (argument as? any BinaryInteger).map { Double($0) } ?? (argument as? any BinaryFloatingPoint).map { Double($0) }
    }

    /// As on Apple platforms, the locale decides, and not the language of the table.
    private func category(of count: Double) -> String {
        let language = (locale ?? .current).language.languageCode?.identifier ?? "en"
        switch language {
        case "en", "de", "nl", "sv", "nb", "fi", "et", "el", "hu", "bg", "tr": return abs(count) == 1 ? "one" : "other"
        case "ja", "ko", "zh", "th", "vi", "id": return "other"
        default: RunnelGap.trap("the plural rules of the language \(language)")
        }
    }
}
