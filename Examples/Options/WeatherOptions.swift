import Foundation
import Runnel
import ShowcaseWeather

package struct WeatherOptions: AppOptions {
    private enum Provider: String, CaseIterable {
        case sample
        case openMeteo = "open-meteo"
        case openWeatherMap = "openweathermap"
    }

    package static let command: String = "weather"
    package static let help: String = """
        CITY [--provider NAME] [--base-url URL] [--units metric|imperial]
        The weather now and for five days.
        --provider  sample (the default: made-up data, no network), open-meteo or
                    openweathermap, which reads its key from OPENWEATHER_API_KEY
        --base-url  replaces the scheme, host and port of every request
        """

    private var city: String = "London"
    private var units: Units = .metric
    private var provider: any WeatherProvider = SampleWeather()

    package init() {}

    package init(_ arguments: inout Arguments) throws(UsageError) {
        units = try arguments.choice("--units") ?? units
        let baseURL = try arguments.webAddress("--base-url")
        switch try arguments.choice("--provider") ?? Provider.sample {
        case .sample: break
        case .openMeteo: provider = OpenMeteo(baseURL: baseURL)
        case .openWeatherMap:
            provider = OpenWeatherMap(key: arguments.environment["OPENWEATHER_API_KEY"], baseURL: baseURL)
        }

        // So that `weather New York` needs no quotes.
        let given = try arguments.operands().joined(separator: " ")
        if !given.allSatisfy(\.isWhitespace) {
            city = given
        } else if !arguments.isInteractive {
            throw UsageError("weather needs a city.")
        }
    }

    @MainActor
    package func makeViewModel(scheduler: AnyScheduler = .main) -> WeatherViewModel {
        WeatherViewModel(city: city, provider: provider, units: units, scheduler: scheduler)
    }
}
