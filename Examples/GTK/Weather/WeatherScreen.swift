#if GTK
import RunnelGTK
import ShowcaseWeather

@MainActor
func weatherScreen(_ model: WeatherViewModel) -> GTKWidget {
    let city = searchBox("City")
    city.text.bind(to: model, \.city).store(in: city.bag)

    let state = model.$report
    let report = column(spacing: 12).containing(state.map(\.value)) { $0.map(cards) ?? [] }
    let prompt = note(state.map { $0.value == nil && $0.failure == nil ? $0.status : nil })

    return column(
        spacing: 12,
        city,
        banner(state.map { $0.failure == nil ? nil : $0.status }, action: button("Retry", action: model.retry)),
        overlay(
            prompt.centred().styled("dim-label"),
            // The last report stays while the next one loads, dimmed since it may be of another city.
            on: scrolling(report.styled("dim-label", while: state.map { $0.isLoading || $0.failure != nil }))),
        row(
            spacing: 8,
            label(model.attribution).wrapping().styled("dim-label", "small").expanding(),
            spinner(while: state.map(\.isLoading)))
    )
    .styled("screen").onShortcut("F5", action: model.retry).owning(model)
}

@MainActor
private func cards(for report: WeatherReport) -> [GTKWidget] {
    let place = column(spacing: 4, label(report.place).wrapping().styled("headline"))
    let now = row(spacing: 24, place.expanding().with("valign", GTK_ALIGN_CENTER)).styled("card", "padded")
    if let current = report.current {
        place.append(label(current.summary).wrapping())
        place.append(label(current.details.joined(separator: "  ·  ")).wrapping().styled("dim-label"))
        now.append(skyIcon(for: current.summary, size: 56))
        now.append(label(current.temperature).styled("huge"))
    }
    guard !report.forecast.isEmpty else { return [now] }

    let days = row().with("homogeneous", true).appending(report.forecast.map(heading))
    return [now, column(spacing: 8, days, forecastChart(report.forecast)).styled("card", "padded")]
}

@MainActor
private func heading(of day: WeatherReport.Day) -> GTKWidget {
    column(
        spacing: 8,
        label(day.name).centred().styled("strong"),
        skyIcon(for: day.summary, size: 32),
        label(day.summary).wrapping().centred().styled("dim-label", "small"))
}

/// The icon for the first of a few words that the summary contains, or a blank.
@MainActor
private func skyIcon(for summary: String, size: Int) -> GTKWidget {
    let icons: KeyValuePairs<String, String> = [
        "thunder": "storm", "snow": "snow", "sleet": "snow", "rain": "showers", "drizzle": "showers-scattered",
        "fog": "fog", "mist": "fog", "haze": "fog", "overcast": "overcast", "cloud": "few-clouds", "clear": "clear",
    ]
    let name = icons.first { summary.lowercased().contains($0.key) }?.value
    return icon(name.map { "weather-\($0)-symbolic" } ?? "", size: size)
        .with("opacity", name == nil ? 0.0 : 1.0).styled("accent").named(summary)
}
#endif
