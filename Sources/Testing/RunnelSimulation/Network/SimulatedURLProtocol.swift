#if os(Linux)
import CRunnelSeam
import Foundation
import FoundationNetworking

/// Stands in for FoundationNetworking's HTTP loader inside a simulation, so libcurl never runs on virtual time.
///
/// A session picks its protocol as usual, so a test's own mock still comes first. One task of the simulation serves each
/// request, from a stub or by way of a ``RealRequest``.
final class SimulatedURLProtocol: URLProtocol {
    private var loading: [Task<Void, Never>] = []
    private var isOver: Bool = false
    private var body: Data = Data()
    private var lane: RequestLane?

    /// Makes the HTTP loader's initialiser build one of these in a simulation. Returns whether it could.
    static func install() -> Bool {
        let initialiser =
            "$s20FoundationNetworking11URLProtocolC4task14cachedResponse6client"
            + "AcA14URLSessionTaskC_AA17CachedURLResponseCSgAA0C6Client_pSgtcfC"
        let table = unsafeBitCast(URLProtocol.self as AnyClass, to: UnsafePointer<Pointer?>.self)
        // A class's record gives its size, and how much of that lies before its address.
        let (size, prefix) = UnsafeRawPointer(table).load(fromByteOffset: 32, as: (UInt32, UInt32).self)
        let slots = 0..<Int(size - prefix) / MemoryLayout<Pointer>.size
        guard let address = dlsym(nil, initialiser), let slot = slots.first(where: { table[$0] == address }),
            let loader = URLSessionConfiguration.default.protocolClasses?.first(where: { "\($0)" == "_HTTPURLProtocol" }
            )
        else { return false }
        seam_substitute_class(unsafeBitCast(loader, to: Pointer.self), unsafeBitCast(Self.self, to: Pointer.self), slot)
        return true
    }

    override class func canInit(with request: URLRequest) -> Bool { false }
    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }

    override func startLoading() {
        guard let simulation = Simulation.current, let task, let session = task.owningSession else {
            return fail(URLError(.cancelled, userInfo: [NSLocalizedDescriptionKey: "Its simulation is over."]))
        }
        (isOver, body) = (false, Data())
        let request = task.completed(request, by: session.configuration)
        lane = RequestLane(request, in: simulation.simulator)
        // A simulation runs one thing at a time.
        nonisolated(unsafe) let loader = self
        guard let respond = simulation.network.responder(for: request) else {
            loading = [Task { await loader.load(RealRequest(request, like: session), in: simulation) }]
            return
        }
        loading = [
            Task { await loader.load(request, from: respond) },
            Task {
                guard (try? await Task.sleep(for: .seconds(min(request.timeoutInterval, 1e12)))) != nil else { return }
                loader.fail(URLError(.timedOut))
            },
        ]
    }

    override func stopLoading() {
        isOver = true
        lane.take()?.record(.cancel)
        for task in exchange(&loading, with: []) { task.cancel() }
    }

    private func load(_ request: URLRequest, from respond: SimulatedNetwork.Responder) async {
        do {
            let (status, headers, body) = try await respond(request).get()
            guard let url = request.url,
                let response = HTTPURLResponse(
                    url: url, statusCode: status, httpVersion: "HTTP/1.1", headerFields: headers)
            else { throw URLError(.badURL) }
            receive(response)
            if !body.isEmpty { receive(body) }
            try finish()
        } catch {
            fail(error)
        }
    }

    private func load(_ request: RealRequest, in simulation: Simulation) async {
        await simulation.holdingTime(for: request.description, abandon: request.cancel) {
            defer { request.cancel() }
            do {
                for try await event in request.start() {
                    switch event {
                    case .response(let response): receive(response)
                    case .data(let data): receive(data)
                    case .redirect(let response, let next, let follow): redirect(response, to: next, follow)
                    }
                }
                try finish()
            } catch {
                fail(error)
            }
        }
    }

    // MARK: Telling the session, which traps if it hears anything after a cancel

    private var isListening: Bool { !isOver && task?.state != .canceling }

    private func receive(_ response: URLResponse) {
        lane?.record(.value, (response as? HTTPURLResponse).map { "\($0.statusCode)" })
        if isListening { client?.urlProtocol(self, didReceive: response, cacheStoragePolicy: .notAllowed) }
    }

    private func receive(_ data: Data) {
        body += data
        if isListening, !(task is URLSessionDownloadTask) { client?.urlProtocol(self, didLoad: data) }
    }

    private func redirect(_ response: HTTPURLResponse, to next: URLRequest, _ follow: @escaping RealRequest.Follow) {
        guard let task, let delegate = task.delegate, let session = task.owningSession else { return follow(next) }
        session.delegateQueue.addOperation {
            delegate.urlSession(
                session, task: task, willPerformHTTPRedirection: response, newRequest: next, completionHandler: follow)
        }
    }

    private func finish() throws {
        guard isListening else { return }
        if task is URLSessionDownloadTask {
            let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).tmp")
            try body.write(to: file)
            setHiddenProperty("temporaryFileURL", to: file)
        }
        // The session keeps only the last piece that it was told of.
        setHiddenProperty("responseData", to: body)
        lane.take()?.record(.finish, "\(body.count) bytes")
        stopLoading()
        client?.urlProtocolDidFinishLoading(self)
    }

    private func fail(_ error: any Error) {
        guard isListening else { return }
        lane.take()?.record(.failure, (error as? URLError).map { "URLError \($0.errorCode)" } ?? "\(type(of: error))")
        stopLoading()
        client?.urlProtocol(self, didFailWithError: error)
    }
}
#endif
