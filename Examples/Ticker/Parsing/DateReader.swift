import Foundation
import ShowcaseSupport

/// The order of the parts in a date such as 01/02/03. The raw value is its name on the command line.
public enum DateOrder: String, CaseIterable, Sendable {
    case dmy, mdy, ymd
}

/// A time in seconds for each order that its date may be in, or a single one under `nil` if the date leaves no doubt.
typealias Readings = [DateOrder?: TimeInterval]

/// Reads the dates of one file, and rules out an order as soon as a date does not fit it.
///
/// Foundation's parsers must be told the format, and take `01/02/2024` one way without a word.
struct DateReader {
    private var orders: [DateOrder]
    /// Rows come in runs of one day, which is then read once.
    private var latest: (text: Substring, readings: Readings) = ("", [:])

    init(order: DateOrder? = nil) {
        orders = order.map { [$0] } ?? DateOrder.allCases
    }

    /// Whether `text` spells out a date, as a mere number does not.
    static func isDate(_ text: String, needsDay: Bool) -> Bool {
        var reader = DateReader()
        return parts(of: splittingClock(text).day).count >= (needsDay ? 3 : 2) && !reader.readings(of: text).isEmpty
    }

    /// The readings of a date, which a time of day may follow. There are none if it is no date.
    mutating func readings(of text: String) -> Readings {
        let (day, clock) = Self.splittingClock(text)
        guard let seconds = clock.isEmpty ? 0 : Self.seconds(onClock: clock) else { return [:] }
        if day != latest.text { latest = (day, readings(ofDay: day)) }
        return latest.readings.mapValues { $0 + seconds }
    }

    /// The seconds in `16:00`, `160000`, `4:00 PM EST`, `16:00:00.25-05:00` or a Unix time. A zone's name is ignored.
    static func seconds(onClock text: Substring) -> TimeInterval? {
        if let digits = Int(text) {
            return Double(digits > 235_959 ? digits : digits / 10_000 * 3600 + digits / 100 % 100 * 60 + digits % 100)
        }
        let figures = text.prefix { $0.isNumber || $0 == ":" || $0 == "." }
        let parts = figures.split(separator: ":").compactMap { Double($0) }
        let rest = text[figures.endIndex...].lowercased().filter { !$0.isWhitespace && $0 != "." && $0 != ":" }
        let zone = rest.drop(while: \.isLetter)
        guard (2...3).contains(parts.count), let offset = zone.isEmpty ? 0 : Int(zone) else { return nil }
        let half: Double? = rest.hasPrefix("am") ? 0 : rest.hasPrefix("pm") ? 12 : nil
        let hour = half.map { $0 + parts[0].truncatingRemainder(dividingBy: 12) } ?? parts[0]
        let minutesAhead = offset.magnitude < 24 ? offset * 60 : offset / 100 * 60 + offset % 100
        return (hour * 60 + parts[1] - Double(minutesAhead)) * 60 + (parts.count == 3 ? parts[2] : 0)
    }

    private static func splittingClock(_ text: String) -> (day: Substring, clock: Substring) {
        guard let colon = text.firstIndex(of: ":") else { return (text[...], "") }
        let start = text[..<colon].lastIndex { !$0.isNumber }.map(text.index(after:)) ?? text.startIndex
        return (text[..<start], text[start...])
    }

    private mutating func readings(ofDay text: Substring) -> Readings {
        var parts = Self.parts(of: text)
        if parts.count == 1, parts[0].count == 8, Int(parts[0]) != nil {
            let lengths = parts[0].dropFirst(4).prefix(2) <= "12" ? [0..<4, 4..<6, 6..<8] : [0..<2, 2..<4, 4..<8]
            parts = lengths.map { String(Array(parts[0])[$0]) }
        } else if let count = Double(text), count.isFinite {
            // It is taken for a spreadsheet's day number. Unix time and years then still fall in the right order.
            return [nil: (count - 25_569) * 86_400]
        }

        if let named = parts.firstIndex(where: { Int($0) == nil }) {
            // With the month known, the year is the long number, or else the last.
            let month = Self.months[parts.remove(at: named)].map(String.init) ?? ""
            if parts.first?.count != 4 { parts.reverse() }
            guard parts.count == 2 || parts.first?.count == 4 else { return [:] }
            parts.insert(month, at: 1)
        } else if parts.first?.count != 4 {
            let fitting = orders.compactMap { order in Self.midnight(of: parts, in: order).map { (order, $0) } }
            if !fitting.isEmpty { orders = fitting.map(\.0) }
            return Readings(uniqueKeysWithValues: fitting.map { ($0, $1) })
        }
        return Self.midnight(of: parts.count == 2 ? parts + ["1"] : parts, in: .ymd).map { [nil: $0] } ?? [:]
    }

    /// The numbers and the words, without those that say nothing of the date.
    private static func parts(of text: Substring) -> [String] {
        let key = String(text).searchKey
        let words = key.split { !($0.isASCII && $0.isLetter) }.map(String.init)
        // "Mar" may be a Tuesday.
        let month = words.last { months[$0] != nil }
        return words.filter { $0 == month || !fillers.contains($0) } + key.split { !$0.isNumber }.map(String.init)
    }

    private static func midnight(of parts: [String], in order: DateOrder) -> TimeInterval? {
        guard parts.count == 3 else { return nil }
        let fields = Dictionary(uniqueKeysWithValues: zip(order.rawValue, parts))
        guard let yearText = fields["y"], [2, 4].contains(yearText.count), var year = Int(yearText),
            let month = fields["m"].flatMap({ Int8($0) }), let day = fields["d"].flatMap({ Int8($0) })
        else { return nil }
        if yearText.count == 2 { year += year < 70 ? 2000 : 1900 }
        let date = DateComponents(calendar: .utc, year: year, month: Int(month), day: Int(day))
        return date.isValidDate ? date.date?.timeIntervalSince1970 : nil
    }

    private static let calendars: [Calendar] = ["en", "de", "es", "fr", "it", "nl", "pl", "pt"]
        .map { Locale(identifier: $0).calendar }

    private static let months: [String: Int] = Dictionary(
        calendars.flatMap { [$0.monthSymbols, $0.shortMonthSymbols] }.flatMap { zip($0.map(word), 1...) },
        uniquingKeysWith: { first, _ in first })

    private static let fillers: Set<String> = Set(
        calendars.flatMap { $0.weekdaySymbols + $0.shortWeekdaySymbols }.map(word)
            + ["t", "utc", "st", "nd", "rd", "th", "of", "de"])

    private static func word(_ name: String) -> String { name.searchKey.filter(\.isLetter) }
}
