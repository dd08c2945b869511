import Foundation
import Runnel
import ShowcaseWeather

struct WeatherView: View {
    let model: WeatherViewModel

    var body: Content {
        TextField("City", text: Binding(model, \.city))
        // The line is always there, so that the report does not jump while typing.
        Text(model.report.status ?? "", model.report.failure == nil ? .dim : .red)
        if model.report.failure != nil {
            Button("Retry", key: .enter, action: model.retry)
        }
        if let report = model.report.value {
            ReportView(report: report)
        }
        Spacer()
        Text(model.attribution, .dim)
    }
}

private struct ReportView: View {
    let report: WeatherReport

    var body: Content {
        Text(report.place, .bold)
        if let current = report.current {
            Text(current.temperature, [.bold, .yellow]) + Text("  \(current.summary)")
            Text(current.details.joined(separator: " · "))
        } else {
            Text("No current reading.")
        }
        Spacer()
        for day in report.forecast {
            let bar = day.span.map { Text.bar($0, width: 16) } ?? ""
            [
                Text(day.name).padded(to: 10), Text(day.low, .cyan).padded(to: 5, .trailing), bar.padded(to: 16),
                Text(day.high, .yellow).padded(to: 5), Text(day.summary),
            ].joined(separator: " ").unwrapped
        }
        if report.forecast.isEmpty {
            Text("No forecast.")
        }
    }
}

extension Tab {
    static func weather(_ model: WeatherViewModel) -> Tab {
        Tab(screen: Screen(observing: model) { WeatherView(model: model) }) {
            model.report.isLoading
                ? .pending : model.report.failure.map { .failure($0.localizedDescription) } ?? .success
        }
    }
}
