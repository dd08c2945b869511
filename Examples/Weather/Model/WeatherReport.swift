import Foundation
import ShowcaseSupport

/// The weather in words and figures, ready for any view.
public struct WeatherReport: Equatable, Sendable {
    public struct Current: Equatable, Sendable {
        /// "12°C"
        public let temperature: String
        /// "Light rain"
        public let summary: String
        /// As much as is known of "Feels like 10°C", "Humidity 80%" and "Wind 14 km/h SW".
        public let details: [String]
    }

    public struct Day: Identifiable, Equatable, Sendable {
        public let id: Date
        /// "Fri 6 Feb"
        public let name: String
        public let low: String
        public let high: String
        public let summary: String
        /// Where the day's temperatures lie between the forecast's lowest (0) and highest (1), for a chart.
        public let span: ClosedRange<Double>?
    }

    public let place: String
    /// Nil if the provider has a forecast but no current reading.
    public let current: Current?
    /// Up to five days, from today in the place itself.
    public let forecast: [Day]

    init(_ weather: Weather, units: Units) {
        place = weather.place
        current = weather.now.temperature == nil ? nil : Current(weather.now, units: units)

        let days = weather.days.prefix(Weather.forecastLength)
        let all = days.flatMap(\.temperatures)
        let (coldest, warmest) = (all.min() ?? 0, all.max() ?? 0)
        forecast = days.map { day in
            let marks = day.temperatures.map { warmest > coldest ? ($0 - coldest) / (warmest - coldest) : 0.5 }
            return Day(
                id: day.date, name: day.date.formatted(Self.dayName),
                low: units.temperature(day.low), high: units.temperature(day.high),
                summary: day.summary?.asSentence ?? "",
                span: marks.min().flatMap { low in marks.max().map { low...$0 } })
        }
    }

    private static let dayName: Date.VerbatimFormatStyle = Date.VerbatimFormatStyle(
        format: "\(weekday: .abbreviated) \(day: .defaultDigits) \(month: .abbreviated)",
        locale: Locale(identifier: "en_US_POSIX"), timeZone: .gmt, calendar: .utc)
}

extension WeatherReport.Current {
    fileprivate init(_ now: Weather.Conditions, units: Units) {
        temperature = units.temperature(now.temperature)
        summary = now.summary?.asSentence ?? ""
        let bearing = now.windBearing.map { " " + Self.compassPoint($0) } ?? ""
        details = [
            now.feelsLike.map { "Feels like \(units.temperature($0))" },
            now.humidity.map { "Humidity \($0.wholeNumber)%" },
            now.windSpeed.map { "Wind \(units.speed($0))\(bearing)" },
        ].compactMap { $0 }
    }

    private static func compassPoint(_ degrees: Double) -> String {
        let points = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
        return points[(Int((degrees / 45).rounded()) % 8 + 8) % 8]
    }
}

extension String {
    fileprivate var asSentence: String { prefix(1).uppercased() + dropFirst() }
}
