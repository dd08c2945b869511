import Foundation

/// Words the time from one date to another, such as "2 hours ago" or "tomorrow", in any locale.
open class RelativeDateTimeFormatter: Formatter {
    /// Whether to say "1 day ago" or "yesterday".
    public enum DateTimeStyle: Int, Sendable {
        case numeric, named
    }

    /// How long the words are.
    public enum UnitsStyle: Int, Sendable {
        case full, spellOut, short, abbreviated
    }

    /// Whether to say "1 day ago", which is the default, or "yesterday".
    open var dateTimeStyle: DateTimeStyle = .numeric

    /// How long the words are.
    open var unitsStyle: UnitsStyle = .full

    /// Where in a sentence the text will stand.
    open var formattingContext: Formatter.Context = .unknown

    private var chosenCalendar: Calendar?
    private var chosenLocale: Locale?

    /// The calendar that counts the units. Setting nil restores the user's.
    open var calendar: Calendar! {
        get { chosenCalendar ?? .autoupdatingCurrent }
        set { chosenCalendar = newValue }
    }

    /// The language of the text. Setting nil restores the calendar's.
    open var locale: Locale! {
        get { chosenLocale ?? calendar.locale ?? .autoupdatingCurrent }
        set { chosenLocale = newValue }
    }

    /// Words the largest whole unit that lies between the dates.
    open func localizedString(for date: Date, relativeTo referenceDate: Date) -> String {
        localizedString(
            from: calendar.dateComponents(Set(TimeUnit.all.map(\.component)), from: referenceDate, to: date))
    }

    /// Words the largest whole unit of an interval from now.
    open func localizedString(fromTimeInterval timeInterval: TimeInterval) -> String {
        let now = Date()
        return localizedString(for: now + timeInterval, relativeTo: now)
    }

    /// Words the largest unit that is not zero, or else the smallest that is set.
    open func localizedString(from dateComponents: DateComponents) -> String {
        let amounts = TimeUnit.all.compactMap { unit in dateComponents.value(for: unit.component).map { (unit, $0) } }
        guard let (unit, amount) = amounts.first(where: { $0.1 != 0 }) ?? amounts.last else { return "" }

        // The format style has every locale's words, but it rounds. So it is given an exact number of one unit.
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = .gmt
        let start = Date(timeIntervalSinceReferenceDate: 0)
        guard let end = calendar.date(byAdding: unit.component, value: amount, to: start) else { return "" }
        let widths: [Date.RelativeFormatStyle.UnitsStyle] = [.wide, .spellOut, .abbreviated, .narrow]
        return Date.AnchoredRelativeFormatStyle(
            anchor: end, allowedFields: [unit.field], presentation: dateTimeStyle == .named ? .named : .numeric,
            unitsStyle: widths[unitsStyle.rawValue], locale: locale, calendar: calendar,
            capitalizationContext: capitalization
        ).format(start)
    }

    open override func string(for obj: Any?) -> String? {
        (obj as? Date).map { localizedString(for: $0, relativeTo: Date()) }
    }

    private var capitalization: FormatStyleCapitalizationContext {
        switch formattingContext {
        case .beginningOfSentence: .beginningOfSentence
        case .listItem: .listItem
        case .standalone: .standalone
        default: .unknown
        }
    }
}
