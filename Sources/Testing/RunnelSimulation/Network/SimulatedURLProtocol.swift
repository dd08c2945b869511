#if os(Linux)
import CRunnelSeam
import Foundation
import FoundationNetworking

/// Stands in for FoundationNetworking's HTTP loader inside a simulation, so libcurl never runs on virtual time.
///
/// A session picks its protocol as usual, so a test's own mock still comes first. One task of the simulation runs the
/// ``RequestChain``. The session calls this class on its task's queue.
final class SimulatedURLProtocol: URLProtocol {
    private var loading: (task: Task<Void, Never>, resumes: AsyncStream<Void>.Continuation, lane: RequestLane)?
    private var hasEnded: Bool = false

    /// Makes the HTTP loader's initialiser build one of these in a simulation. Returns whether it could.
    static func install() -> Bool {
        let initialiser =
            "$s20FoundationNetworking11URLProtocolC4task14cachedResponse6client"
            + "AcA14URLSessionTaskC_AA17CachedURLResponseCSgAA0C6Client_pSgtcfC"
        guard let slot = LoaderTable.slot(of: initialiser), let loader = LoaderTable.loader(named: "_HTTPURLProtocol")
        else { return false }
        seam_substitute_class(LoaderTable.address(of: loader), LoaderTable.address(of: Self.self), slot)
        return RefusingURLProtocol.install()
    }

    override class func canInit(with request: URLRequest) -> Bool { false }
    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }

    /// The session calls this for every `resume()`.
    override func startLoading() {
        guard !hasEnded else { return }
        if let loading {
            loading.resumes.yield()
            return
        }
        guard let simulation = Simulation.current else { return failAtOnce("Its simulation is over.") }
        let request = request
        let lane = RequestLane(request, in: simulation.run)
        let (resumes, continuation) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        guard let reporter = TaskReporter(for: self, lane: lane, resumes: resumes) else { return }
        loading = (Task { await RequestChain.load(request, reporter: reporter, in: simulation) }, continuation, lane)
    }

    /// The session calls this for `suspend()` too, which needs nothing here, since the reporter reads the task's state.
    override func stopLoading() {
        guard task?.error != nil else { return }
        loading?.lane.record(.cancel)
        loading?.task.cancel()
        didEnd()
    }

    /// A protocol that wraps this one may still start or stop it afterwards.
    func didEnd() {
        (loading, hasEnded) = (nil, true)
    }

    private func failAtOnce(_ reason: String) {
        guard let task, task.error == nil, task.state != .canceling else { return }
        let error = URLError(.cancelled, userInfo: [NSLocalizedDescriptionKey: reason])
        task.setError(error)
        client?.urlProtocol(self, didFailWithError: error)
    }
}
#endif
