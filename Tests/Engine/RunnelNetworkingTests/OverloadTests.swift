#if canImport(FoundationNetworking)
import Combine
import Foundation
import FoundationNetworking
import RunnelLoopback
import Testing

/// This file imports FoundationNetworking itself, whose async calls never return from this server's 401.
@Test(.timeLimit(.minutes(10))) func everySpellingOfAnAsyncCallIsTheSafeOne() async throws {
    let server = try LoopbackServer(always: .init(status: 401, headers: ["WWW-Authenticate": "Basic realm=\"x\""]))
    let (session, url) = (URLSession.shared, server.url)
    var request = URLRequest(url: url)
    request.httpMethod = "POST"
    let optional: (any URLSessionTaskDelegate)? = Bystander()
    let reference = session.data(from:delegate:)
    let (first, second) = (try await session.download(from: url), try await session.download(for: request))
    defer { for file in [first.0, second.0] { try? FileManager.default.removeItem(at: file) } }

    let responses = [
        first.1, second.1,
        try await session.data(from: url).1,
        try await session.data(from: url, delegate: nil).1,
        try await session.data(from: url, delegate: Bystander()).1,
        try await session.data(from: url, delegate: optional).1,
        try await session.data(for: request).1,
        try await session.data(for: request, delegate: optional).1,
        try await session.upload(for: request, from: Data([1])).1,
        try await session.upload(for: request, fromFile: first.0, delegate: optional).1,
        try await reference(url, nil).1,
    ]
    #expect(responses.allSatisfy { ($0 as? HTTPURLResponse)?.statusCode == 401 })
    #expect(server.requests.count == responses.count)
}
#endif
