#if os(Linux)
import Foundation
import FoundationNetworking

// What FoundationNetworking shows its own loaders and hides from others.

private enum Fields {
    typealias OfTask<Value> = HiddenField<URLSessionTask, Value>

    static let session: OfTask<Any> = .init("session")
    static let body: OfTask<Any> = .init("knownBody")
    static let workQueue: OfTask<DispatchQueue> = .init("workQueue")
    static let stateQueue: OfTask<DispatchQueue> = .init("syncQ")
    static let request: OfTask<URLRequest?> = .init("_currentRequest")
    static let response: OfTask<URLResponse?> = .init("_response")
    static let error: OfTask<(any Error)?> = .init("error")
    static let sent: OfTask<Int64> = .init("_countOfBytesSent")
    static let received: OfTask<Int64> = .init("_countOfBytesReceived")
    static let toSend: OfTask<Int64> = .init("countOfBytesExpectedToSend")
    static let toReceive: OfTask<Int64> = .init("countOfBytesExpectedToReceive")
    static let registry: HiddenField<URLSession, Any> = .init("taskRegistry")
    static let properties: HiddenField<URLProtocol, Any> = .init("properties")
    static let hasTimeout: HiddenField<URLRequest, Bool> = .init("isTimeoutIntervalSet")
}

extension URLSessionTask {
    enum BodySource {
        case empty
        case data(DispatchData)
        case file(URL)
        case stream(InputStream)
        /// The delegate gives a new stream each time the body is sent.
        case delegate
    }

    /// Where a task's results go.
    enum Receiver {
        case sessionDelegate
        /// The delegate is the one that was passed to an async call.
        case completionHandler(delegate: (any URLSessionTaskDelegate)?)
    }

    enum ByteCount {
        case sent, received, expectedToSend, expectedToReceive
    }

    var owningSession: URLSession? { Fields.session.value(in: self) as? URLSession }

    /// The queue on which the session starts and stops a loader, and expects to hear from it.
    var loaderQueue: DispatchQueue? { Fields.workQueue.value(in: self) }

    var bodySource: BodySource {
        // The field is an optional enum.
        guard let body = Fields.body.value(in: self).flatMap(payload) else { return .delegate }
        switch payload(of: body) {
        case let data as DispatchData: return .data(data)
        case let file as URL: return .file(file)
        case let stream as InputStream: return .stream(stream)
        default: return .empty
        }
    }

    /// Read this on `loaderQueue`. It is `nil` once the task has left its session.
    var receiver: Receiver? {
        guard let registry = owningSession.flatMap(Fields.registry.value(in:)),
            let table = Mirror(reflecting: registry).descendant("behaviours") as? any TaskTableByNumber,
            let entry = table.entry(for: taskIdentifier)
        else { return nil }
        // An entry is an enum, whose cases hold nothing, a handler, or a handler and an optional delegate.
        guard let contents = payload(of: entry) else { return .sessionDelegate }
        return .completionHandler(delegate: Mirror(reflecting: contents).descendant(1) as? any URLSessionTaskDelegate)
    }

    func setCurrentRequest(_ request: URLRequest) { set(Fields.request, to: request) }
    func setResponse(_ response: URLResponse) { set(Fields.response, to: response) }
    func setError(_ error: any Error) { set(Fields.error, to: error) }

    func setCount(_ count: ByteCount, to bytes: Int64) {
        switch count {
        case .sent: set(Fields.sent, to: bytes)
        case .received: set(Fields.received, to: bytes)
        case .expectedToSend: set(Fields.toSend, to: bytes)
        case .expectedToReceive: set(Fields.toReceive, to: bytes)
        }
        // Setting any public count makes the task work out its `progress` again.
        let unchanged = countOfBytesClientExpectsToSend
        countOfBytesClientExpectsToSend = unchanged
    }

    private func set<Value>(_ field: Fields.OfTask<Value>, to value: Value) {
        Fields.stateQueue.value(in: self)?.sync { field.set(value, in: self) }
    }

