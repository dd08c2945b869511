#if canImport(FoundationNetworking)
import Foundation
import Runnel
import RunnelLoopback
import Testing

/// This file does not import Combine. FoundationNetworking's own call would send an empty body.
@Test(.timeLimit(.minutes(10))) func aFileThatImportsOnlyTheKitGetsTheSafeCalls() async throws {
    let server = try LoopbackServer {
        $0.path == "/new" ? .init(body: $0.body) : .init(status: 307, headers: ["Location": "/new"])
    }
    var request = URLRequest(url: server.url)
    request.httpMethod = "POST"
    #expect(try await URLSession.shared.upload(for: request, from: Data([1])).0 == Data([1]))
}
#endif
