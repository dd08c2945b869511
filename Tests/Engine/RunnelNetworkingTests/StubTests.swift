import Combine
import Foundation
import RunnelLoopback
import RunnelTesting
import Testing

@Suite(.timeLimit(.minutes(10))) struct StubTests {
    let session = URLSession.ephemeral { $0.protocolClasses = [Stub.self] }

    @Test(arguments: Call.allCases)
    func aStubGivesTheReply(call: Call) async throws {
        #expect(try await call.send(LoopbackServer.refusingURL, in: session) == (201, "two parts"))
    }

    @Test(arguments: Call.allCases)
    func aStubMaySendItsBodyBeforeItsHead(call: Call) async throws {
        let url = try LoopbackServer.refusingURL.appending(path: "early")
        #expect(try await call.send(url, in: session) == (201, "early two parts"))
    }

    @Test func aStubMayReplyAfterACancel() async throws {
        let url = try LoopbackServer.refusingURL
        let fetch = Task { try await (session as any Fetcher).data(from: url.appending(path: "late")) }
        var events = Stub.lateEvents.stream.makeAsyncIterator()
        _ = await events.next()
        fetch.cancel()
        await expectFailure(.cancelled) { try await fetch.value }
        let reply = try #require(await events.next())
        // By the end of two more requests, the session has forgotten the cancelled one.
        for _ in 1...2 { _ = try await session.data(from: url) }
        reply()
        #expect(try await Call.data.send(url, in: session) == (201, "two parts"))
    }

    @Test func aSessionMeetsAnAppsProtocol() async throws {
        let fetcher: any Fetcher = session
        let (_, response) = try await fetcher.data(from: LoopbackServer.refusingURL, delegate: nil)
        #expect((response as? HTTPURLResponse)?.statusCode == 201)
    }

    #if canImport(FoundationNetworking)
    @Test func aStubMayJoinASessionInUse() async throws {
        let server = try LoopbackServer(always: .json("real"))
        let session = URLSession.ephemeral()
        #expect(try await Call.data.send(server.url, in: session).body == "real")
        session.configuration.protocolClasses = [Stub.self]
        #expect(try await Call.data.send(server.url, in: session).body == "two parts")
        #expect(server.requests.count == 1)
    }

    @Test func aSubclassMayMakeItsOwnTasks() async throws {
        let reply = try await Call.publisher.send(
            LoopbackServer.refusingURL, in: MockSession(configuration: .ephemeral))
        #expect(reply.body == "mock")
    }
    #endif
}

private protocol Fetcher {
    func data(from url: URL) async throws -> (Data, URLResponse)
    func data(from url: URL, delegate: (any URLSessionTaskDelegate)?) async throws -> (Data, URLResponse)
}

extension URLSession: Fetcher {}

/// Replies at once, except at `/late`. There it hands a test the means to reply, when it starts and when it is stopped.
private final class Stub: URLProtocol {
    static let lateEvents = AsyncStream<@Sendable () -> Void>.makeStream()

    override class func canInit(with request: URLRequest) -> Bool { true }
    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }

    override func startLoading() {
        if request.url?.path == "/early" { client?.urlProtocol(self, didLoad: Data("early ".utf8)) }
        if request.url?.path == "/late" { stopLoading() } else { reply() }
    }

    override func stopLoading() {
        nonisolated(unsafe) let stub = self
        if request.url?.path == "/late" { Self.lateEvents.continuation.yield { stub.reply() } }
    }

    private func reply() {
        reply(status: 201, parts: ["two ", "parts"])
    }
}

#if canImport(FoundationNetworking)
private final class MockSession: URLSession, @unchecked Sendable {
    final class MockTask: URLSessionDataTask, @unchecked Sendable {
        var reply: () -> Void = {}
        override func resume() { reply() }
    }

    override func dataTask(
        with request: URLRequest, completionHandler: @escaping @Sendable (Data?, URLResponse?, (any Error)?) -> Void
    ) -> URLSessionDataTask {
        let task = MockTask()
        let head = request.url.map {
            URLResponse(url: $0, mimeType: nil, expectedContentLength: 4, textEncodingName: nil)
        }
        task.reply = { completionHandler(Data("mock".utf8), head, nil) }
        return task
    }
}
#endif
