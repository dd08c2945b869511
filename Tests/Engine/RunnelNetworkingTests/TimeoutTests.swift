#if canImport(FoundationNetworking)
import Combine
import Foundation
import RunnelLoopback
import Testing

/// A busy machine can make any timeout late, so these check only that one is not early. The simulation's tests check
/// the exact moment.
@Suite(.timeLimit(.minutes(10))) struct TimeoutTests {
    enum Setting: CaseIterable { case request, initialiser, session, resource }

    @Test(arguments: Setting.allCases, [true, false])
    func aFractionOfASecondIsHonoured(setting: Setting, isStubbed: Bool) async throws {
        let server = try LoopbackServer(always: .silence)
        let session = URLSession.ephemeral {
            $0.timeoutIntervalForRequest = setting == .session ? 0.2 : 3_600
            if setting == .resource { $0.timeoutIntervalForResource = 0.2 }
            if isStubbed { $0.protocolClasses = [SilentStub.self] }
        }
        var request = URLRequest(url: server.url, timeoutInterval: setting == .initialiser ? 0.2 : 60)
        if setting == .request { request.timeoutInterval = 0.2 }
        let time = await ContinuousClock().measure {
            await expectFailure(.timedOut) { try await session.data(for: request) }
        }
        #expect(time >= .milliseconds(200))
        await server.waitUntilIdle()
    }

    @Test(arguments: Call.allCases)
    func theResourceTimeoutEndsATrickle(call: Call) async throws {
        let server = try LoopbackServer(always: .json("1", delivery: .endless))
        let session = URLSession.ephemeral { $0.timeoutIntervalForResource = 0.2 }
        await expectFailure(.timedOut) { try await call.send(server.url, in: session) }
        await server.waitUntilIdle()
    }

    @Test(arguments: [TimeInterval.infinity, .greatestFiniteMagnitude, 0, -1])
    func anExtremeTimeoutNeitherTrapsNorFails(seconds: TimeInterval) async throws {
        let server = try LoopbackServer(always: .json("ok"))
        let session = URLSession.ephemeral {
            ($0.timeoutIntervalForRequest, $0.timeoutIntervalForResource) = (seconds, seconds)
        }
        #expect(try await Call.data.send(server.url, in: session).body == "ok")
        #expect(try await Call.data.send(URLRequest(url: server.url, timeoutInterval: seconds), in: session).1 == "ok")
    }
}

private final class SilentStub: URLProtocol {
    override class func canInit(with request: URLRequest) -> Bool { true }
    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
    override func startLoading() {}
    override func stopLoading() {}
}
#endif
