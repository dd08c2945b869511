#if os(Linux)
import Foundation
@_exported import FoundationNetworking
import Runnel

/// What `URLSession` meets inside a simulation.
///
///     simulation.network.stub("GET", "/weather", latency: .milliseconds(200), reply: .json(#"{"high": 21}"#))
///
/// It serves `URLSession.shared` and every other session that would have used HTTP. The latest stub that matches a
/// request answers it. A request that matches none is real if it is for loopback or a host given to ``allowHosts(_:)``,
/// and fails otherwise. Time holds still while a real request is in flight.
///
/// Redirects, cookies and passwords follow FoundationNetworking's rules, some of which differ from Apple's. A body is
/// never sent again after a redirect, even a 307, and the 21st redirect fails. If nobody answers or cancels a Basic
/// challenge, the task waits until it is cancelled. A stub takes an upload in one piece before its latency, and sends
/// its reply in one piece after.
public final class SimulatedNetwork: Sendable {
    /// How a stub answers.
    public struct Reply: Sendable {
        typealias Outcome = Result<(status: Int, headers: [String: String], body: Data), URLError>

        /// There is at least one.
        fileprivate let outcomes: [Outcome]

        /// A response with this status.
        public static func status(_ status: Int, headers: [String: String] = [:], body: Data = Data()) -> Reply {
            Reply(outcomes: [.success((status, headers, body))])
        }

        /// A response whose body is this JSON text.
        public static func json(_ text: String, status: Int = 200) -> Reply {
            .status(status, headers: ["Content-Type": "application/json"], body: Data(text.utf8))
        }

        /// No response, but a `URLError` with this code.
        public static func failure(_ code: URLError.Code) -> Reply {
            Reply(outcomes: [.failure(URLError(code))])
        }

        /// The reply that an exploration chooses for each request, or `usual` in a plain simulation.
        public static func oneOf(_ usual: Reply, _ others: Reply...) -> Reply {
            Reply(outcomes: usual.outcomes + others.flatMap(\.outcomes))
        }
    }

    typealias Responder = @Sendable (URLRequest) async throws -> Reply.Outcome
    private typealias Stub = @Sendable (URLRequest, _ number: Int) async throws -> Reply.Outcome

    private let state: Locked<(stubs: [(route: Route, respond: Stub)], requests: [URLRequest])> = Locked(([], []))
    private let allowedHosts: Locked<AllowedHosts> = Locked(AllowedHosts())

    init() {}

    var hasStubs: Bool { state.withLock { !$0.stubs.isEmpty } }

    /// The requests so far, stubbed or not, oldest first. Each redirect that is followed adds one, as does each password.
    public var requests: [URLRequest] { state.withLock { $0.requests } }

    /// Lets this simulation make real requests to these hosts, as it always may to loopback. A stub still comes first.
    ///
    ///     simulation.network.allowHosts("staging.example.com")
    ///
    /// - Parameter hosts: Names or addresses, with no scheme or port. A name does not cover its subdomains.
    public func allowHosts(_ hosts: String...) {
        allowedHosts.withLock { for host in hosts { $0.insert(host) } }
    }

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
        stub(method, path, latency: latency...latency, respond: respond)
    }

    /// Answers each matching request with `reply`, after a latency that an exploration chooses for that request.
    ///
    /// A plain simulation takes the shortest.
    public func stub(_ method: String, _ path: String, latency: ClosedRange<Duration>, reply: Reply) {
        stub(method, path, latency: latency) { _ in reply }
    }

    /// Answers each matching request with what `respond` returns, after a latency that an exploration chooses.
    public func stub(
        _ method: String, _ path: String, latency: ClosedRange<Duration>,
        respond: @escaping @Sendable (_ request: URLRequest) async throws -> Reply
    ) {
        let route = Route(method, path)
        let responder: Stub = { request, number in
            let simulation = Simulation.current
            let name = "request \(number), \(route),"
            let delay = simulation?.choose(in: latency) { "\(name) will take \($0)" } ?? latency.lowerBound
            if delay > .zero { try await Task.sleep(for: delay) }

            let outcomes = try await respond(request).outcomes
            let index = simulation?.pick(among: outcomes.count) { index in
                switch outcomes[index] {
                case .success(let response): "\(name) gets reply \(index + 1), with status \(response.status)"
                case .failure(let error): "\(name) fails with URLError \(error.code.rawValue)"
                }
            }
            return outcomes[index ?? 0]
        }
        state.withLock { $0.stubs.append((route, responder)) }
    }

    func mayReach(_ request: URLRequest) -> Bool {
        allowedHosts.withLock { $0.contains(request.url?.host ?? "") }
    }

    /// Records `request`, and returns what answers it, or `nil` if the real network does. Throws if nothing may.
    func responder(for request: URLRequest) throws -> Responder? {
        let (stubs, number) = state.withLock {
            $0.requests.append(request)
            return ($0.stubs, $0.requests.count)
        }
        if let stub = stubs.last(where: { $0.route.matches(request) }) { return { try await stub.respond($0, number) } }
        if mayReach(request) { return nil }
        let routes = stubs.map(\.route.description).joined(separator: ", ")
        let others = stubs.isEmpty ? "" : " There are stubs for \(routes)."
        throw AllowedHosts.refusal(of: request, because: "No stub matches \(request.summary).\(others)")
    }
}
#endif
