#if os(Linux)
import Foundation
import RunnelLoopback
import RunnelNavigation
import RunnelQuery
import RunnelTesting
import ShowcaseSupport
import Testing

@testable import ShowcaseTracker

/// Over real HTTP, and so in real time.
@MainActor
@Suite(.timeLimit(.minutes(10))) struct WebTrackerTests {
    let client = HTTPClient(timeout: LoopbackServer.patience)

    @Test func theAppSpeaksTheDocumentedAPIAndRenewsItsSession() async throws {
        let issue = #"{"id": 7, "title": "Leak", "isOpen": true, "extra": 1}"#
        let sessions = CurrentValueSubject<Int, Never>(0)
        nonisolated(unsafe) let shared = sessions
        let server = try LoopbackServer { request in
            if request.path == "/api/session" {
                shared.value += 1
                return .json(#"{"token": "t\#(shared.value)"}"#)
            }
            guard request.headers["authorization"] == "Bearer t\(shared.value)" else { return .json("{}", status: 401) }
            return switch (request.method, request.path) {
            case ("GET", "/api/projects"): .json(#"[{"id": 1, "name": "Pipes"}]"#)
            case ("GET", "/api/projects/1/issues"): .json(#"{"issues": [\#(issue)]}"#)
            case ("GET", "/api/issues/7"): .json(issue)
            case ("PATCH", "/api/issues/7"): .json(issue.replacing("Leak", with: "Drip"))
            case ("POST", "/api/deletions"): .json("")
            default: .json("{}", status: 404)
            }
        }
        let service = WebTracker(baseURL: server.url.appendingPathComponent("api/"), client: client)
        let app = TrackerModel(service: service)
        try app.router.open("tracker://projects/1/issues/7")
        try await waitUntil(timeout: LoopbackServer.patience) {
            app.titles == ["Leak", "Leak"] && app.list.projectName == "Pipes"
        }
        #expect(server.requests.count { $0.path == "/api/session" } == 1)

        sessions.value += 1
        let save = app.store.save(7, IssueEdit(title: "Drip"))
        let key = try #require(app.store.client.pendingMutations.first).id.uuidString
        #expect(try await save.value.title == "Drip" && app.titles == ["Drip", "Drip"])
        let saves = server.requests.filter { $0.method == "PATCH" }
        #expect(saves.map { $0.headers["authorization"] } == ["Bearer t1", "Bearer t3"])
        #expect(saves.map { $0.headers["idempotency-key"] } == [key, key])
        #expect(saves.last?.body == Data(#"{"title":"Drip"}"#.utf8))

        _ = try await service.issues(IssueSearch(project: 1, text: "a&b=c +é"), after: 20)
        #expect(server.requests.contains { $0.query == ["search": "a&b=c +é", "after": "20"] })
        try await service.delete([7, 8], key: UUID(uuidString: key))
        let deletion = server.requests.first { $0.body == Data(#"{"ids":[7,8]}"#.utf8) }
        #expect(deletion?.headers["idempotency-key"] == key)
    }

    @Test func eachServerHasAnIDOfItsOwnThatShowsNoSecret() throws {
        func id(_ address: String) throws -> String { WebTracker(baseURL: try #require(URL(string: address))).id }
        let others = ["http://a.test/v1", "https://a.test:8/v1", "https://a.test/v2", "https://ann:s3cret@a.test/v1"]
        #expect(try Set((others + ["https://a.test/v1"]).map(id)).count == 5)
        #expect(try id("https://a.test/v1") == id("HTTPS://A.test/v1/"))
        #expect(try id(others[3]) == id("https://ann:other@a.test/v1"))
        #expect(try !id(others[3]).contains("s3cret"))
    }

    @Test(arguments: [
        (#"{"token": "s3cret", "issues": 1}"#, "The server's reply is not the JSON that a tracker sends."),
        (#"{"token": "s3cret", "issues": [], "next": 0}"#, "The server's next page is not a later one."),
    ])
    func aWrongReplyIsNamed(body: String, cause: String) async throws {
        let server = try LoopbackServer(always: .json(body))
        let service = WebTracker(baseURL: server.url, client: client)
        try await service.renewSession()
        let error = await #expect(throws: (any Error).self) {
            try await service.issues(IssueSearch(project: 1), after: 0)
        }
        #expect(error?.localizedDescription == cause)
        withExtendedLifetime(server) {}
    }
}
#endif
