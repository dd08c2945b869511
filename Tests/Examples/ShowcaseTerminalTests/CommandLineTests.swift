import Foundation
import RunnelLoopback
import ShowcaseOptions
import ShowcaseSupport
import Testing

@Suite(.timeLimit(.minutes(10))) struct CommandLineTests {
    @Test func withoutATerminalEveryScreenPrintsOnce() async throws {
        let result = try await ShowcaseProcess.run([])
        #expect(result.status == 0)
        #expect(result.output.contains("London, United Kingdom"))
        #expect(!result.output.contains("\u{1B}"))
        #expect(result.output.components(separatedBy: "\n\n== ").count == ExampleApp.allCases.count)
    }

    @Test func helpCoversEveryApp() async throws {
        let result = try await ShowcaseProcess.run(["weather", "--help"])
        #expect(result.status == 0)
        for app in ExampleApp.allCases { #expect(result.output.contains("showcase \(app.rawValue) ")) }
    }

    @Test func sampleWeatherIsLabelled() async throws {
        let result = try await ShowcaseProcess.run(["weather", "--units=imperial", "new", "york"])
        #expect(result.status == 0)
        #expect(result.output.contains("New York, United States\n55°F"))
        #expect(result.output.contains("Sample data"))
        #expect(result.errors == "")
    }

    @Test(arguments: [("open-meteo", "Open-Meteo.com"), ("openweathermap", "OpenWeather")])
    func bothServicesShowFromALoopbackServer(provider: String, credit: String) async throws {
        let replies = [
            "/v1/search": #"{"results": [{"name": "Ber\u001b[2Jgen", "latitude": 60.4, "longitude": 5.3}]}"#,
            "/v1/forecast": #"{"current": {"temperature_2m": 11.6}}"#,
            "/data/2.5/weather": #"{"name": "Ber\u001b[2Jgen", "main": {"temp": 11.6}}"#,
            "/data/2.5/forecast": #"{"list": []}"#,
        ]
        let server = try LoopbackServer { .json(replies[$0.path] ?? "") }
        let result = try await ShowcaseProcess.run(
            ["weather", "Bergen", "--provider", provider, "--base-url", "\(server.url)/ignored"],
            environment: ["OPENWEATHER_API_KEY": "s3cret"])
        #expect(result.status == 0)
        #expect(result.output.contains("Ber�[2Jgen\n12°C"))
        #expect(result.output.contains(credit))
        #expect(!result.output.contains("s3cret"))
        #expect(server.requests.count == 2)
    }

    @Test func aFailureExitsWithOneAndItsCause() async throws {
        let result = try await ShowcaseProcess.run(["weather", "Atlan\u{7}tis"])
        #expect(result.status == 1)
        #expect(result.errors == "showcase: City not found: “Atlan�tis”.\n")
    }

    @Test(arguments: [["weather"], ["--interactive"]])
    func wrongUsageExitsWithTwo(arguments: [String]) async throws {
        let result = try await ShowcaseProcess.run(arguments)
        #expect(result.status == 2)
        #expect(result.output == "")
        #expect(result.errors.contains("See showcase --help."))
    }

    @Test(arguments: [
        (["wether"], #"Unknown app "wether""#),
        (["--verbose"], #"Unknown option "--verbose""#),
        (["weather", " "], "needs a city"),
        (["weather", "Oslo", "--key=s3cret"], #"Unknown option "--key"."#),
        (["weather", "Oslo", "--units"], "--units needs a value"),
        (["weather", "Oslo", "--provider", "--units", "metric"], "--provider needs a value"),
        (["weather", "Oslo", "--units", "kelvin"], #"one of metric, imperial, not "kelvin""#),
        (["weather", "Oslo", "--units=metric", "--units", "metric"], "more than once"),
        (["weather", "Oslo", "--base-url", "localhost:80"], "http:// or https://"),
        (["--", "--help"], #"Unexpected argument "--help""#),
    ])
    func wrongUsageNamesItsCause(words: [String], cause: String) {
        let error = #expect(throws: Problem.self) { try Invocation(words, environment: [:]) }
        #expect(error?.message.contains(cause) == true)
    }
}
