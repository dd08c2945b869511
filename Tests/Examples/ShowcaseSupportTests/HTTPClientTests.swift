import Foundation
import RunnelLoopback
import ShowcaseSupport
import Testing

@Suite(.timeLimit(.minutes(10))) struct HTTPClientTests {
    let client = HTTPClient(sizeLimit: 1000, timeout: LoopbackServer.patience)
    static let full = String(repeating: "x", count: 1000)

    @Test(arguments: [LoopbackServer.Reply.Delivery.whole, .streamed(pieceSize: 7)])
    func aBodyAtTheLimitArrivesWhole(delivery: LoopbackServer.Reply.Delivery) async throws {
        let server = try LoopbackServer(always: .json(Self.full, delivery: delivery))
        let body = try await client.get(server.url).successfulBody()
        #expect(body == Data(Self.full.utf8))
        #expect(server.requests.count == 1)
    }

    static let failures: [(LoopbackServer.Reply, String)] = [
        (.json(full + "x"), "the limit is 1000 bytes"),
        (.json(full + "x", delivery: .streamed(pieceSize: 100)), "the limit is 1000 bytes"),
        (.json(full + full, delivery: .stalled(after: 600)), "the limit is 1000 bytes"),
        (.json(full, delivery: .endless), "the limit is 1000 bytes"),
        (.json(full, delivery: .cutOff(after: 10)), "cut off"),
        (.json(full, delivery: .cutOff(after: 0)), "cut off"),
        (.html("\n<html>Bad gateway</html>", status: 502), "HTML page instead of data (HTTP 502)"),
        (.html("<!DOCTYPE html>Sign in"), "HTML page"),
        (.json("{}", status: 404), "nothing at that address"),
        (.json("", status: 500), "in trouble (HTTP 500)"),
        (.init(status: 401, headers: ["WWW-Authenticate": "Basic realm=\"x\""]), "HTTP 401"),
        (.init(status: 302, headers: ["Location": "/"]), "too many times"),
    ]

    @Test(arguments: failures)
    func aBadReplyFailsAndHangsUp(reply: LoopbackServer.Reply, expected: String) async throws {
        let server = try LoopbackServer(always: reply)
        let problem = await #expect(throws: Problem.self) { try await client.get(server.url).successfulBody() }
        #expect(problem?.message.contains(expected) == true)
        await server.waitForHangUp()
    }

    @Test(arguments: [LoopbackServer.Reply.silence, .json(full, delivery: .stalled(after: 10))])
    func aStalledServerTimesOut(reply: LoopbackServer.Reply) async throws {
        let server = try LoopbackServer(always: reply)
        let timeout = Problem("The request timed out: 127.0.0.1 took too long to answer.", isUnreachable: true)
        await #expect(throws: timeout) {
            try await HTTPClient(timeout: .milliseconds(100)).get(server.url)
        }
        withExtendedLifetime(server) {}
    }

    @Test func aRefusedConnectionNamesOnlyTheHost() async throws {
        let url = try LoopbackServer.refusingURL.endpoint("/", query: ["key": "secret"])
        let refusal = Problem("Cannot connect to 127.0.0.1. Check the network connection.", isUnreachable: true)
        await #expect(throws: refusal) {
            try await client.get(url)
        }
    }

    #if canImport(FoundationNetworking)
    @Test func aTLSFailureIsToldFromNoNetwork() async throws {
        let server = try LoopbackServer(always: .json("{}"))
        let url = try #require(URL(string: server.url.absoluteString.replacingOccurrences(of: "http:", with: "https:")))
        let problem = await #expect(throws: Problem.self) { try await client.get(url) }
        #expect(problem?.message.hasPrefix("Cannot make a secure connection to 127.0.0.1") == true)
        withExtendedLifetime(server) {}
    }
    #endif

    @Test func cancellingHangsUp() async throws {
        let server = try LoopbackServer(always: .silence)
        let fetch = Task { try await client.get(server.url) }
        await server.waitForRequest()
        fetch.cancel()
        await #expect(throws: CancellationError.self) { try await fetch.value }
        await server.waitForHangUp()
    }

    @Test func cancellingIsSafeAtAnyPointOfARedirect() async throws {
        let server = try LoopbackServer(always: .init(status: 302, headers: ["Location": "/"]))
        for _ in 0..<100 {
            let fetch = Task { try await client.get(server.url) }
            await server.waitForRequest()
            fetch.cancel()
            await #expect(throws: (any Error).self) { try await fetch.value }
        }
    }

    @Test func getFollowsARedirectAndPostDoesNot() async throws {
        let server = try LoopbackServer {
            $0.path == "/new" ? .json("moved") : .init(status: 307, headers: ["Location": "/new"])
        }
        let posted = try await client.send("POST", to: server.url, json: Data("[1]".utf8))
        #expect(posted.status == 307)
        #expect(server.requests.map(\.body) == [Data("[1]".utf8)])
        #expect(server.requests.first?.headers["content-type"] == "application/json")

        let fetched = try await client.get(server.url)
        #expect(fetched.body == Data("moved".utf8))
    }

    @Test(arguments: ["São Paulo", "a&appid=x", "a+b;c", "100%25 #1?", "東京\n"])
    func aQueryValueArrivesAsText(value: String) async throws {
        let server = try LoopbackServer(always: .json("{}"))
        _ = try await client.get(server.url.endpoint("/find", query: ["q": value]))
        #expect(server.requests.map(\.query) == [["q": value]])
    }

    @Test(arguments: ["", "players.json", "file:///players.json", "http://", "localhost:80", "http://localhost:99999"])
    func onlyHTTPAddressesAreWebAddresses(text: String) {
        #expect(URL(webAddress: text) == nil)
    }
}
