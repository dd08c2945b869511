/// A source of weather.
public protocol WeatherProvider: Sendable {
    /// The credit to show beside the data.
    var attribution: String { get }

    func weather(in city: String) async throws -> Weather
}
