import Foundation

/// A unit that the two formatters count in, under each name that Foundation has for it, and in English.
struct TimeUnit: Sendable {
    let component: Calendar.Component
    let flag: NSCalendar.Unit
    let field: Date.ComponentsFormatStyle.Field
    let word: String
    let shortWord: String
    let letters: String

    /// From the largest to the smallest.
    static let all: [TimeUnit] = [
        TimeUnit(component: .year, flag: .year, field: .year, word: "year", shortWord: "yr", letters: "y"),
        TimeUnit(component: .month, flag: .month, field: .month, word: "month", shortWord: "mth", letters: "mo"),
        TimeUnit(
            component: .weekOfMonth, flag: .weekOfMonth, field: .week, word: "week", shortWord: "wk", letters: "w"),
        TimeUnit(component: .day, flag: .day, field: .day, word: "day", shortWord: "day", letters: "d"),
        TimeUnit(component: .hour, flag: .hour, field: .hour, word: "hour", shortWord: "hr", letters: "h"),
        TimeUnit(component: .minute, flag: .minute, field: .minute, word: "minute", shortWord: "min", letters: "m"),
        TimeUnit(component: .second, flag: .second, field: .second, word: "second", shortWord: "sec", letters: "s"),
    ]

    var isOnAClock: Bool { [.hour, .minute, .second].contains(component) }

    func text(_ amount: Int, in style: DateComponentsFormatter.UnitsStyle) -> String {
        let english = Locale(identifier: "en_US")
        let number = amount.formatted(.number.locale(english))
        let plural = amount == 1 ? "" : "s"
        let short = isOnAClock ? shortWord : shortWord + plural
        switch style {
        case .positional, .abbreviated: return number + letters
        case .brief: return number + short
        case .short: return "\(number) \(short)"
        case .full: return "\(number) \(word)\(plural)"
        case .spellOut:
            let speller = NumberFormatter()
            speller.locale = english
            speller.numberStyle = .spellOut
            return "\(speller.string(from: NSNumber(value: amount)) ?? number) \(word)\(plural)"
        }
    }
}
