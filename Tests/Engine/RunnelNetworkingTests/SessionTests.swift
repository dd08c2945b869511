import Combine
import Foundation
import RunnelLoopback
import RunnelTesting
import Testing

/// What the caller set up in a session holds for every call.
@Suite(.timeLimit(.minutes(10))) struct SessionTests {
    static func moving(_ request: LoopbackServer.Request) -> LoopbackServer.Reply {
        request.path == "/new"
            ? .json("here")
            : .init(status: 302, headers: ["Location": "/new", "Set-Cookie": "seen=1"], body: Data("gone".utf8))
    }

    @Test(arguments: Call.allCases)
    func headersAndCookiesGoWithARedirect(call: Call) async throws {
        let server = try LoopbackServer(respond: Self.moving)
        let session = URLSession.ephemeral { $0.httpAdditionalHeaders = ["X-App": "runnel"] }
        #expect(try await call.send(server.url, in: session) == (200, "here"))
        #expect(server.requests.map { $0.headers["x-app"] } == ["runnel", "runnel"])
        #expect(server.requests.map { $0.headers["cookie"] } == [nil, "seen=1"])
        #expect(session.configuration.httpCookieStorage?.cookies?.map(\.name) == ["seen"])
    }

    @Test func aRequestMayHaveItsOwnCookiesOrNone() async throws {
        let server = try LoopbackServer(always: .init(headers: ["Set-Cookie": "seen=1"]))
        let session = URLSession.ephemeral()
        var (own, none) = (URLRequest(url: server.url), URLRequest(url: server.url))
        own.setValue("own=1", forHTTPHeaderField: "Cookie")
        none.httpShouldHandleCookies = false
        for request in [URLRequest(url: server.url), own, none, URLRequest(url: server.url)] {
            _ = try await session.data(for: request)
        }
        #expect(server.requests.map { $0.headers["cookie"] } == [nil, "own=1", nil, "seen=1"])
    }

    @Test func aRequestThatHandlesNoCookiesStoresNone() async throws {
        let server = try LoopbackServer(respond: Self.moving)
        let session = URLSession.ephemeral()
        var request = URLRequest(url: server.url)
        request.httpShouldHandleCookies = false
        #expect(try await Call.data.send(request, in: session) == (200, "here"))
        #expect(session.configuration.httpCookieStorage?.cookies?.isEmpty == true)
    }

    @Test(arguments: Call.allCases)
    func theDelegateMayRefuseARedirect(call: Call) async throws {
        let server = try LoopbackServer(respond: Self.moving)
        #expect(try await call.send(server.url, in: .ephemeral(delegate: Delegate { $1(nil) })) == (302, "gone"))
        #expect(server.requests.count == 1)
    }

    @Test func aRedirectIsFollowedAfterAnInterimHead() async throws {
        let server = try LoopbackServer {
            var reply = Self.moving($0)
            reply.interimStatus = 103
            return reply
        }
        #expect(try await Call.data.send(server.url, in: .shared) == (200, "here"))
        #expect(server.requests.count == 2)
    }

    @Test func aRedirectMayBeAnsweredAfterACancel() async throws {
        let server = try LoopbackServer(respond: Self.moving)
        let questions = AsyncStream<@Sendable () -> Void>.makeStream()
        let delegate = Delegate { next, answer in questions.continuation.yield { answer(next) } }
        let session = URLSession.ephemeral(delegate: delegate)
        let fetch = Task { try await session.data(from: server.url) }
        let answer = try #require(await questions.stream.first { _ in true })
        fetch.cancel()
        await expectFailure(.cancelled) { try await fetch.value }
        answer()
        _ = try await session.data(from: server.url.appending(path: "new"))
        #expect(server.requests.count == 2)
    }

    @Test(arguments: [Call.publisher, .data])
    func aCachedReplyIsServed(call: Call) async throws {
        let server = try LoopbackServer(always: .json("fresh"))
        let cache = URLCache(memoryCapacity: 100_000, diskCapacity: 0, diskPath: nil)
        let head = try #require(
            HTTPURLResponse(
                url: server.url, statusCode: 200, httpVersion: nil, headerFields: ["Cache-Control": "max-age=600"]))
        let kept = CachedURLResponse(response: head, data: Data("kept".utf8), storagePolicy: .allowedInMemoryOnly)
        cache.storeCachedResponse(kept, for: URLRequest(url: server.url))
        #expect(try await call.send(server.url, in: .ephemeral { $0.urlCache = cache }) == (200, "kept"))
        #expect(server.requests.isEmpty)
    }

    @Test func theTimeoutHolds() async throws {
        let server = try LoopbackServer(always: .silence)
        let session = URLSession.ephemeral { $0.timeoutIntervalForRequest = 1 }
        await expectFailure(.timedOut) { try await session.data(from: server.url) }
        await server.waitUntilIdle()
    }

    @Test(arguments: Call.allCases, [true, false])
    func theSessionCanCancelARequest(call: Call, byInvalidating: Bool) async throws {
        let server = try LoopbackServer(always: .silence)
        let session = URLSession.ephemeral()
        let fetch = Task { try await call.send(server.url, in: session) }
        await server.waitForRequest()
        if byInvalidating {
            session.invalidateAndCancel()
        } else {
            session.getAllTasks { tasks in tasks.first { $0.originalRequest?.url == server.url }?.cancel() }
        }
        await expectFailure(.cancelled) { try await fetch.value }
        await server.waitForHangUp()
    }

    @Test func aSessionThatIsFinishingLetsItsRequestEnd() async throws {
        let server = try LoopbackServer(always: .json("last"))
        let session = URLSession.ephemeral()
        let recorder = session.dataTaskPublisher(for: server.url)
            .map { (body: $0.data, isOnQueue: OperationQueue.current === session.delegateQueue) }.record()
        session.finishTasksAndInvalidate()
        try await recorder.waitForCompletion()
        #expect(try #require(recorder.values.first) == (Data("last".utf8), true))
        #expect(server.requests.count == 1)
    }

    @Test func aTaskThatIsAlreadyCancelledSendsNothing() async throws {
        let server = try LoopbackServer(always: .json("{}"))
        let fetch = Task {
            withUnsafeCurrentTask { $0?.cancel() }
            return try await URLSession.shared.data(from: server.url)
        }
        await expectFailure(.cancelled) { try await fetch.value }
        _ = try await URLSession.shared.data(from: server.url)
        #expect(server.requests.count == 1)
    }

    @Test func otherSchemesLoadOrFail() async throws {
        #expect(try await Call.data.send(#require(URL(string: "data:,hello")), in: .shared).body == "hello")
        await expectFailure(.unsupportedURL) { try await Call.data.send(#require(URL(string: "none:x")), in: .shared) }
    }

    #if canImport(FoundationNetworking)
    /// The private session holds the storage too. The test has a process to itself, where no other session starts.
    @Test func thePrivateSessionIsFreedWithTheCallers() async {
        await #expect(processExitsWith: .success) {
            final class Storage: URLCredentialStorage, @unchecked Sendable {
                static let freed = AsyncStream<Void>.makeStream()
                deinit { Self.freed.continuation.finish() }
            }
            let server = try LoopbackServer(respond: SessionTests.moving)
            _ = try await URLSession.ephemeral { $0.urlCredentialStorage = Storage() }.data(from: server.url)
            for await _ in Storage.freed.stream {}
        }
    }

    @Test func aRequestsDelegateHearsNothingOfARedirectThatIsFollowed() async throws {
        let (server, log) = (try LoopbackServer(respond: Self.moving), ProgressLog())
        _ = try await URLSession.shared.data(from: server.url, delegate: log)
        #expect(log.lines == ["head", "received 4"])
    }

    @Test func aRequestsDelegateHearsOfProgressBeforeTheCallReturns() async throws {
        let server = try LoopbackServer(always: .json("12345"))
        var request = URLRequest(url: server.url)
        request.httpMethod = "POST"
        let (upload, download) = (ProgressLog(), ProgressLog())
        _ = try await URLSession.shared.upload(for: request, from: Data(count: 3), delegate: upload)
        try FileManager.default.removeItem(at: await URLSession.shared.download(for: request, delegate: download).0)
        #expect(upload.lines == ["sent 3 of 3", "head", "received 5"])
        #expect(download.lines == ["wrote 5 of 5"])
        #expect(server.requests.map(\.body.count) == [3, 0])
    }
    #endif
}

private final class ProgressLog: NSObject, URLSessionDataDelegate, URLSessionDownloadDelegate, @unchecked Sendable {
    var lines: [String] = []

    func urlSession(
        _: URLSession, task: URLSessionTask, didSendBodyData: Int64, totalBytesSent: Int64,
        totalBytesExpectedToSend: Int64
    ) {
        lines.append("sent \(totalBytesSent) of \(totalBytesExpectedToSend)")
    }

    func urlSession(
        _: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        lines.append("head")
        completionHandler(.allow)
    }

    func urlSession(_: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        lines.append("received \(data.count)")
    }

    func urlSession(
        _: URLSession, downloadTask: URLSessionDownloadTask, didWriteData: Int64, totalBytesWritten: Int64,
        totalBytesExpectedToWrite: Int64
    ) {
        lines.append("wrote \(totalBytesWritten) of \(totalBytesExpectedToWrite)")
    }

    func urlSession(_: URLSession, downloadTask: URLSessionDownloadTask, didFinishDownloadingTo: URL) {}
}
