#if os(Linux)
import Foundation
@_exported import FoundationNetworking
import Runnel

/// What `URLSession` meets inside a simulation.
///
///     simulation.network.stub("GET", "/weather", latency: .milliseconds(200), reply: .json(#"{"high": 21}"#))
///
/// It serves `URLSession.shared` and every other session that would have used HTTP. The latest stub that matches a
/// request answers it. With no stubs at all, requests are real. With some, a request that matches none fails, unless it
/// is for this machine. Time holds still while a real request is in flight.
public final class SimulatedNetwork: Sendable {
    /// How a stub answers.
    public struct Reply: Sendable {
        let outcome: Result<(status: Int, headers: [String: String], body: Data), URLError>

        /// A response with this status.
        public static func status(_ status: Int, headers: [String: String] = [:], body: Data = Data()) -> Reply {
            Reply(outcome: .success((status, headers, body)))
        }

        /// A response whose body is this JSON text.
        public static func json(_ text: String, status: Int = 200) -> Reply {
            .status(status, headers: ["Content-Type": "application/json"], body: Data(text.utf8))
        }

        /// No response, but a `URLError` with this code.
        public static func failure(_ code: URLError.Code) -> Reply {
            Reply(outcome: .failure(URLError(code)))
        }
    }

    typealias Responder = @Sendable (URLRequest) async throws -> Reply

    private let state: Locked<(stubs: [(route: Route, respond: Responder)], requests: [URLRequest])> = Locked(([], []))

    /// Only the model touches it.
    nonisolated(unsafe) fileprivate var sharedSession: URLSession?

    init() {}

    /// The requests so far, stubbed or not, oldest first.
    public var requests: [URLRequest] { state.withLock { $0.requests } }

    /// Answers each matching request with `reply`.
    ///
    /// - Parameters:
    ///   - method: The HTTP method, in either case.
    ///   - path: A path such as `/books`. With a query, a request must have those items among its own. A whole URL
    ///     must match in its host too.
    ///   - latency: How much virtual time the reply takes. If that is past the request's timeout, it times out.
    ///   - reply: The response or the failure.
    public func stub(_ method: String, _ path: String, latency: Duration = .zero, reply: Reply) {
        stub(method, path, latency: latency) { _ in reply }
    }

    /// Answers each matching request with what `respond` returns.
    ///
    /// `respond` runs in the simulation after `latency`, and may sleep. An error that it throws fails the request.
    public func stub(
        _ method: String, _ path: String, latency: Duration = .zero,
        respond: @escaping @Sendable (_ request: URLRequest) async throws -> Reply
    ) {
        let route = Route(method, path)
        let responder: Responder = { request in
            if latency > .zero { try await Task.sleep(for: latency) }
            return try await respond(request)
        }
        state.withLock { $0.stubs.append((route, responder)) }
    }

    /// Records `request`, and returns what answers it, or `nil` if the real network does.
    func responder(for request: URLRequest) -> Responder? {
        let stubs = state.withLock {
            $0.requests.append(request)
            return $0.stubs
        }
        if let stub = stubs.last(where: { $0.route.matches(request) }) { return stub.respond }
        let host = request.url?.host?.lowercased() ?? ""
        if stubs.isEmpty || ["localhost", "::1"].contains(host) || host.wholeMatch(of: /127(\.\d+){3}/) != nil {
            return nil
        }
        // The query is left out, since it may hold a key.
        let message =
            "No stub matches \(request.httpMethod ?? "GET") \(host)\(request.url?.path ?? ""). There are stubs for "
            + "\(stubs.map(\.route.description).joined(separator: ", "))."
        return { _ in throw URLError(.resourceUnavailable, userInfo: [NSLocalizedDescriptionKey: message]) }
    }
}

extension Simulator {
    /// What `URLSession.shared` is in this simulation, if not the real one. That one's delegate queue runs one operation
    /// at a time, and would mix a simulation's with those of the real-time tests beside it.
    var sharedSession: URLSession? {
        guard !isAloneInProcess, let network = simulation?.network else { return nil }
        network.sharedSession = network.sharedSession ?? URLSession(configuration: URLSession.shared.configuration)
        return network.sharedSession
    }
}
#endif
