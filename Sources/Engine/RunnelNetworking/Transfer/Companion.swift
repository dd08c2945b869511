import Foundation
import FoundationNetworking

/// A private session with the settings, cookies, credentials and cache of one of the caller's, where workers run.
///
/// The caller's own session will not do, since a session's delegate and delegate queue are fixed when it is made.
final class Companion: @unchecked Sendable {
    let session: URLSession
    /// Starts, answers and cancels workers, in order. Each of those waits for a session's own queue, so that no caller
    /// has to.
    let calls: DispatchQueue = DispatchQueue(label: "Runnel.URLSession.calls")
    /// Hears from workers, one event at a time. It never waits.
    let events: OperationQueue = OperationQueue()

    private weak var owner: URLSession?
    /// The owner's protocols, before the placeholder joined them. Holding the list also keeps it valid for a task of
    /// the owner's that was reading it just then.
    private let protocols: [AnyClass]

    private static let lock: NSLock = NSLock()
    nonisolated(unsafe) private static var all: [ObjectIdentifier: Companion] = [:]

    static func of(_ owner: URLSession) -> Companion {
        var retired: [ObjectIdentifier: Companion] = [:]
        // Freeing a session closes its connections, which is no work to do under the lock.
        defer { withExtendedLifetime(retired) {} }
        return lock.withLock {
            if let known = all[ObjectIdentifier(owner)], known.serves(owner) { return known }
            let companion = Companion(owner)
            retired = all
            all = all.filter { $0.value.owner != nil }
            all[ObjectIdentifier(owner)] = companion
            return companion
        }
    }

    private init(_ owner: URLSession) {
        self.owner = owner
        protocols = owner.configuration.protocolClasses ?? []
        let theirs = protocols.filter { $0 != Placeholder.self }
        let builtIn = URLSessionConfiguration.default.protocolClasses ?? []

        let configuration = owner.configuration.copy() as? URLSessionConfiguration ?? .default
        configuration.urlCache = configuration.urlCache.map(ImmediateCache.init)
        configuration.protocolClasses = (theirs + builtIn).compactMap { ($0 as? any Guardable.Type)?.guarded }
        events.maxConcurrentOperationCount = 1
        session = URLSession(configuration: configuration, delegate: EventRouter(), delegateQueue: events)
        owner.configuration.protocolClasses = [Placeholder.self] + theirs
    }

    /// Off Apple platforms a session's protocols can be replaced, and tests do that to stub the shared session.
    private func serves(_ session: URLSession) -> Bool {
        let expected = [Placeholder.self] + protocols.filter { $0 != Placeholder.self }
        return owner === session && expected.elementsEqual(session.configuration.protocolClasses ?? []) { $0 == $1 }
    }
}

/// Passes a worker's progress to its transfer, since FoundationNetworking tells only the session's delegate.
private final class EventRouter: NSObject, URLSessionDataDelegate {
    func urlSession(
        _: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        (dataTask.delegate as? Transfer)?.worker(dataTask, didReceive: response)
        completionHandler(.allow)
    }

    func urlSession(_: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        (dataTask.delegate as? Transfer)?.worker(dataTask, didReceive: data)
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, didSendBodyData count: Int64, totalBytesSent: Int64,
        totalBytesExpectedToSend: Int64
    ) {
        (task.delegate as? Transfer)?.worker(task, didSend: count, total: totalBytesSent, of: totalBytesExpectedToSend)
    }

    func urlSession(_: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        guard let transfer = task.delegate as? Transfer else { return }
        if let error { transfer.end(with: .failure(error)) } else { transfer.finish(with: task.response) }
    }
}
