import Foundation
import RunnelLoopback
import ShowcaseSupport
import Testing

@testable import ShowcaseWeather

@Suite(.timeLimit(.minutes(10))) struct FailureTests {
    typealias Reply = LoopbackServer.Reply

    func message(from provider: any WeatherProvider, city: String = "Oslo") async -> String {
        do { _ = try await provider.weather(in: city) } catch { return error.localizedDescription }
        return "no failure"
    }

    static let fromAnyService: [(Reply, String)] = [
        (.html("<h1>Bad gateway</h1>", status: 502), "HTML page"),
        (.html("<html>Sign in to the Wi-Fi</html>"), "HTML page"),
        (.html("<h1>Slow down</h1>", status: 429), "rate limit"),
        (.json(#"{"name": "Oslo"}"#, delivery: .cutOff(after: 8)), "cut off"),
        (.json(#"{"name": "Os"#), "cut off"),
        (.json(""), "cut off"),
        (.json(String(repeating: " ", count: 10_000), delivery: .endless), "too large: the limit is 1 MB"),
        (.json("[1, 2]"), "not in the expected format"),
        (.json("{}", status: 404), "nothing at that address"),
        (.json("", status: 503), "HTTP 503"),
    ]

    static let fromOneService: [(Service, Reply, String)] = [
        (.openMeteo, .json(#"{"generationtime_ms": 0.2}"#), "City not found: “Oslo”"),
        (.openMeteo, .json(#"{"results": []}"#), "City not found"),
        (.openMeteo, .json(#"{"results": [{"name": "Nowhere"}]}"#), "not in the expected format"),
        (.openMeteo, .json(#"{"error": true, "reason": "Bad count"}"#, status: 400), "error: Bad count"),
        (.openMeteo, .json(#"{"error": true, "reason": "Overloaded"}"#), "error: Overloaded"),
        (.openMeteo, .json(#"{"error": true, "reason": "Daily limit exceeded"}"#), "rate limit"),
        (.openWeatherMap, .json(#"{"cod": "404", "message": "none"}"#, status: 404), "City not found: “Oslo”"),
        (.openWeatherMap, .json(#"{"cod": "404", "message": ""}"#), "City not found"),
        (.openWeatherMap, .json(#"{"cod": 401, "message": "no"}"#, status: 401), "rejected the API key"),
        (.openWeatherMap, .json(#"{"cod": 429}"#), "rate limit"),
        (.openWeatherMap, .json(#"{"cod": "500", "message": ""}"#), "HTTP 500"),
        (.openWeatherMap, .json(#"{"cod": 400, "message": "bad appid=s3cret"}"#, status: 400), "bad appid=(key)"),
    ]

    @Test(arguments: fromOneService + Service.allCases.flatMap { service in fromAnyService.map { (service, $0, $1) } })
    func eachBadReplyHasItsOwnMessage(service: Service, reply: Reply, expected: String) async throws {
        let server = try LoopbackServer(always: reply)
        let message = await message(from: service.provider(at: server.url))
        #expect(message.contains(expected))
        #expect(server.requests.count == 1)
    }

    @Test(arguments: Service.allCases)
    func noNetworkAndNoAnswerAreToldApart(service: Service) async throws {
        let refused = await message(from: service.provider(at: try LoopbackServer.refusingURL))
        #expect(refused == "Cannot connect to 127.0.0.1. Check the network connection.")

        let server = try LoopbackServer(always: .silence)
        let ignored = await message(from: service.provider(at: server.url, timeout: .milliseconds(100)))
        #expect(ignored == "The request timed out: 127.0.0.1 took too long to answer.")
        withExtendedLifetime(server) {}
    }

    @Test(arguments: ["São Paulo", "a&appid=x", "a+b#c"])
    func aNameReachesTheServerAsText(city: String) async throws {
        let server = try LoopbackServer(always: .json("", status: 500))
        for service in Service.allCases { _ = await message(from: service.provider(at: server.url), city: city) }
        #expect(server.requests.map(\.path) == ["/v1/search", "/data/2.5/weather"])
        let expected = [["name": city, "count": "1"], ["q": city, "units": "metric", "appid": Service.key]]
        #expect(server.requests.map(\.query) == expected)
    }
}
