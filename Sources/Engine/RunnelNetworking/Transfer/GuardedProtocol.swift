import Foundation
import FoundationNetworking

/// Runs the protocol `Base` for a worker, and has it report to the worker's transfer in place of the session.
///
/// The session traps if a stub replies after a cancel, and can crash if it replies from a thread of its own. It also
/// keeps an interim head, such as a 103 or a proxy's answer to CONNECT, in place of a redirect that follows.
private final class GuardedProtocol<Base: URLProtocol>: URLProtocol {
    private var base: Base?

    override class func canInit(with request: URLRequest) -> Bool { Base.canInit(with: request) }
    override class func canonicalRequest(for request: URLRequest) -> URLRequest { Base.canonicalRequest(for: request) }

    override func startLoading() {
        if base == nil, let worker = task as? URLSessionDataTask, let transfer = worker.delegate as? Transfer {
            let reporter = Reporter(worker: worker, transfer: transfer, sessionClient: client)
            base = Base(task: worker, cachedResponse: cachedResponse, client: reporter)
        }
        base?.startLoading()
    }

    override func stopLoading() {
        base?.stopLoading()
    }
}

/// Gives each class of protocol its own guarded class.
protocol Guardable: URLProtocol {}

extension URLProtocol: Guardable {}

extension Guardable {
    static var guarded: AnyClass { GuardedProtocol<Self>.self }
}

private final class Reporter: NSObject, URLProtocolClient {
    private let worker: URLSessionDataTask
    private let transfer: Transfer
    private let sessionClient: (any URLProtocolClient)?

    init(worker: URLSessionDataTask, transfer: Transfer, sessionClient: (any URLProtocolClient)?) {
        self.worker = worker
        self.transfer = transfer
        self.sessionClient = sessionClient
    }

    func urlProtocol(_: URLProtocol, didReceive response: URLResponse, cacheStoragePolicy: URLCache.StoragePolicy) {
        transfer.enqueue { [worker] in $0.worker(worker, didReceive: response) }
    }

    func urlProtocol(_: URLProtocol, didLoad data: Data) {
        transfer.enqueue { [worker] in $0.worker(worker, didReceive: data) }
    }

    func urlProtocolDidFinishLoading(_ base: URLProtocol) {
        // Only a built-in protocol can set the response. It runs on the session's queue, and may have a challenge.
        if worker.response != nil {
            sessionClient?.urlProtocolDidFinishLoading(base)
        } else {
            transfer.enqueue { $0.finish(with: $0.reply.response) }
        }
    }

    func urlProtocol(_: URLProtocol, didFailWithError error: any Error) {
        transfer.enqueue { $0.end(with: .failure(error)) }
    }

    func urlProtocol(_: URLProtocol, didCancel challenge: URLAuthenticationChallenge) {
        transfer.cancel()
    }

    func urlProtocol(_ base: URLProtocol, didReceive challenge: URLAuthenticationChallenge) {
        sessionClient?.urlProtocol(base, didReceive: challenge)
    }

    func urlProtocol(_ base: URLProtocol, wasRedirectedTo request: URLRequest, redirectResponse: URLResponse) {
        sessionClient?.urlProtocol(base, wasRedirectedTo: request, redirectResponse: redirectResponse)
    }

    func urlProtocol(_: URLProtocol, cachedResponseIsValid response: CachedURLResponse) {}
}
