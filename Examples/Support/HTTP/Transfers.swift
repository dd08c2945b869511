import Foundation

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Gives each request's progress as a stream, so that its reader can give up part-way.
///
/// One delegate serves every request, because Foundation on Linux does not call a task's own.
final class Transfers: NSObject, URLSessionDataDelegate, @unchecked Sendable {
    enum Event: Sendable {
        case head(HTTPURLResponse)
        case bytes(Data)
        /// The last event, if it comes. Following it is up to the reader.
        case redirect(HTTPURLResponse, to: URL?)
    }

    typealias Events = AsyncThrowingStream<Event, any Error>

    private static let shared: Transfers = Transfers()
    private static let session: URLSession = {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = nil  // A reload must reach the server.
        return URLSession(configuration: configuration, delegate: shared, delegateQueue: nil)
    }()

    /// On Linux, starting or cancelling a task blocks for as long as any server floods the session with data. Only this
    /// queue waits for that, so the flood is still refused at once and deadlines still fire.
    private static let sessionCalls: DispatchQueue = DispatchQueue(label: "HTTP session calls")

    private let lock: NSLock = NSLock()
    private var readers: [Int: Events.Continuation] = [:]

    private subscript(task: URLSessionTask) -> Events.Continuation? {
        get { lock.withLock { readers[task.taskIdentifier] } }
        set { lock.withLock { readers[task.taskIdentifier] = newValue } }
    }

    /// Starts the request. The stream fails with `URLError`; dropping it hangs up.
    static func events(of request: URLRequest, until deadline: ContinuousClock.Instant) -> Events {
        Events { reader in
            let timer = Task {
                try await Task.sleep(until: deadline, clock: .continuous)
                reader.finish(throwing: URLError(.timedOut))
            }
            sessionCalls.async {
                let task = session.dataTask(with: request)
                shared[task] = reader
                task.resume()
                reader.onTermination = { _ in
                    shared[task] = nil
                    timer.cancel()
                    sessionCalls.async { task.cancel() }
                }
                // The reader may have left before there was a task to cancel.
                if case .terminated = reader.yield(.bytes(Data())) { task.cancel() }
            }
        }
    }

    func urlSession(
        _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        if let head = response as? HTTPURLResponse { self[dataTask]?.yield(.head(head)) }
        completionHandler(.allow)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        self[dataTask]?.yield(.bytes(data))
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        self[task]?.yield(.redirect(response, to: request.url))
        self[task]?.finish()
        // On Linux, answering traps if the task has been cancelled meanwhile. Finishing cancels it in any case.
        #if !canImport(FoundationNetworking)
        completionHandler(nil)
        #endif
    }

    #if canImport(FoundationNetworking)
    /// On Linux a 401 that asks for a password never completes by itself, though all of it has arrived by now.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        self[task]?.finish()
    }
    #endif

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        self[task]?.finish(throwing: error.map { $0 as? URLError ?? URLError(.unknown) })
    }
}
