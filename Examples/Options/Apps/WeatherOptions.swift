import ShowcaseSupport
import ShowcaseWeather

enum WeatherOptions {
    private enum Provider: String, CaseIterable {
        case sample
        case openMeteo = "open-meteo"
        case openWeatherMap = "openweathermap"
    }

    static let help: String = """
        weather CITY [--provider NAME] [--base-url URL] [--units metric|imperial]
        The weather now and for five days.
        --provider  sample (the default: made-up data, no network), open-meteo or
                    openweathermap, which reads its key from OPENWEATHER_API_KEY
        --base-url  replaces the scheme, host and port of every request
        """

    static func read(_ arguments: inout Arguments) throws -> Maker<WeatherViewModel> {
        let units: Units = try arguments.choice("--units") ?? .metric
        let baseURL = try arguments.webAddress("--base-url")
        let provider: any WeatherProvider =
            switch try arguments.choice("--provider") ?? Provider.sample {
            case .sample: SampleWeather()
            case .openMeteo: OpenMeteo(baseURL: baseURL)
            case .openWeatherMap: OpenWeatherMap(key: arguments.environment["OPENWEATHER_API_KEY"], baseURL: baseURL)
            }

        // So that `weather New York` needs no quotes.
        let city = try arguments.operands().joined(separator: " ")
        let isBlank = city.allSatisfy(\.isWhitespace)
        if isBlank, arguments.app != nil, !arguments.isInteractive { throw Problem("weather needs a city.") }
        return { WeatherViewModel(city: isBlank ? "London" : city, provider: provider, units: units) }
    }
}
