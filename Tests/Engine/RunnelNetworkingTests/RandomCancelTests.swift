import Combine
import Foundation
import Runnel
import RunnelLoopback
import RunnelSeeded
import RunnelTesting
import Testing

/// Cancels requests at random moments. `Scripts/stress-http` runs it at length, in fresh processes.
@Suite(.timeLimit(.minutes(10))) struct RandomCancelTests {
    static let count = ProcessInfo.processInfo.environment["RUNNEL_CANCELS"].flatMap(Int.init) ?? 400
    static let seed = ProcessInfo.processInfo.environment["RUNNEL_SEED"].flatMap(UInt64.init) ?? 1
    static let lanes = 4

    static let replies: [String: LoopbackServer.Reply] = [
        "/quick": .json("done"),
        "/silent": .silence,
        "/stalled": .json("done", delivery: .stalled(after: 2)),
        "/cut": .json("done", delivery: .cutOff(after: 2)),
        "/moved": .init(status: 302, headers: ["Location": "/quick"]),
        "/far": .init(status: 307, headers: ["Location": "locked"], body: Data("gone".utf8)),
        "/locked": .init(status: 401, headers: ["WWW-Authenticate": "Basic realm=\"x\""], body: Data("done".utf8)),
    ]

    @Test func nothingCrashesHangsOrStaysOpen() async throws {
        let server = try LoopbackServer {
            $0.headers["authorization"] == nil ? Self.replies[$0.path] ?? .silence : .json("done")
        }
        let answering = Delegate(challenge: (.useCredential, .alice))
        let concurrent = URLSession(configuration: .default, delegate: answering, delegateQueue: OperationQueue())
        let stubbed = URLSession.ephemeral { $0.protocolClasses = [ThreadedStub.self] }
        let sessions = [.shared, concurrent, stubbed]

        try await withThrowingTaskGroup(of: Void.self) { group in
            for lane in 0..<Self.lanes {
                group.addTask {
                    var random = SeededGenerator(seed: Self.seed &* 1_000 &+ UInt64(lane))
                    for _ in stride(from: lane, to: Self.count, by: Self.lanes) {
                        try Task.checkCancellation()
                        try await cancelOne(to: server.url, in: sessions, using: &random)
                    }
                }
            }
            try await group.waitForAll()
        }

        for session in sessions {
            #expect(try await session.data(from: server.url.appending(path: "quick")).0 == Data("done".utf8))
        }
        await server.waitUntilIdle()
        print("\(Self.count) cancels, \(server.requests.count) requests served, seed \(Self.seed)")
    }

    private func cancelOne(to site: URL, in sessions: [URLSession], using random: inout SeededGenerator) async throws {
        let session = try #require(sessions.randomElement(using: &random))
        let path = try #require(Self.replies.keys.sorted().randomElement(using: &random))
        var request = URLRequest(url: site.appending(path: path))
        // No timeout may tidy up a connection that a cancel left open.
        request.timeoutInterval = 3_600
        let call = try #require(Call.allCases.randomElement(using: &random))
        let pause = Int.random(in: -1_000...5_000, using: &random)

        if call == .publisher {
            let recorder = session.dataTaskPublisher(for: request).record()
            await after(microseconds: pause) { recorder.cancel() }
            #expect(recorder.values.allSatisfy { $0.data == Data("done".utf8) })
        } else {
            let fetch = Task { [request] in try await call.send(request, in: session) }
            await after(microseconds: pause) { fetch.cancel() }
            switch await fetch.result {
            case .success(let reply): #expect(reply.body == "done")
            case .failure(let error): #expect((error as? URLError)?.code == .cancelled || path == "/cut")
            }
        }
    }

    /// Acts on another thread after the pause, or on this one if there is none.
    private func after(microseconds: Int, _ action: @escaping @Sendable () -> Void) async {
        guard microseconds > 0 else { return action() }
        await withCheckedContinuation { done in
            DispatchQueue.global().asyncAfter(deadline: .now() + .microseconds(microseconds)) {
                action()
                done.resume()
            }
        }
    }

    @MainActor
    @Test func loadLatestShowsTheLastReply() async throws {
        let server = try LoopbackServer { .json($0.path) }
        let inputs = PassthroughSubject<Int, Never>()
        let last = Self.count / 10
        let shown = inputs.loadLatest { [site = server.url] in
            try await URLSession.shared.data(from: site.appending(path: "\($0)")).0
        }
        .compactMap(\.value).first { $0 == Data("/\(last)".utf8) }.record()

        var random = SeededGenerator(seed: Self.seed)
        for input in 1...last {
            inputs.send(input)
            await after(microseconds: .random(in: 0...2_500, using: &random)) {}
        }
        try await shown.waitForCompletion()
        #expect(shown.values.count == 1)
        await server.waitUntilIdle()
    }
}

/// Takes the requests for `/quick`, and replies from another thread whether or not it has been stopped.
private final class ThreadedStub: URLProtocol {
    override class func canInit(with request: URLRequest) -> Bool { request.url?.path == "/quick" }
    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
    override func stopLoading() {}

    override func startLoading() {
        nonisolated(unsafe) let stub = self
        DispatchQueue.global().async { stub.reply(status: 200, parts: ["done"]) }
    }
}
