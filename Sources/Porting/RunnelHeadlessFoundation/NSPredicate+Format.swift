import Foundation
import RunnelPortRuntime

extension NSPredicate {
    /// Makes a predicate with no condition, which a test may pass to a mock. Evaluating it traps.
    public convenience init(_: Void = ()) {
        self.init { _, _ in RunnelGap.trap("the value of an NSPredicate that has no condition") }
    }

    /// Makes a predicate that compares a string itself with another: `SELF MATCHES %@`, or likewise with `CONTAINS`,
    /// `BEGINSWITH` or `ENDSWITH`, each with or without `[c]`. Any other format traps when it is evaluated, and the
    /// trap names the line that made the predicate.
    public convenience init(
        format predicateFormat: String, _ args: any CVarArg..., file: StaticString = #filePath, line: UInt = #line
    ) {
        let syntax = #/\s*SELF\s+(MATCHES|CONTAINS|BEGINSWITH|ENDSWITH)\s*(\[c\])?\s*%@\s*/#.ignoresCase()
        self.init { object, _ in
            guard let match = predicateFormat.wholeMatch(of: syntax), let operand = args.first as? String else {
                RunnelGap.trap(
                    "NSPredicate's format strings, other than those that compare SELF with a string", file: file,
                    line: line)
            }
            guard let object else { return false }
            guard let text = object as? String else { RunnelGap.trap("NSPredicate on a value that is not a string") }
            return Self.compare(text, match.1.uppercased(), operand, ignoringCase: match.2 != nil)
        }
    }

    private static func compare(_ text: String, _ verb: String, _ operand: String, ignoringCase: Bool) -> Bool {
        let literal = NSRegularExpression.escapedPattern(for: operand)
        let patterns = [
            "MATCHES": #"\A(?:\#(operand))\z"#, "BEGINSWITH": #"\A"# + literal, "ENDSWITH": literal + #"\z"#,
        ]
        if operand.isEmpty, verb != "MATCHES" { return false }
        let options: NSRegularExpression.Options = [.dotMatchesLineSeparators, .anchorsMatchLines]
        guard
            let expression = try? NSRegularExpression(
                pattern: patterns[verb] ?? literal, options: options.union(ignoringCase ? .caseInsensitive : []))
        else { preconditionFailure("NSPredicate was given the invalid pattern \(operand).") }
        return expression.firstMatch(in: text, range: NSRange(text.startIndex..., in: text)) != nil
    }
}
