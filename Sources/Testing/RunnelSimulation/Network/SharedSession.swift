#if os(Linux)
import FoundationNetworking

/// What `URLSession.shared` is in simulations. The real one's delegate queue runs one operation at a time, and would mix
/// theirs with those of the real-time tests beside them.
final class SharedSession {
    /// The shared session asks the registered protocols in the order that they have at its first use. The probe has
    /// registered Foundation's loaders early, so they are moved behind any protocol that a test has registered.
    private static let putLoadersLast: Void = {
        for loader in URLSessionConfiguration.default.protocolClasses ?? [] {
            URLProtocol.unregisterClass(loader)
            _ = URLProtocol.registerClass(loader)
        }
    }()

    private var session: URLSession?

    /// Returns `nil` if no test runs beside `run`, since the real shared session will then do.
    func session(for run: SimulationRun) -> URLSession? {
        Self.putLoadersLast
        guard !run.settings.isAloneInProcess else { return nil }
        session = session ?? URLSession(configuration: URLSession.shared.configuration)
        return session
    }

    /// Drops the session after a failure, since an operation that will never end may be blocking its delegate queue.
    func replace() {
        session = nil
    }
}
#endif
