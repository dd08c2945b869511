import Combine
import Foundation
import Testing

/// The ways to make a request, so that one test covers them all.
enum Call: CaseIterable {
    case publisher, data, dataWithDelegate, upload, download

    func send(_ request: URLRequest, in session: URLSession) async throws -> (status: Int?, body: String) {
        let (data, response) = try await reply(to: request, in: session)
        return ((response as? HTTPURLResponse)?.statusCode, String(decoding: data, as: UTF8.self))
    }

    func send(_ url: URL, in session: URLSession) async throws -> (status: Int?, body: String) {
        try await send(URLRequest(url: url), in: session)
    }

    private func reply(to request: URLRequest, in session: URLSession) async throws -> (Data, URLResponse) {
        switch self {
        case .publisher:
            for try await reply in session.dataTaskPublisher(for: request).values { return reply }
            throw URLError(.cancelled)
        case .data:
            return try await session.data(for: request)
        case .dataWithDelegate:
            return try await session.data(for: request, delegate: Bystander())
        case .upload:
            var request = request
            request.httpMethod = "POST"
            return try await session.upload(for: request, from: Data("up".utf8))
        case .download:
            let (file, response) = try await session.download(for: request)
            defer { try? FileManager.default.removeItem(at: file) }
            return (try Data(contentsOf: file), response)
        }
    }
}

/// Implements nothing, so every question passes to the session's delegate.
final class Bystander: NSObject, URLSessionTaskDelegate {}

/// Gives fixed answers.
final class Delegate: NSObject, URLSessionTaskDelegate {
    let challenge: (URLSession.AuthChallengeDisposition, URLCredential?)
    let redirect: @Sendable (URLRequest, @escaping @Sendable (URLRequest?) -> Void) -> Void

    init(
        challenge: (URLSession.AuthChallengeDisposition, URLCredential?) = (.performDefaultHandling, nil),
        redirect: @escaping @Sendable (URLRequest, @escaping @Sendable (URLRequest?) -> Void) -> Void = { $1($0) }
    ) {
        self.challenge = challenge
        self.redirect = redirect
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        completionHandler(self.challenge.0, self.challenge.1)
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        redirect(request, completionHandler)
    }
}

extension URLProtocol {
    func reply(status: Int, parts: [String]) {
        guard let url = request.url,
            let head = HTTPURLResponse(url: url, statusCode: status, httpVersion: nil, headerFields: nil)
        else { return }
        client?.urlProtocol(self, didReceive: head, cacheStoragePolicy: .notAllowed)
        for part in parts { client?.urlProtocol(self, didLoad: Data(part.utf8)) }
        client?.urlProtocolDidFinishLoading(self)
    }
}

extension URLCredential {
    static let alice = URLCredential(user: "alice", password: "open", persistence: .forSession)
}

extension URLSession {
    static func ephemeral(
        delegate: (any URLSessionDelegate)? = nil, _ configure: (URLSessionConfiguration) -> Void = { _ in }
    ) -> URLSession {
        let configuration = URLSessionConfiguration.ephemeral
        configure(configuration)
        return URLSession(configuration: configuration, delegate: delegate, delegateQueue: nil)
    }
}

func expectFailure(_ code: URLError.Code, _ body: () async throws -> Any, at place: SourceLocation = #_sourceLocation)
    async
{
    let error = await #expect(throws: URLError.self, sourceLocation: place) { _ = try await body() }
    #expect(error?.code == code, sourceLocation: place)
}
