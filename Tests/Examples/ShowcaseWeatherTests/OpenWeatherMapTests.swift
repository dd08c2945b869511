import Foundation
import RunnelLoopback
import ShowcaseSupport
import Testing

@testable import ShowcaseWeather

@Suite(.timeLimit(.minutes(10))) struct OpenWeatherMapTests {
    @Test(arguments: [(11.6, 9.0), (284.75, 282.15)])
    func readsCelsiusAndKelvinAlike(temperature: Double, feelsLike: Double) async throws {
        let current = """
            {"cod": 200, "id": "7", "name": "Берген", "sys": {"country": "NO"}, "weather": [{"description": "дождь"}],
             "main": {"temp": \(temperature), "feels_like": \(feelsLike), "humidity": 70}, "wind": {"speed": 5, "deg": 224.6}}
            """
        let report = try await Service.openWeatherMap.report(first: current, forecast: #"{"cod":"200","message":0}"#)
        #expect(report.place == "Берген, NO")
        #expect(report.now == ["12°C", "Дождь", "Feels like 9°C", "Humidity 70%", "Wind 18 km/h SW"])
    }

    @Test func gapsSpoilNothingElse() async throws {
        let current = #"{"name":"","sys":{},"weather":[],"main":{"temp":"3","humidity":null},"wind":{"speed":1}}"#
        let forecast = #"{"list": [null, {"main": {"temp": 9}}, {"dt": 0, "main": {"temp": 4}, "weather": null}]}"#
        let report = try await Service.openWeatherMap.report(first: current, forecast: forecast)
        #expect(report.place == "Typed")
        #expect(report.now == ["3°C", "", "Wind 4 km/h"])
        #expect(report.days == ["Thu 1 Jan|4°C|4°C|"])
    }

    @Test func daysAreThoseOfThePlaceItself() async throws {
        // Forty steps from 00:00 UTC on 1 March 2030, which is 19:00 the day before at UTC-5.
        let steps = (0..<40).map {
            #"{"dt": \#(1_898_553_600 + $0 * 10_800), "main": {"temp": \#($0)}, "weather": [{"main": "step \#($0)"}]}"#
        }
        let forecast = #"{"city": {"timezone": -18000}, "list": [\#(steps.joined(separator: ","))]}"#
        let report = try await Service.openWeatherMap.report(first: "{}", forecast: forecast)
        #expect(report.days.count == 5)
        #expect(report.days.prefix(2) == ["Thu 28 Feb|0°C|1°C|Step 0", "Fri 1 Mar|2°C|9°C|Step 6"])
    }

    @Test(arguments: [nil, "", " \n"])
    func aMissingKeySendsNothing(key: String?) async throws {
        let server = try LoopbackServer(always: .json("{}"))
        let provider = OpenWeatherMap(key: key, baseURL: server.url)
        await #expect(throws: Problem.missingKey) { try await provider.weather(in: "Oslo") }
        #expect(server.requests.isEmpty)
    }
}
