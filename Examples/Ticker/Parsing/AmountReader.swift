import Foundation

/// Why some text is not an amount. The raw value completes a sentence that starts with the text.
enum AmountError: String, Error {
    case notANumber = "is not a number."
    case notPositive = "is not above zero."
    case outOfRange = "has more than 18 digits."
    case ambiguous = "may be thousands or decimals. Leave out the separator, or add a decimal place."
}

/// Reads positive amounts as people and spreadsheets write them: `1234.5`, `1.234,50`, `$1,234.50`, `1 234,5 €`, `1.2E+3`.
///
/// Only `1,234` and `1.234` can be read in two ways. The last amount that showed its decimal mark decides.
/// Foundation's parsers will not do: they stop at what they do not know, and so read `1.234,50` as 1.234.
struct AmountReader {
    /// The product of two amounts then fits the 38 digits of a `Decimal`, so conversion is exact.
    private static let maximumDigits: Int = 18

    private(set) var shownMark: Character?

    /// Whether `text` is an amount under either decimal mark.
    static func mayBeAmount(_ text: String) -> Bool {
        var reader = AmountReader(shownMark: ".")
        return (try? reader.amount(from: text, usualMark: ".")) != nil
    }

    /// - Parameter usualMark: The mark that is taken for a decimal one when nothing shows otherwise.
    mutating func amount(from text: String, usualMark: Character) throws(AmountError) -> Decimal {
        if let plain = plainAmount(text, usualMark: usualMark) { return plain }

        var number = Self.withoutCurrency(text)
        if let sign = number.first, "-−(".contains(sign), number.contains(where: \.isNumber) { throw .notPositive }
        if number.first == "+" { number.removeFirst() }

        var exponent = 0
        if let letter = number.firstIndex(where: { $0 == "e" || $0 == "E" }) {
            guard let power = Int16(number[letter...].dropFirst()) else { throw .notANumber }
            (number, exponent) = (number[..<letter], Int(power))
        }

        let mark = try decimalMark(in: number, usual: usualMark, hasExponent: exponent != 0)
        let whole = number[..<(mark ?? number.endIndex)]
        let fraction = number[whole.endIndex...].dropFirst()
        let digits = try Self.ungrouped(whole) + fraction
        guard !digits.isEmpty, digits.allSatisfy(\.isASCIIDigit) else { throw .notANumber }
        let amount = try Self.decimal(digits: digits, exponent: exponent - fraction.count)
        if let mark, !Self.mayBeThousands(whole, fraction) { shownMark = number[mark] }
        return amount
    }

    /// The fast path for the likes of `101.25` and `101,25`, which is nearly every line of a live feed.
    private mutating func plainAmount(_ text: String, usualMark: Character) -> Decimal? {
        guard text.utf8.count <= Self.maximumDigits else { return nil }
        var (significand, places) = (0, 0)
        var mark: Character?
        for byte in text.utf8 {
            if byte >= UInt8(ascii: "0"), byte <= UInt8(ascii: "9") {
                significand = significand * 10 + Int(byte - UInt8(ascii: "0"))
                if mark != nil { places += 1 }
            } else if mark == nil, byte == UInt8(ascii: ".") || byte == UInt8(ascii: ",") {
                mark = Character(Unicode.Scalar(byte))
            } else {
                return nil
            }
        }
        guard significand > 0, places != 3 || mark == shownMark ?? usualMark else { return nil }
        if places != 3 { shownMark = mark ?? shownMark }
        return Decimal(sign: .plus, exponent: -places, significand: Decimal(significand))
    }

    private func decimalMark(
        in number: Substring, usual: Character, hasExponent: Bool
    ) throws(AmountError) -> String.Index? {
        guard let last = number.lastIndex(where: { $0 == "." || $0 == "," }) else { return nil }
        let (mark, whole, fraction) = (number[last], number[..<last], number[last...].dropFirst())
        if whole.contains(mark) { return nil }

        guard Self.mayBeThousands(whole, fraction), !hasExponent else { return last }
        guard let shownMark else {
            guard mark == usual else { throw (whole + fraction).allSatisfy(\.isASCIIDigit) ? .ambiguous : .notANumber }
            return last
        }
        return mark == shownMark ? last : nil
    }

    private static func mayBeThousands(_ whole: Substring, _ fraction: Substring) -> Bool {
        fraction.count == 3 && (1...3).contains(whole.count) && whole.first != "0"
    }

    /// Takes out separators, provided that they stand between thousands (or lakhs), so a date is not read as a price.
    private static func ungrouped(_ whole: Substring) throws(AmountError) -> String {
        guard let separator = whole.first(where: { !$0.isASCIIDigit }) else { return String(whole) }
        let groups = whole.split(separator: separator, omittingEmptySubsequences: false)
        guard separator.isWhitespace || ".,'’".contains(separator),
            (1...3).contains(groups[0].count), groups.last?.count == 3,
            groups.dropFirst().allSatisfy({ (2...3).contains($0.count) })
        else { throw .notANumber }
        return groups.joined()
    }

    private static func decimal(digits: String, exponent: Int) throws(AmountError) -> Decimal {
        guard let first = digits.firstIndex(where: { $0 != "0" }), let last = digits.lastIndex(where: { $0 != "0" })
        else { throw .notPositive }
        let significant = digits[first...last]
        let exponent = exponent + digits[last...].count - 1
        guard max(significant.count + max(exponent, 0), -exponent) <= maximumDigits, let value = Int(significant)
        else { throw .outOfRange }
        return Decimal(sign: .plus, exponent: exponent, significand: Decimal(value))
    }

    /// Drops a currency's sign or code from either end.
    private static func withoutCurrency(_ text: String) -> Substring {
        let isPadding: (Character) -> Bool = { $0.isCurrencySymbol || $0.isWhitespace }
        var rest = text[...]
        if currencyCodes.contains(String(rest.prefix(3))) {
            rest.removeFirst(3)
        } else if currencyCodes.contains(String(rest.suffix(3))) {
            rest.removeLast(3)
        }
        while rest.last.map(isPadding) == true { rest.removeLast() }
        return rest.drop(while: isPadding)
    }

    private static let currencyCodes: Set<String> = Set(Locale.commonISOCurrencyCodes)
}

extension Character {
    fileprivate var isASCIIDigit: Bool { isASCII && isWholeNumber }
}
