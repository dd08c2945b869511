import Foundation
import FoundationNetworking

/// One request that is safe to cancel at any moment, from any thread. It is behind the publisher and the async calls.
///
/// A `Placeholder` task stands for the request in the caller's session, and a second task does the work in that
/// session's `Companion`. Between them they step round these faults of FoundationNetworking:
///
/// | Fault | Way round |
/// |---|---|
/// | A cancel during the cache lookup can land after the task has left the registry, and traps | `ImmediateCache` |
/// | `cancel()` waits for the session's queue, which may be waiting for the Swift task being cancelled | `Companion.calls` |
/// | A cancel that meets a reply completes the task twice on a concurrent delegate queue, and traps | `Companion.events` |
/// | A `URLProtocol` that replies late, or from its own thread, can crash | `GuardedProtocol` |
/// | Answering a redirect after a cancel traps | `answer(_:)` |
/// | A 401 that nobody has a password for never completes | `finish(with:)` |
///
/// It is idle, then running, then ended. The reply or a cancel ends it, whichever is first, and that lets go of both
/// tasks.
final class Transfer: NSObject, @unchecked Sendable {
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
    /// Touched only on the companion's `events`.
    let reply: ReplyBuffer

    private let kind: Kind
    private let companion: Companion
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
        guard isWanted else { return completion(.failure(cancellation)) }

        let placeholder = makePlaceholder()
        if let delegate { placeholder.delegate = delegate }
        // A subclass of URLSession may have made a task of its own, which then gives the reply.
        let needsWorker = Placeholder.resume(placeholder)
        companion.calls.async { [self] in
            let worker = needsWorker && !hasEnded ? makeWorker() : nil
            lock.withLock { tasks = (placeholder, worker) }
            worker?.delegate = self
            worker?.resume()
            if hasEnded { stopTasks() }
        }
    }

    /// Ends with `URLError.cancelled`. It never waits.
    func cancel() {
        end(with: .failure(cancellation))
    }

    func end(with outcome: Outcome) {
        let previous = lock.withLock {
            defer { state = .ended }
            return state
        }
        guard case .running(let completion) = previous else { return }
        completion(outcome)
        companion.calls.async { self.stopTasks() }
    }

    /// Answers a question that the worker asked, unless it has been cancelled meanwhile.
    func answer(_ send: @escaping @Sendable () -> Void) {
        companion.calls.async { [self] in
            if lock.withLock({ tasks?.worker })?.state == .running { send() }
        }
    }

    /// Runs `event` in turn with the worker's other events.
    func enqueue(_ event: @escaping @Sendable (Transfer) -> Void) {
        companion.events.addOperation { event(self) }
    }

    /// Ends with what has arrived. Call it from an event.
    func finish(with response: URLResponse?) {
        if !hasEnded { end(with: Result { try reply.take(response) }) }
    }

    private var hasEnded: Bool {
        lock.withLock { if case .ended = state { true } else { false } }
    }

    private var cancellation: URLError {
        var info: [String: Any] = [NSLocalizedDescriptionKey: "cancelled"]
        info[NSURLErrorFailingURLErrorKey] = request.url
        return URLError(.cancelled, userInfo: info)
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

    /// It has no completion handler, because such a task never shows the body of a 401, or its progress.
    private func makeWorker() -> URLSessionTask {
        switch kind {
        case .data, .download: companion.session.dataTask(with: request)
        case .upload(let body): companion.session.uploadTask(with: request, from: body)
        case .uploadFile(let file): companion.session.uploadTask(with: request, fromFile: file)
        }
    }
}
