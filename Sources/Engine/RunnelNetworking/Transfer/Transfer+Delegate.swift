import Foundation
import FoundationNetworking

// What the worker reports and asks. The caller's delegates hear of it with the caller's session, on its delegate queue.
extension Transfer: URLSessionTaskDelegate {
    // MARK: Progress, which only the request's own delegate hears

    func worker(_ task: URLSessionDataTask, didReceive response: URLResponse) {
        guard placeholder != nil else { return }
        reply.begin(response)
        guard !reply.isDownload, let delegate = delegate as? any URLSessionDataDelegate else { return }
        session.delegateQueue.addOperation { [self] in
            delegate.urlSession(session, dataTask: task, didReceive: response) { if $0 == .cancel { self.cancel() } }
        }
    }

    func worker(_ task: URLSessionDataTask, didReceive data: Data) {
        guard let placeholder else { return }
        do { try reply.append(data) } catch { return end(with: .failure(error)) }
        if let download = placeholder as? URLSessionDownloadTask {
            guard let delegate = delegate as? any URLSessionDownloadDelegate else { return }
            let (total, expected) = (reply.count, task.countOfBytesExpectedToReceive)
            session.delegateQueue.addOperation { [session] in
                delegate.urlSession(
                    session, downloadTask: download, didWriteData: Int64(data.count), totalBytesWritten: total,
                    totalBytesExpectedToWrite: expected)
            }
        } else if let delegate = delegate as? any URLSessionDataDelegate {
            session.delegateQueue.addOperation { [session] in
                delegate.urlSession(session, dataTask: task, didReceive: data)
            }
        }
    }

    func worker(_ task: URLSessionTask, didSend count: Int64, total: Int64, of expected: Int64) {
        guard let delegate else { return }
        session.delegateQueue.addOperation { [session] in
            delegate.urlSession(
                session, task: task, didSendBodyData: count, totalBytesSent: total, totalBytesExpectedToSend: expected)
        }
    }

    // MARK: Questions, which go to the request's delegate and else to the session's

    func urlSession(
        _: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        guard let placeholder else { return }
        let next = withCookies(newRequest)
        guard let delegate = placeholder.delegate else { return answer { completionHandler(next) } }
        session.delegateQueue.addOperation { [self] in
            delegate.urlSession(session, task: placeholder, willPerformHTTPRedirection: response, newRequest: next) {
                choice in self.answer { completionHandler(choice) }
            }
        }
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        guard let placeholder else { return }
        let respond: @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void = { [self] choice, given in
            let credential: URLCredential?
            switch choice {
            case .useCredential: credential = given
            case .performDefaultHandling: credential = challenge.proposedCredential ?? storedCredential(for: challenge)
            case .rejectProtectionSpace: credential = nil
            case .cancelAuthenticationChallenge: return cancel()
            }
            // The whole 401 has arrived by now, and with no password to try it is the reply.
            guard let credential else { return enqueue { $0.finish(with: challenge.failureResponse) } }
            answer { completionHandler(.useCredential, credential) }
        }
        guard let delegate = placeholder.delegate else { return respond(.performDefaultHandling, nil) }
        session.delegateQueue.addOperation { [session] in
            delegate.urlSession(session, task: placeholder, didReceive: challenge, completionHandler: respond)
        }
    }

    func urlSession(
        _: URLSession, task: URLSessionTask,
        needNewBodyStream completionHandler: @escaping @Sendable (InputStream?) -> Void
    ) {
        guard let placeholder, let delegate = placeholder.delegate else { return completionHandler(nil) }
        delegate.urlSession(session, task: placeholder, needNewBodyStream: completionHandler)
    }

    /// FoundationNetworking never finds one, because it compares protection spaces by identity.
    private func storedCredential(for challenge: URLAuthenticationChallenge) -> URLCredential? {
        let asked = challenge.protectionSpace
        // The answer goes to the first address, so a password for one that a redirect led to is not offered.
        guard challenge.previousFailureCount == 0, challenge.failureResponse?.url == request.url?.absoluteURL,
            let storage = session.configuration.urlCredentialStorage,
            let (space, stored) = storage.allCredentials.first(where: { $0.key.fields == asked.fields }),
            let found = storage.defaultCredential(for: space) ?? stored.min(by: { $0.key < $1.key })?.value,
            let user = found.user, let password = found.password
        else { return nil }
        // Any other persistence would store it again for each request.
        return URLCredential(user: user, password: password, persistence: .none)
    }

    /// FoundationNetworking gives a redirect its cookies only if the task has no delegate.
    private func withCookies(_ redirect: URLRequest) -> URLRequest {
        let configuration = session.configuration
        guard configuration.httpShouldSetCookies, let url = redirect.url else { return redirect }
        let stored = HTTPCookie.requestHeaderFields(with: configuration.httpCookieStorage?.cookies(for: url) ?? [])
        var redirect = redirect
        redirect.setValue(stored["Cookie"] ?? request.value(forHTTPHeaderField: "Cookie"), forHTTPHeaderField: "Cookie")
        return redirect
    }
}

extension URLProtectionSpace {
    fileprivate var fields: [String?] { [`protocol`, host, String(port), realm, authenticationMethod] }
}
