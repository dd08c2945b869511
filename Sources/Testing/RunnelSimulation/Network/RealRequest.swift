#if os(Linux)
import Foundation
import FoundationNetworking

/// A request that a simulation makes on the real network, in a session of its own on real threads.
final class RealRequest: Sendable, CustomStringConvertible {
    typealias Follow = @Sendable (URLRequest?) -> Void

    enum Event {
        case response(URLResponse)
        case data(Data)
        case redirect(HTTPURLResponse, to: URLRequest, Follow)
    }

    let description: String
    private let task: URLSessionTask
    private let session: URLSession
    private let events: AsyncThrowingStream<Event, any Error>

    init(_ request: URLRequest, like original: URLSession) {
        description =
            "the real request \(request.httpMethod ?? "GET") \(request.url?.host ?? "")\(request.url?.path ?? "")"
        let configuration = original.configuration.copy() as? URLSessionConfiguration ?? .default
        configuration.protocolClasses = URLSessionConfiguration.default.protocolClasses
        configuration.urlCache = nil
        let (events, continuation) = AsyncThrowingStream<Event, any Error>.makeStream()
        self.events = events
        (session, task) = outside {
            let session = URLSession(configuration: configuration, delegate: Listener(continuation), delegateQueue: nil)
            return (session, session.dataTask(with: request))
        }
    }

    func start() -> AsyncThrowingStream<Event, any Error> {
        outside {
            task.resume()
            session.finishTasksAndInvalidate()
        }
        return events
    }

    @Sendable func cancel() {
        outside { task.cancel() }
    }
}

private final class Listener: NSObject, URLSessionDataDelegate {
    private let events: AsyncThrowingStream<RealRequest.Event, any Error>.Continuation

    init(_ events: AsyncThrowingStream<RealRequest.Event, any Error>.Continuation) {
        self.events = events
    }

    func urlSession(
        _: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        events.yield(.response(response))
        completionHandler(.allow)
    }

    func urlSession(_: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        events.yield(.data(data))
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest: URLRequest, completionHandler: @escaping RealRequest.Follow
    ) {
        events.yield(.redirect(response, to: newRequest) { choice in outside { completionHandler(choice) } })
    }

    /// The whole 401 has arrived by now, and it is the simulated session's to answer.
    func urlSession(
        _: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        events.finish()
    }

    func urlSession(_: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        events.finish(throwing: error)
    }
}
#endif
