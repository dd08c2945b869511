import Foundation
import RunnelLoopback
import ShowcaseSupport
import Testing

@testable import ShowcaseLogin

@Suite(.timeLimit(.minutes(10)))
struct WebAuthenticatorTests {
    let credentials = Credentials(username: "zoë\"&", password: "open sesame")
    let client = HTTPClient(timeout: LoopbackServer.patience)

    @Test func theCredentialsTravelInTheBodyAlone() async throws {
        let server = try LoopbackServer(always: .json(#"{"name": "Zoë Hart"}"#))
        let account = try await WebAuthenticator(url: server.url, client: client).logIn(with: credentials)

        let request = try #require(server.requests.first)
        let body = try JSONDecoder().decode([String: String].self, from: request.body)
        #expect(account.name == "Zoë Hart")
        #expect(request.method == "POST")
        #expect(request.target == "/")
        #expect(body == ["username": "zoë\"&", "password": "open sesame"])
    }

    @Test(arguments: ["", "OK", #"{"error": null}"#, #"{"error": false, "ok": true}"#, #"{"error": "", "name": 7}"#])
    func aReplyWithoutANameLogsInUnderTheUserName(body: String) async throws {
        let server = try LoopbackServer(always: .json(body, status: body.isEmpty ? 204 : 200))
        #expect(
            try await WebAuthenticator(url: server.url, client: client).logIn(with: credentials).name
                == credentials.username)
    }

    static let failures: [(LoopbackServer.Reply, String)] = [
        (.json(#"{"error": "open sesame is wrong"}"#, status: 401), "Wrong user name or password."),
        (.json(#"{"error": "open sesame is wrong"}"#), "Wrong user name or password."),
        (.json(#"{"error": {"code": 7}}"#), "Wrong user name or password."),
        (.json(#"{"success": false, "name": "Zoë"}"#), "Wrong user name or password."),
        (.html("<h1>No</h1>", status: 403), "Wrong user name or password."),
        (.json(#"{"error": "open sesame broke us"}"#, status: 500), "HTTP 500"),
        (.html("<h1>Join our Wi-Fi</h1>"), "HTML page"),
        (.init(status: 307, headers: ["Location": "/elsewhere"]), "HTTP 307"),
    ]

    @Test(arguments: failures)
    func aFailureIsExplainedWithoutThePassword(reply: LoopbackServer.Reply, expected: String) async throws {
        let server = try LoopbackServer(always: reply)
        let authenticator = WebAuthenticator(url: server.url, client: client)
        let error = await #expect(throws: (any Error).self) { try await authenticator.logIn(with: credentials) }
        let message = error?.localizedDescription ?? ""
        #expect(message.contains(expected))
        #expect(!message.contains("sesame"))
        #expect(server.requests.count == 1)
    }

    @Test func printingCredentialsLeavesOutThePassword() {
        var text = "\(credentials) \(String(reflecting: credentials))"
        dump(credentials, to: &text)
        #expect(text.contains("zoë"))
        #expect(!text.contains("sesame"))
    }
}
