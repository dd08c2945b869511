import Foundation
import FoundationNetworking

/// One request that is safe to cancel at any moment, from any thread. It is behind the publisher and the async calls.
///
/// A `Placeholder` task stands for the request in the caller's session. The work is done in that session's `Companion`,
/// by one worker task for each `Exchange`. Between them they step round these faults of FoundationNetworking:
///
/// | Fault | Way round |
/// |---|---|
/// | A cancel during the cache lookup can land after the task has left the registry, and traps | `ImmediateCache` |
/// | `cancel()` waits for the session's queue, which may be waiting for the Swift task being cancelled | `Companion.calls` |
/// | A cancel that meets a reply completes the task twice on a concurrent delegate queue, and traps | `Companion.events` |
/// | A `URLProtocol` that replies late or from its own thread, or redirects, can crash | `GuardedProtocol` |
/// | A redirect takes credentials to another origin, loses the body and misreads `Location` | `redirect(_:to:after:refused:)` |
/// | A password goes to the first address, and a 401 that nobody has one for never completes | `respond(to:in:)` |
/// | A timeout is rounded down to whole seconds, and the one for the resource is ignored | `TimeLimit` |
///
/// One fault has no way round. The loader traps on a `Location` with no scheme and an IPv6 or percent-encoded host, such as
/// `//[::1]/a`. It works out its own next request before it shows a redirect to any delegate or client.
///
/// It is idle, then running, then ended. The reply, a timeout or a cancel ends it, whichever is first, and that lets go
/// of its tasks.
final class Transfer: @unchecked Sendable {
    enum Kind: Sendable {
        case data
        case upload(Data)
        case uploadFile(URL)
        /// Puts the body in this file.
        case download(to: URL)
    }

    typealias Outcome = Result<(data: Data, response: URLResponse), any Error>
    typealias Completion = @Sendable (Outcome) -> Void

    private enum State {
        case idle
        case running(Completion)
        case ended
    }

    let session: URLSession
    let request: URLRequest
    /// The caller's delegate for this one request.
    let delegate: (any URLSessionTaskDelegate)?
    let companion: Companion
    let timeLimit: TimeLimit

    // Touched only on the companion's `events`.
    let reply: ReplyBuffer
    var passwords: Passwords
    var redirects: Int = 0

    private let kind: Kind
    private let lock: NSLock = NSLock()
    private var state: State = .idle
    private var tasks: (placeholder: URLSessionTask, worker: URLSessionTask?)?
    private var placeholderHasEnded: Bool = false

    init(_ kind: Kind, _ request: URLRequest, in session: URLSession, delegate: (any URLSessionTaskDelegate)? = nil) {
        self.kind = kind
        self.request = request
        self.session = session
        self.delegate = delegate
        companion = Companion.of(session)
        timeLimit = TimeLimit(total: companion.resourceTimeout)
        passwords = Passwords(storage: companion.session.configuration.urlCredentialStorage)
        reply = if case .download(let file) = kind { ReplyBuffer(file: file) } else { ReplyBuffer(file: nil) }
    }

    /// The task that the caller's session knows of, while the transfer runs.
    var placeholder: URLSessionTask? {
        lock.withLock { if case .running = state { tasks?.placeholder } else { nil } }
    }

    /// Sends the request. `completion` is called once, on any thread.
    func start(completion: @escaping Completion) {
        let isWanted = lock.withLock {
            guard case .idle = state else { return false }
            state = .running(completion)
            return true
        }
        guard isWanted else { return completion(.failure(error(.cancelled, "cancelled"))) }

        let placeholder = makePlaceholder()
        if let delegate { placeholder.delegate = delegate }
        // A subclass of URLSession may have made a task of its own, which then gives the reply.
        let needsWorker = Placeholder.resume(placeholder)
        companion.calls.async { [self] in
            lock.withLock { tasks = (placeholder, nil) }
            guard !hasEnded else { return stopTasks() }
            guard needsWorker else { return }
            timeLimit.start { [weak self] in self?.timeOut() }
            startWorker(for: Exchange(kind, request, in: self))
        }
    }

    /// Goes on with another request, in place of the one before.
    func send(_ exchange: Exchange) {
        companion.calls.async { [self] in
            if !hasEnded { startWorker(for: exchange) }
        }
    }

    /// Ends with `URLError.cancelled`. It never waits.
    func cancel() {
        fail(.cancelled, "cancelled")
    }

    func timeOut() {
        fail(.timedOut, "The request timed out.")
    }

    func fail(_ code: URLError.Code, _ description: String) {
        end(with: .failure(error(code, description)))
    }

    func end(with outcome: Outcome) {
        let previous = lock.withLock {
            defer { state = .ended }
            return state
        }
        guard case .running(let completion) = previous else { return }
        timeLimit.stop()
        completion(outcome)
        companion.calls.async { self.stopTasks() }
    }

    /// Runs `event` in turn with the workers' other events.
    func enqueue(_ event: @escaping @Sendable () -> Void) {
        companion.events.addOperation(event)
    }

    /// Ends with what has arrived. Call it from an event.
    func finish(with response: URLResponse?) {
        guard !hasEnded else { return }
        if (response as? HTTPURLResponse)?.statusCode != 401 { passwords.accept() }
        end(with: Result { try reply.take(response) })
    }

    private var hasEnded: Bool {
        lock.withLock { if case .ended = state { true } else { false } }
    }

    private func error(_ code: URLError.Code, _ description: String) -> URLError {
        var info: [String: Any] = [NSLocalizedDescriptionKey: description]
        info[NSURLErrorFailingURLErrorKey] = request.url
        return URLError(code, userInfo: info)
    }

    private func startWorker(for exchange: Exchange) {
        let worker = companion.makeWorker(for: exchange)
        let previous = lock.withLock {
            defer { tasks?.worker = worker }
            return tasks?.worker
        }
        previous?.cancel()
        worker.resume()
    }

    private func stopTasks() {
        guard let tasks = lock.withLock({ tasks.take() }) else { return }
        tasks.worker?.cancel()
        if !lock.withLock({ placeholderHasEnded }) { tasks.placeholder.cancel() }
    }

    private func makePlaceholder() -> URLSessionTask {
        let ended: @Sendable (Data?, URLResponse?, (any Error)?) -> Void = { [self] data, response, error in
            lock.withLock { placeholderHasEnded = true }
            guard let response, error == nil else { return end(with: .failure(error ?? URLError(.unknown))) }
            end(with: .success((data ?? Data(), response)))
        }
        return switch kind {
        case .data: session.dataTask(with: request, completionHandler: ended)
        case .upload(let body): session.uploadTask(with: request, from: body, completionHandler: ended)
        case .uploadFile(let file): session.uploadTask(with: request, fromFile: file, completionHandler: ended)
        case .download(let file):
            session.downloadTask(with: request) { location, response, error in
                do {
                    if let location { try FileManager.default.copyItem(at: location, to: file) }
                    ended(nil, response, error)
                } catch {
                    ended(nil, nil, error)
                }
            }
        }
    }
}
