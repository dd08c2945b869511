import Foundation
import FoundationNetworking

/// One request of a transfer and its reply, as one worker reports them on the companion's `events`.
///
/// A worker is never allowed to follow a redirect or answer a challenge. The exchange is over then, and its transfer
/// starts another.
final class Exchange: NSObject, @unchecked Sendable {
    let transfer: Transfer
    let request: URLRequest
    let kind: Transfer.Kind
    /// Whether every request so far has gone to the origin that the caller named.
    let isAtFirstOrigin: Bool

    private var isOver: Bool = false
    /// How long the transfer's timer waits for the next bytes, unless that is left to the loader.
    private var timeout: TimeInterval?
    /// The body of a redirect, which the caller sees only if it is not followed.
    private var redirectBody: Data?

    init(_ kind: Transfer.Kind, _ request: URLRequest, isAtFirstOrigin: Bool = true, in transfer: Transfer) {
        (self.kind, self.request, self.isAtFirstOrigin, self.transfer) = (kind, request, isAtFirstOrigin, transfer)
    }

    /// An upload is sent again as long as the method stays the same, unless the delegate has given another body.
    func followed(by next: URLRequest) -> Exchange {
        let hasSameBody =
            next.httpMethod == request.httpMethod && next.httpBodyStream == nil
            && (next.httpBody == nil || next.httpBody == request.httpBody)
        return Exchange(
            hasSameBody ? kind : .data, next, isAtFirstOrigin: isAtFirstOrigin && next.hasOrigin(of: request),
            in: transfer)
    }

    // MARK: Progress

    /// Leaves a timeout of whole seconds to a built-in loader, which alone can tell a timeout that was set to 60 from
    /// the default. Any other timeout is kept by the transfer's own timer.
    func didStart(inBuiltInLoader isBuiltIn: Bool) {
        let seconds = transfer.companion.timeout(for: request)
        timeout = isBuiltIn && seconds == seconds.rounded() ? nil : seconds
        didProgress()
    }

    func worker(_ task: URLSessionTask, didSend count: Int64, total: Int64, of expected: Int64) {
        if didProgress() { transfer.worker(task, didSend: count, total: total, of: expected) }
    }

    func worker(_ task: URLSessionDataTask, didReceive response: URLResponse) {
        if didProgress(), redirectBody == nil { transfer.worker(task, didReceive: response) }
    }

    func worker(_ task: URLSessionDataTask, didReceive data: Data) {
        guard didProgress() else { return }
        if redirectBody == nil { transfer.worker(task, didReceive: data) } else { redirectBody?.append(data) }
    }

    /// Returns false if the exchange is over.
    @discardableResult
    private func didProgress() -> Bool {
        if !isOver, let timeout { transfer.timeLimit.expectBytes(within: timeout) }
        return !isOver
    }

    // MARK: The ways to end

    /// A built-in loader has the whole reply.
    func workerDidFinish(_ task: URLSessionDataTask) {
        guard let response = task.response as? HTTPURLResponse else { return finish(with: task.response) }
        if let next = request.redirected(by: response) { return worker(task, wasRedirectedTo: next, by: response) }
        guard close() else { return }
        if redirectBody == nil { transfer.finish(with: response) } else { finish(withRedirect: response, from: task) }
    }

    func worker(_ task: URLSessionDataTask, wasRedirectedTo next: URLRequest, by response: URLResponse) {
        guard close() else { return }
        transfer.redirect(self, to: next, after: response) { self.finish(withRedirect: response, from: task) }
    }

    func didReceive(_ challenge: URLAuthenticationChallenge) {
        if close() { transfer.respond(to: challenge, in: self) }
    }

    func finish(with response: URLResponse?) {
        if close() { transfer.finish(with: response) }
    }

    func fail(with error: any Error) {
        if close() { transfer.end(with: .failure(error)) }
    }

    private func finish(withRedirect response: URLResponse, from task: URLSessionDataTask) {
        transfer.worker(task, didReceive: response)
        if let redirectBody, !redirectBody.isEmpty { transfer.worker(task, didReceive: redirectBody) }
        transfer.finish(with: response)
    }

    /// Returns false if the exchange was over already. The time that a delegate then takes is not the server's.
    private func close() -> Bool {
        guard !isOver else { return false }
        isOver = true
        if timeout != nil { transfer.timeLimit.expectBytes(within: nil) }
        return true
    }
}

extension Exchange: URLSessionTaskDelegate {
    /// Refusing makes the loader hand over the redirect's body, and finish.
    func urlSession(
        _: URLSession, task: URLSessionTask, willPerformHTTPRedirection _: HTTPURLResponse, newRequest _: URLRequest,
        completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        redirectBody = Data()
        transfer.companion.calls.async { [transfer] in
            // Foundation traps if the handler is called after a cancel, or after its own timeout. The only sign of that
            // timeout is that the task has a response.
            guard task.state == .running else { return }
            if task.response == nil { completionHandler(nil) } else { transfer.timeOut() }
        }
    }

    /// The whole 401 has arrived by now. The worker gets no answer, and is cancelled later.
    func urlSession(
        _: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler _: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        didReceive(challenge)
    }

    func urlSession(
        _: URLSession, task: URLSessionTask,
        needNewBodyStream completionHandler: @escaping @Sendable (InputStream?) -> Void
    ) {
        guard let placeholder = transfer.placeholder, let delegate = placeholder.delegate else {
            return completionHandler(nil)
        }
        delegate.urlSession(transfer.session, task: placeholder, needNewBodyStream: completionHandler)
    }
}
