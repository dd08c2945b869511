import Foundation

/// How readings are shown. Providers always work in metric.
public enum Units: String, CaseIterable, Sendable {
    case metric, imperial

    func temperature(_ celsius: Double?) -> String {
        guard let celsius else { return "–" }
        return self == .metric ? "\(celsius.wholeNumber)°C" : "\((celsius * 1.8 + 32).wholeNumber)°F"
    }

    func speed(_ metresPerSecond: Double) -> String {
        let (unit, name): (UnitSpeed, String) = self == .metric ? (.kilometersPerHour, "km/h") : (.milesPerHour, "mph")
        let speed = Measurement(value: metresPerSecond, unit: UnitSpeed.metersPerSecond).converted(to: unit)
        return "\(speed.value.wholeNumber) \(name)"
    }
}

extension Double {
    /// Rounded to the nearest, and never "-0".
    var wholeNumber: Int { Int(rounded()) }
}
