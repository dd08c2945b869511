import ShowcaseSupport
import Testing

@testable import ShowcaseWeather

@Suite(.timeLimit(.minutes(10))) struct OpenMeteoTests {
    let place =
        #"{"results":[{"name":"Bergen","admin1":"Vestland","country":"Norway","latitude":60.39,"longitude":5}]}"#
    let forecast = """
        {"current": {"time": "2030-03-01T09:15", "temperature_2m": -0.4, "apparent_temperature": -3.5,
                     "relative_humidity_2m": 81, "weather_code": 71, "wind_speed_10m": 16.1, "wind_direction_10m": 350},
         "daily": {"time": ["2030-03-01", "2030-03-02", "2030-03-03", "2030-03-04", "2030-03-05", "2030-03-06"],
                   "weather_code": [71, 3, 0, 95, 42, 0],
                   "temperature_2m_min": [-5, 0, 1.5, 2, 3, -40], "temperature_2m_max": [0, 5.0, 6, 7, 15, 40]}}
        """

    @Test func readsNowAndFiveDays() async throws {
        let report = try await Service.openMeteo.report(first: place, forecast: forecast)
        #expect(report.place == "Bergen, Vestland, Norway")
        #expect(report.now == ["0°C", "Slight snow", "Feels like -4°C", "Humidity 81%", "Wind 16 km/h N"])
        #expect(
            report.days == [
                "Fri 1 Mar|-5°C|0°C|Slight snow", "Sat 2 Mar|0°C|5°C|Overcast", "Sun 3 Mar|2°C|6°C|Clear sky",
                "Mon 4 Mar|2°C|7°C|Thunderstorm", "Tue 5 Mar|3°C|15°C|",
            ])
        #expect(report.forecast[1].span == 0.25...0.5)
    }

    @Test func convertsToImperial() async throws {
        let report = try await Service.openMeteo.report(first: place, forecast: forecast, units: .imperial)
        #expect(report.now == ["31°F", "Slight snow", "Feels like 26°F", "Humidity 81%", "Wind 10 mph N"])
        #expect(report.days.first == "Fri 1 Mar|23°F|32°F|Slight snow")
    }

    @Test(arguments: [
        "", #""current": null,"#, #""current": {"temperature_2m": null},"#, #""current": {"temperature_2m": 1e300},"#,
    ])
    func gapsSpoilNothingElse(current: String) async throws {
        let gappy = """
            {\(current) "daily": {"time": ["2030-03-01", null, "2030-03-03"],
             "weather_code": [null], "temperature_2m_max": [9, 10, null]}}
            """
        let bare = #"{"results": [{"name": "Equator", "admin1": "Equator", "longitude": 32.5}]}"#
        let report = try await Service.openMeteo.report(first: "\u{FEFF}" + bare, forecast: gappy)
        #expect(report.place == "Equator")
        #expect(report.current == nil)
        #expect(report.days == ["Fri 1 Mar|–|9°C|", "Sun 3 Mar|–|–|"])
    }

    @Test func aReplyWithNoTemperatureIsAFailure() async {
        await #expect(throws: Problem.noReadings) {
            try await Service.openMeteo.report(first: place, forecast: "{}")
        }
    }
}
