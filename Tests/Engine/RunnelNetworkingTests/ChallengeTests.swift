import Combine
import Foundation
import RunnelLoopback
import Testing

@Suite(.timeLimit(.minutes(10))) final class ChallengeTests: Sendable {
    let server: LoopbackServer

    init() throws {
        server = try LoopbackServer {
            $0.headers["authorization"] == "Basic \(Data("alice:open".utf8).base64EncodedString())"
                ? .json("welcome")
                : .init(status: 401, headers: ["WWW-Authenticate": "Basic realm=\"x\""], body: Data("who?".utf8))
        }
    }

    @Test(arguments: Call.allCases)
    func anUnansweredChallengeIsTheReply(call: Call) async throws {
        let declining = [Bystander(), Delegate(challenge: (.rejectProtectionSpace, nil))] as [any URLSessionDelegate]
        for session in [.shared] + declining.map({ URLSession.ephemeral(delegate: $0) }) {
            #expect(try await call.send(server.url, in: session) == (401, "who?"))
        }
        #expect(server.requests.count == 3)
    }

    @Test(arguments: Call.allCases)
    func theSessionsDelegateAnswers(call: Call) async throws {
        let session = URLSession.ephemeral(delegate: Delegate(challenge: (.useCredential, .alice)))
        #expect(try await call.send(server.url, in: session) == (200, "welcome"))
    }

    @Test func theRequestsDelegateAnswersFirst() async throws {
        let session = URLSession.ephemeral(delegate: Delegate(challenge: (.cancelAuthenticationChallenge, nil)))
        let (body, _) = try await session.data(
            from: server.url, delegate: Delegate(challenge: (.useCredential, .alice)))
        #expect(body == Data("welcome".utf8))
        await expectFailure(.cancelled) { try await session.data(from: server.url) }
    }

    @Test(arguments: Call.allCases, [("open", 200, "welcome"), ("wrong", 401, "who?")])
    func aStoredPasswordIsTriedOnce(call: Call, trial: (password: String, status: Int, body: String)) async throws {
        let session = try storing(trial.password)
        #expect(try await call.send(server.url, in: session) == (trial.status, trial.body))
        #expect(server.requests.count == 2)
    }

    @Test(arguments: [true, false])
    func aPasswordGoesOnlyToTheServerThatAsked(isStored: Bool) async throws {
        let other = try LoopbackServer(always: .init(status: 302, headers: ["Location": "\(server.url)"]))
        let session =
            try isStored ? storing("open") : .ephemeral(delegate: Delegate(challenge: (.useCredential, .alice)))
        #expect(try await Call.data.send(other.url, in: session) == (200, "welcome"))
        #expect(other.requests.map { $0.headers["authorization"] } == [nil])
    }

    @Test func aPasswordDoesNotFollowARedirect() async throws {
        let other = try LoopbackServer(always: .json("elsewhere"))
        let first = try LoopbackServer { [next = other.url] in
            $0.headers["authorization"] == nil
                ? .init(status: 401, headers: ["WWW-Authenticate": "Basic realm=\"x\""])
                : .init(status: 307, headers: ["Location": "\(next)"])
        }
        let session = URLSession.ephemeral(delegate: Delegate(challenge: (.useCredential, .alice)))
        #expect(try await Call.upload.send(first.url, in: session) == (200, "elsewhere"))
        #expect(other.requests.map { $0.headers["authorization"] } == [nil])
        #expect((first.requests + other.requests).map(\.body.count) == [2, 2, 2])
    }

    @Test func anAcceptedPasswordIsKeptForTheSession() async throws {
        let session = URLSession.ephemeral()
        _ = try await session.data(from: server.url, delegate: Delegate(challenge: (.useCredential, .alice)))
        #expect(try await Call.data.send(server.url, in: session) == (200, "welcome"))
        #expect(session.configuration.urlCredentialStorage?.allCredentials.count == 1)
    }

    private func storing(_ password: String) throws -> URLSession {
        let session = URLSession.ephemeral()
        let space = URLProtectionSpace(
            host: "127.0.0.1", port: try #require(server.url.port), protocol: "http", realm: "x",
            authenticationMethod: NSURLAuthenticationMethodHTTPBasic)
        let credential = URLCredential(user: "alice", password: password, persistence: .forSession)
        try #require(session.configuration.urlCredentialStorage).setDefaultCredential(credential, for: space)
        return session
    }
}
