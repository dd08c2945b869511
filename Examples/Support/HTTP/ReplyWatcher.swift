import Foundation

#if canImport(FoundationNetworking)
import Combine  // Brings a `URLSession.data(for:)` that is safe to cancel.
#endif

/// Gives a reply as it arrives, so that its reader can give up part-way.
final class ReplyWatcher: NSObject, URLSessionDataDelegate {
    enum Event: Sendable {
        case head(HTTPURLResponse)
        case bytes(Data)
        /// The last event, if it comes. Following it is up to the reader.
        case redirect(HTTPURLResponse, to: URL?)
    }

    typealias Events = AsyncThrowingStream<Event, any Error>

    private let reader: Events.Continuation

    private init(_ reader: Events.Continuation) {
        self.reader = reader
    }

    /// Starts the request. The stream fails with `URLError`; dropping it hangs up.
    static func events(of request: URLRequest, in session: URLSession, until deadline: ContinuousClock.Instant)
        -> Events
    {
        Events { reader in
            let timer = Task {
                try await Task.sleep(until: deadline, clock: .continuous)
                reader.finish(throwing: URLError(.timedOut))
            }
            #if canImport(FoundationNetworking)
            let fetch = Task {
                do { _ = try await session.data(for: request, delegate: ReplyWatcher(reader)) } catch {
                    reader.finish(throwing: error)
                }
                reader.finish()
            }
            #else
            // Apple's async calls keep the body from the delegate.
            let fetch = session.dataTask(with: request)
            fetch.delegate = ReplyWatcher(reader)
            fetch.resume()
            #endif
            reader.onTermination = { _ in
                timer.cancel()
                fetch.cancel()
            }
        }
    }

    func urlSession(
        _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        if let head = response as? HTTPURLResponse { reader.yield(.head(head)) }
        completionHandler(.allow)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        reader.yield(.bytes(data))
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        reader.yield(.redirect(response, to: request.url))
        reader.finish()
        completionHandler(nil)
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        reader.finish(throwing: error)
    }
}
