#if GTK
import Foundation
import RunnelGTK
import ShowcaseWeather

/// The days' highs and lows as two lines, with each day in the middle of an equal share of the width.
@MainActor
func forecastChart(_ days: [WeatherReport.Day]) -> GTKWidget {
    drawing(of: Just(days), draw: draw)
        .with("content-height", 130).with("vexpand", true)
        .named(days.map { "\($0.name): \($0.low) to \($0.high)" }.joined(separator: ". "))
}

@MainActor
private func draw(_ days: [WeatherReport.Day], on canvas: Canvas) {
    let warm = GdkRGBA(red: 0.96, green: 0.47, blue: 0.1, alpha: 1)
    let cool = GdkRGBA(red: 0.21, green: 0.52, blue: 0.89, alpha: 1)
    let labelRoom: Double = 34

    func point(day: Int, level: Double) -> CGPoint {
        CGPoint(
            x: canvas.width * (Double(day) + 0.5) / Double(days.count),
            y: labelRoom + (1 - level) * (canvas.height - 2 * labelRoom))
    }

    let marks = days.enumerated().compactMap { index, day in
        day.span.map {
            (day: day, low: point(day: index, level: $0.lowerBound), high: point(day: index, level: $0.upperBound))
        }
    }
    canvas.fill(marks.map(\.high) + marks.map(\.low).reversed(), in: cool, opacity: 0.09)
    canvas.stroke(through: marks.map(\.low), in: cool, lineWidth: 2.5)
    canvas.stroke(through: marks.map(\.high), in: warm, lineWidth: 2.5)
    for (day, low, high) in marks {
        canvas.dot(at: low, radius: 4.5, in: cool)
        canvas.dot(at: high, radius: 4.5, in: warm)
        canvas.text(day.low, centredOn: CGPoint(x: low.x, y: low.y + 19))
        canvas.text(day.high, centredOn: CGPoint(x: high.x, y: high.y - 19))
    }
}
#endif
