#if os(Linux)
import Foundation
import FoundationNetworking

/// Tells a task, its session and its delegates what FoundationNetworking's loader would tell them.
///
/// Its state is touched only on the task's own queue. The session traps if it hears anything after a cancel. A cancel
/// comes on that queue too, so the reporter always sees it in time.
final class TaskReporter: @unchecked Sendable {
    let task: URLSessionTask
    let session: URLSession

    private let loader: SimulatedURLProtocol
    private let queue: DispatchQueue
    private let resumes: AsyncStream<Void>
    private let lane: RequestLane
    private let hasCompletionHandler: Bool
    /// The delegate that hears of progress and data. Redirects and challenges go to `task.delegate`, which may be
    /// another.
    private let listener: (any URLSessionTaskDelegate)?
    private var body: Data = Data()
    private var bodyLength: Int = 0
    /// The body of a response from 301 to 308, which only a refused redirect delivers.
    private var withheld: Data?

    /// Call it on the task's queue. `resumes` has a value each time that the task is resumed.
    init?(for loader: SimulatedURLProtocol, lane: RequestLane, resumes: AsyncStream<Void>) {
        guard let task = loader.task, let session = task.owningSession, let queue = task.loaderQueue,
            let receiver = task.receiver
        else { return nil }
        (self.task, self.session, self.queue) = (task, session, queue)
        (self.loader, self.lane, self.resumes) = (loader, lane, resumes)
        switch receiver {
        case .sessionDelegate: (hasCompletionHandler, listener) = (false, session.delegate as? URLSessionTaskDelegate)
        case .completionHandler(let delegate): (hasCompletionHandler, listener) = (true, delegate)
        }
    }

    // MARK: An exchange

    func begin(_ request: URLRequest, body upload: RequestBody?) async throws {
        try await whenRunning {
            (body, bodyLength, withheld) = (Data(), 0, nil)
            task.setCurrentRequest(request)
            if let upload, !upload.isStream { task.setCount(.expectedToSend, to: Int64(upload.data.count)) }
        }
    }

    func report(_ event: ExchangeEvent) async throws {
        try await whenRunning {
            switch event {
            case .sent(let bytes): didSend(bytes)
            case .response(let response): didReceive(response)
            case .data(let data): if withheld == nil { didReceive(data) } else { withheld?.append(data) }
            }
        }
    }

    private func didSend(_ bytes: Int64) {
        guard let listener else { return }
        let (total, expected) = (task.countOfBytesSent + bytes, task.countOfBytesExpectedToSend)
        task.setCount(.sent, to: total)
        session.delegateQueue.addOperation { [session, task] in
            listener.urlSession(
                session, task: task, didSendBodyData: bytes, totalBytesSent: total, totalBytesExpectedToSend: expected)
        }
    }

    private func didReceive(_ response: HTTPURLResponse) {
        lane.record(.value, "\(response.statusCode)")
        withheld = (301...308).contains(response.statusCode) ? Data() : nil
        let isEncoded = (response.value(forHTTPHeaderField: "Content-Encoding") ?? "identity") != "identity"
        let length = response.expectedContentLength
        task.setCount(.expectedToReceive, to: isEncoded || length <= 0 ? NSURLSessionTransferSizeUnknown : length)
        if listener != nil, task is URLSessionDataTask, !response.isRedirect {
            loader.client?.urlProtocol(loader, didReceive: response, cacheStoragePolicy: .notAllowed)
        }
    }

    private func didReceive(_ data: Data) {
        bodyLength += data.count
        if hasCompletionHandler || task is URLSessionDownloadTask { body += data }
        if let listener = listener as? URLSessionDataDelegate, let task = task as? URLSessionDataTask {
            session.delegateQueue.addOperation { [session] in
                listener.urlSession(session, dataTask: task, didReceive: data)
            }
        } else if let listener = listener as? URLSessionDownloadDelegate, let task = task as? URLSessionDownloadTask {
            let (total, expected) = (task.countOfBytesReceived + Int64(data.count), task.countOfBytesExpectedToReceive)
            task.setCount(.received, to: total)
            session.delegateQueue.addOperation { [session] in
                listener.urlSession(
                    session, downloadTask: task, didWriteData: Int64(data.count), totalBytesWritten: total,
                    totalBytesExpectedToWrite: expected)
            }
        }
    }

    // MARK: The end

    /// A completion handler gets the response, but not its body.
    func deliverRefusedRedirect(_ response: HTTPURLResponse) async throws {
        try await whenRunning {
            loader.client?.urlProtocol(loader, didReceive: response, cacheStoragePolicy: .notAllowed)
            if let withheld, !withheld.isEmpty, !hasCompletionHandler, task is URLSessionDataTask {
                didReceive(withheld)
            }
        }
    }

    func finish(with response: HTTPURLResponse) async throws {
        try await whenRunning {
            task.setResponse(response)
            if task is URLSessionDownloadTask {
                let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).tmp")
                try body.write(to: file)
                loader.setDownloadedFile(file)
            } else if hasCompletionHandler {
                // The session keeps only the last piece that it is given.
                loader.client?.urlProtocol(loader, didLoad: body)
            }
            lane.record(.finish, "\(bodyLength) bytes")
            loader.didEnd()
            loader.client?.urlProtocolDidFinishLoading(loader)
        }
    }

    func fail(_ error: any Error) async throws {
        try await whenRunning {
            lane.record(.failure, (error as? URLError).map { "URLError \($0.errorCode)" } ?? "\(type(of: error))")
            task.setError(error)
            loader.didEnd()
            loader.client?.urlProtocol(loader, didFailWithError: error)
        }
    }

    // MARK: Waiting

    typealias Question<Answer> =
        @Sendable (
            any URLSessionTaskDelegate, URLSession, URLSessionTask, _ reply: @escaping @Sendable (Answer) -> Void
        )
        -> Void

    /// Puts a question to the task's delegate, on the delegate queue. Returns `nil` if there is no delegate.
    func ask<Answer: Sendable>(_ question: @escaping Question<Answer>) async throws -> Answer? {
        guard let delegate = task.delegate else { return nil }
        let (answers, continuation) = AsyncStream<Answer>.makeStream()
        try await whenRunning {
            session.delegateQueue.addOperation { [session, task] in
                question(delegate, session, task) { continuation.yield($0) }
            }
        }
        for await answer in answers { return .some(answer) }
        throw CancellationError()
    }

    /// Runs `work` on the task's queue. It waits while the task is suspended, and throws if the task was cancelled.
    private func whenRunning(_ work: () throws -> Void) async throws {
        while true {
            try Task.checkCancellation()
            let state: URLSessionTask.State = try queue.sync {
                let state = task.state
                if state == .running { try work() }
                return state
            }
            if state == .running { return }
            guard state == .suspended else { throw CancellationError() }
            for await _ in resumes { break }
        }
    }
}
#endif
