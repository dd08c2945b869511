import Foundation

extension Calendar {
    /// The Gregorian calendar in UTC, whatever the user's settings.
    package static let utc: Calendar = {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = .gmt
        return calendar
    }()
}
