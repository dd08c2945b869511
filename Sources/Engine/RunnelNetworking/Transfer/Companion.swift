import Foundation
import FoundationNetworking

/// A private session with the settings, cookies, credentials and cache of one of the caller's, where workers run.
///
/// The caller's own session will not do, since a session's delegate and delegate queue are fixed when it is made.
final class Companion: @unchecked Sendable {
    static let builtInProtocols: [AnyClass] = URLSessionConfiguration.default.protocolClasses ?? []

    let session: URLSession
    /// Starts, answers and cancels workers, in order. Each of those calls blocks on the session's own queue, so callers
    /// leave them to this queue and never block.
    let calls: DispatchQueue = DispatchQueue(label: "Runnel.URLSession.calls")
    /// Hears from workers, one event at a time. It never waits.
    let events: OperationQueue = OperationQueue()
    /// The most time that a transfer may take.
    let resourceTimeout: TimeInterval
    /// The owner's additional headers. `session` has none, or nothing could keep them from another origin.
    let headers: [String: String]

    private weak var owner: URLSession?
    /// The owner's protocols, before the placeholder joined them. Holding the list also keeps it valid for a task of
    /// the owner's that was reading it just then.
    private let protocols: [AnyClass]
    private let requestTimeout: TimeInterval
    private let cookies: HTTPCookieStorage?
    /// The loader stores a reply's cookies whatever the request says. Only `calls` touches this.
    private lazy var sessionWithoutCookies: URLSession = {
        let configuration = session.configuration.copy() as? URLSessionConfiguration ?? .default
        configuration.httpCookieStorage = nil
        return URLSession(configuration: configuration, delegate: EventRouter(), delegateQueue: events)
    }()

    private static let lock: NSLock = NSLock()
    private static let key: String = "Runnel.Companion"
    /// What a request has when nobody has set its timeout.
    private static let defaultTimeout: TimeInterval = 60

    /// The owner holds its companion, so their connections close together. The only place where a session can hold an
    /// object is its proxy dictionary, which FoundationNetworking never reads.
    static func of(_ owner: URLSession) -> Companion {
        var known: Companion?
        // Freeing a session closes its connections, which is no work to do under the lock.
        defer { withExtendedLifetime(known) {} }
        return lock.withLock {
            var held = owner.configuration.connectionProxyDictionary ?? [:]
            known = held[key] as? Companion
            if let known, known.serves(owner) { return known }
            let companion = Companion(owner)
            held[key] = companion
            owner.configuration.connectionProxyDictionary = held
            return companion
        }
    }

    private init(_ owner: URLSession) {
        self.owner = owner
        protocols = owner.configuration.protocolClasses ?? []
        let theirs = protocols.filter { $0 != Placeholder.self }

        let configuration = owner.configuration.copy() as? URLSessionConfiguration ?? .default
        configuration.connectionProxyDictionary?[Self.key] = nil
        configuration.urlCache = configuration.urlCache.map(ImmediateCache.init)
        configuration.protocolClasses = (theirs + Self.builtInProtocols)
            .compactMap { ($0 as? any Guardable.Type)?.guarded }

        resourceTimeout = configuration.timeoutIntervalForResource.asTimeout ?? 604_800
        requestTimeout = configuration.timeoutIntervalForRequest.asTimeout ?? Self.defaultTimeout
        configuration.timeoutIntervalForRequest = requestTimeout.rounded(.up)

        headers = Dictionary((configuration.httpAdditionalHeaders ?? [:]).map { ("\($0.base)", "\($1)") }) { $1 }
        configuration.httpAdditionalHeaders = nil
        cookies = configuration.httpShouldSetCookies ? configuration.httpCookieStorage : nil
        configuration.httpShouldSetCookies = false

        events.maxConcurrentOperationCount = 1
        session = URLSession(configuration: configuration, delegate: EventRouter(), delegateQueue: events)
        owner.configuration.protocolClasses = [Placeholder.self] + theirs
    }

    /// How long `request` may wait for its next bytes.
    func timeout(for request: URLRequest) -> TimeInterval {
        request.timeoutInterval == Self.defaultTimeout
            ? requestTimeout : request.timeoutInterval.asTimeout ?? requestTimeout
    }

    /// Makes a task with no completion handler, because a task with one never reports its progress or the body of a
    /// 401.
    func makeWorker(for exchange: Exchange) -> URLSessionTask {
        let request = outgoingRequest(of: exchange)
        let session = request.httpShouldHandleCookies ? session : sessionWithoutCookies
        let worker: URLSessionTask =
            switch exchange.kind {
            case .data, .download: session.dataTask(with: request)
            case .upload(let body): session.uploadTask(with: request, from: body)
            case .uploadFile(let file): session.uploadTask(with: request, fromFile: file)
            }
        worker.delegate = exchange
        return worker
    }

    private func outgoingRequest(of exchange: Exchange) -> URLRequest {
        var request = exchange.request
        // The loader would round it down, and would overlook one that was given to the request's initialiser.
        if request.timeoutInterval != Self.defaultTimeout {
            request.timeoutInterval = timeout(for: request).rounded(.up)
        }
        if let scheme = request.url?.scheme, scheme != scheme.lowercased(), var parts = request.url?.components {
            parts.scheme = scheme.lowercased()
            request.url = parts.url
        }

        if exchange.isAtFirstOrigin { request = request.adding(headers) }
        guard request.httpShouldHandleCookies, let stored = request.url.flatMap({ cookies?.cookies(for: $0) }) else {
            return request
        }
        return request.adding(HTTPCookie.requestHeaderFields(with: stored).filter { !$0.value.isEmpty })
    }

    /// Off Apple platforms a session's protocols can be replaced, and tests do that to stub the shared session.
    private func serves(_ session: URLSession) -> Bool {
        let expected = [Placeholder.self] + protocols.filter { $0 != Placeholder.self }
        return owner === session && expected.elementsEqual(session.configuration.protocolClasses ?? []) { $0 == $1 }
    }
}
