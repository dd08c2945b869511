#if os(Linux)
import Foundation
import FoundationNetworking

/// An exchange on the real network, in a session of its own on real threads.
struct RealRequest: Exchange {
    private let description: String
    private let simulation: Simulation
    private let events: ExchangeEvent.Stream
    private let transfer: Transfer

    init(_ outgoing: OutgoingRequest, like original: URLSessionConfiguration, in simulation: Simulation) {
        let configuration = original.copy() as? URLSessionConfiguration ?? .ephemeral
        configuration.protocolClasses = URLSessionConfiguration.default.protocolClasses
        // The simulated session handles the cache, cookies and passwords, so the real one must not do so again.
        (configuration.urlCache, configuration.httpCookieStorage, configuration.urlCredentialStorage) = (nil, nil, nil)
        let (events, continuation) = ExchangeEvent.Stream.makeStream()
        description = "the real request \(outgoing.request.summary)"
        (self.simulation, self.events) = (simulation, events)
        transfer = outside { Transfer(outgoing, configuration: configuration, events: continuation) }
    }

    func nextEvent() async throws -> ExchangeEvent? {
        try await simulation.holdingTime(for: description, abandon: close) { try await events.next() }
    }

    func close() { transfer.cancel() }
}

/// The real task and its delegate.
///
/// All of it runs on `queue`. Every session shares one dispatch queue, which the simulation may be holding, so the
/// simulation must not wait for the real session.
private final class Transfer: NSObject, URLSessionDataDelegate, @unchecked Sendable {
    private let events: ExchangeEvent.Stream.Continuation
    private let queue: OperationQueue = OperationQueue()
    /// The task is `nil` once it has completed or been cancelled.
    private var task: URLSessionTask?
    private var hasResponse: Bool = false

    init(_ outgoing: OutgoingRequest, configuration: URLSessionConfiguration, events: ExchangeEvent.Stream.Continuation)
    {
        self.events = events
        super.init()
        queue.maxConcurrentOperationCount = 1
        queue.addOperation { [self] in
            let session = URLSession(configuration: configuration, delegate: self, delegateQueue: queue)
            task = Self.task(for: outgoing, in: session)
            task?.resume()
            session.finishTasksAndInvalidate()
        }
    }

    private static func task(for outgoing: OutgoingRequest, in session: URLSession) -> URLSessionTask {
        var request = outgoing.request
        request.httpBody = nil
        guard let body = outgoing.body else { return session.dataTask(with: request) }
        guard body.isStream else { return session.uploadTask(with: request, from: body.data) }
        request.httpBodyStream = InputStream(data: body.data)
        return session.dataTask(with: request)
    }

    func cancel() {
        events.finish(throwing: URLError(.cancelled))
        outside { queue.addOperation { [self] in task.take()?.cancel() } }
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, didSendBodyData bytes: Int64, totalBytesSent: Int64,
        totalBytesExpectedToSend: Int64
    ) {
        events.yield(.sent(bytes: bytes))
    }

    func urlSession(
        _: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        receive(response)
        completionHandler(.allow)
    }

    func urlSession(_: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        events.yield(.data(data))
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        // Refusing the redirect delivers it as a response. FoundationNetworking traps if it is answered after a cancel.
        if self.task != nil { completionHandler(nil) }
    }

    /// The whole 401 has arrived by now, and it is the simulated session's to answer.
    func urlSession(
        _: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        events.finish()
        completionHandler(.cancelAuthenticationChallenge, nil)
    }

    func urlSession(_: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        // A delegate is never told of a redirect that has no `Location`.
        if !hasResponse { receive(task.response) }
        self.task = nil
        events.finish(throwing: error)
    }

    private func receive(_ response: URLResponse?) {
        guard let response = response as? HTTPURLResponse else { return }
        hasResponse = true
        events.yield(.response(response))
    }
}
#endif