    private func payload(of value: Any) -> Any? { Mirror(reflecting: value).children.first?.value }
}

extension URLRequest {
    /// Whether `timeoutInterval` was set, and so overrides the session's.
    var hasOwnTimeout: Bool { Fields.hasTimeout.value(inStruct: self) ?? false }
}

extension URLProtocol {
    /// Names the file that the session hands over when a download finishes. Returns whether it could.
    @discardableResult
    func setDownloadedFile(_ file: URL) -> Bool {
        guard let table = Fields.properties.value(in: self) as? any PropertyTable,
            let changed = table.setting("temporaryFileURL", to: file)
        else { return false }
        Fields.properties.set(changed, in: self)
        return true
    }
}

extension SimulatedURLProtocol {
    /// The first private field that this FoundationNetworking lacks, or keeps in a form that is not understood.
    ///
    /// Call it outside any simulation. Its tasks are never resumed, so it sends nothing.
    static func missingPrivateField() -> String? {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = nil
        let session = URLSession(configuration: configuration)
        let file = URL(fileURLWithPath: "/dev/null")
        let request = URLRequest(url: URL(string: "http://localhost:0")!)
        var other = request
        (other.httpBodyStream, other.timeoutInterval) = (InputStream(data: Data()), 1)
        let tasks: [URLSessionTask] = [
            session.dataTask(with: request), session.uploadTask(with: request, from: Data([1])) { _, _, _ in },
            session.uploadTask(with: request, fromFile: file), session.dataTask(with: other),
            session.uploadTask(withStreamedRequest: request),
        ]
        defer { for task in tasks { task.cancel() } }

        func readsBodies() -> Bool {
            guard case .empty = tasks[0].bodySource, case .data = tasks[1].bodySource, case .file = tasks[2].bodySource,
                case .stream = tasks[3].bodySource, case .delegate = tasks[4].bodySource
            else { return false }
            return true
        }

        func readsReceivers() -> Bool {
            let receivers = tasks[0].loaderQueue?.sync { (tasks[0].receiver, tasks[1].receiver) }
            guard case (.sessionDelegate, .completionHandler(nil))? = receivers else { return false }
            return true
        }

        let loader = SimulatedURLProtocol(request: request, cachedResponse: nil, client: nil)
        let names: [String?] = [
            Fields.session.nameIfMissing(isUnderstood: tasks[0].owningSession === session),
            Fields.body.nameIfMissing(isUnderstood: readsBodies()),
            Fields.workQueue.nameIfMissing(), Fields.stateQueue.nameIfMissing(),
            Fields.request.nameIfMissing(), Fields.response.nameIfMissing(), Fields.error.nameIfMissing(),
            Fields.sent.nameIfMissing(), Fields.received.nameIfMissing(),
            Fields.toSend.nameIfMissing(), Fields.toReceive.nameIfMissing(),
            Fields.registry.nameIfMissing(isUnderstood: readsReceivers()),
            Fields.properties.nameIfMissing(isUnderstood: loader.setDownloadedFile(file)),
            Fields.hasTimeout.nameIfMissing(isUnderstood: other.hasOwnTimeout && !request.hasOwnTimeout),
        ]
        return names.compactMap(\.self).first
    }
}

// These reach into dictionaries whose keys or values are of private types.

private protocol TaskTableByNumber {
    func entry(for number: Int) -> Any?
}

extension Dictionary: TaskTableByNumber where Key == Int {
    fileprivate func entry(for number: Int) -> Any? { self[number] }
}

private protocol PropertyTable {
    func setting(_ key: String, to value: Any) -> Self?
}

extension Dictionary: PropertyTable where Key: RawRepresentable<String>, Value == Any {
    fileprivate func setting(_ key: String, to value: Any) -> Self? {
        Key(rawValue: key).map { merging([$0: value]) { $1 } }
    }
}
#endif
