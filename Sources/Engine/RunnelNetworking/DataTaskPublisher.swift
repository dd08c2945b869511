import Foundation
// On Apple platforms `import Foundation` brings URLSession, so code written there expects it without a second import.
@_exported import FoundationNetworking
import RunnelEngine

extension URLSession {
    /// Publishes the reply to a GET of `url`.
    public func dataTaskPublisher(for url: URL) -> DataTaskPublisher {
        dataTaskPublisher(for: URLRequest(url: url))
    }

    /// Publishes the reply to `request`.
    public func dataTaskPublisher(for request: URLRequest) -> DataTaskPublisher {
        DataTaskPublisher(request: request, session: self)
    }

    /// Publishes one reply, whatever its HTTP status, on the session's delegate queue.
    ///
    /// Each subscriber has a task of its own, which starts at its first request and is cancelled with it. That is safe
    /// at any moment, from any thread.
    public struct DataTaskPublisher: Publisher, Sendable {
        /// The body and the response.
        public typealias Output = (data: Data, response: URLResponse)

        /// Why no reply came.
        public typealias Failure = URLError

        /// What it asks for.
        public let request: URLRequest

        /// The session that runs the task.
        public let session: URLSession

        /// Creates the publisher from its parts.
        public init(request: URLRequest, session: URLSession) {
            self.request = request
            self.session = session
        }

        /// Attaches `subscriber`.
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == URLError {
            subscriber.receive(subscription: DataTaskSubscription(self, subscriber: AnySubscriber(subscriber)))
        }
    }
}
