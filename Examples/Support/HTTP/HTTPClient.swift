import Foundation

#if canImport(FoundationNetworking)
import Runnel  // Brings a `URLSession.data(for:)` that is safe to cancel.
#endif

/// `URLSession.data(for:)` with a limit on the reply's size, and with its failures in words for the screen. On Linux, a
/// server that sends without end, faster than libcurl reads, is refused at once but holds up later requests until it
/// pauses.
public struct HTTPClient: Sendable {
    private let session: URLSession
    private let sizeLimit: Int

    public init(sizeLimit: Int = 1_000_000, timeout: Duration = .seconds(10)) {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = nil  // A reload must reach the server.
        configuration.timeoutIntervalForResource = timeout / .seconds(1)
        configuration.timeoutIntervalForRequest = configuration.timeoutIntervalForResource
        (session, self.sizeLimit) = (URLSession(configuration: configuration), sizeLimit)
    }

    public func get(_ url: URL) async throws -> HTTPReply { try await send("GET", to: url) }

    /// Returns a reply of any status, since services explain their errors in the body.
    public func send(
        _ method: String, to url: URL, json: Data? = nil, token: String? = nil, idempotencyKey: UUID? = nil
    ) async throws -> HTTPReply {
        var request = URLRequest(url: url)
        (request.httpMethod, request.httpBody) = (method, json)
        request.setValue(json.map { _ in "application/json" }, forHTTPHeaderField: "Content-Type")
        request.setValue(token.map { "Bearer \($0)" }, forHTTPHeaderField: "Authorization")
        request.setValue(idempotencyKey?.uuidString, forHTTPHeaderField: "Idempotency-Key")

        let tooLarge = Problem("The reply is too large: the limit is \(sizeLimit.byteCountText).")
        let watcher = ReplyWatcher()
        // If this function throws before it awaits the reply, the request is cancelled.
        async let reply = watcher.data(for: request, in: session)
        var hadBegun = false
        for await size in watcher.sizes.stream {
            guard size <= sizeLimit else { throw tooLarge }
            hadBegun = true
        }
        do {
            let (body, response) = try await reply
            // On Apple platforms the delegate is not given the body, so the size is checked here too.
            guard body.count <= sizeLimit else { throw tooLarge }
            return HTTPReply(status: (response as? HTTPURLResponse)?.statusCode ?? 0, body: body)
        } catch let error as URLError {
            try Task.checkCancellation()
            throw Problem(error, host: error.failingURL?.host ?? url.host ?? "", hadBegun: hadBegun)
        }
    }
}

/// Tells a reply's size as it is announced, and again as it grows. The session calls it on one queue.
private final class ReplyWatcher: NSObject, URLSessionDataDelegate, @unchecked Sendable {
    let sizes: (stream: AsyncStream<Int>, continuation: AsyncStream<Int>.Continuation) = AsyncStream.makeStream()
    private var received: Int = 0

    func data(for request: URLRequest, in session: URLSession) async throws -> (Data, URLResponse) {
        defer { sizes.continuation.finish() }
        return try await session.data(for: request, delegate: self)
    }

    func urlSession(
        _: URLSession, dataTask _: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        sizes.continuation.yield(Int(response.expectedContentLength))
        completionHandler(.allow)
    }

    func urlSession(_: URLSession, dataTask _: URLSessionDataTask, didReceive data: Data) {
        received += data.count
        sizes.continuation.yield(received)
    }

    /// Only a GET is redirected, since a body may hold a password that is meant for one address alone.
    func urlSession(
        _: URLSession, task: URLSessionTask, willPerformHTTPRedirection _: HTTPURLResponse, newRequest: URLRequest,
        completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        completionHandler(task.originalRequest?.httpMethod == "GET" ? newRequest : nil)
    }
}
