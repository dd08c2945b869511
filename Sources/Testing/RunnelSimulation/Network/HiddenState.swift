#if os(Linux)
import Foundation
import FoundationNetworking
@_spi(Reflection) import Swift

// What FoundationNetworking shows its own loaders and hides from others. It is reached by reflection, so a field that a
// later version renames is only missing.

extension URLSessionTask {
    var owningSession: URLSession? { field("session") as? URLSession }

    /// `request` as it would go out: with the session's headers and timeout, and an upload's body.
    func completed(_ request: URLRequest, by configuration: URLSessionConfiguration) -> URLRequest {
        var request = request
        for case (let name as String, let value as String) in configuration.httpAdditionalHeaders ?? [:]
        where request.value(forHTTPHeaderField: name) == nil {
            request.setValue(value, forHTTPHeaderField: name)
        }
        if request.timeoutInterval == URLSessionConfiguration.default.timeoutIntervalForRequest {
            request.timeoutInterval = configuration.timeoutIntervalForRequest
        }
        // The body is an optional enum, whose cases hold data, a file or a stream.
        switch field("knownBody").flatMap(payload).flatMap(payload) {
        case let data as DispatchData: request.httpBody = Data(data)
        case let file as URL: request.httpBody = try? Data(contentsOf: file)
        default: break
        }
        return request
    }

    private func field(_ name: String) -> Any? {
        sequence(first: Mirror(reflecting: self), next: \.superclassMirror).lazy.compactMap { $0.descendant(name) }
            .first
    }

    private func payload(of value: Any) -> Any? { Mirror(reflecting: value).children.first?.value }
}

extension URLProtocol {
    func setHiddenProperty(_ key: String, to value: Any) {
        // The options say that it is a class, and to pass over fields of unknown types.
        _forEachField(of: URLProtocol.self, options: .init(rawValue: 0b11)) { name, offset, type, _ in
            guard String(cString: name) == "properties" else { return true }
            (type as? any PropertyTable.Type)?.set(
                key, to: value, at: Unmanaged.passUnretained(self).toOpaque() + offset)
            return false
        }
    }
}

private protocol PropertyTable {
    static func set(_ key: String, to value: Any, at address: Pointer)
}

extension Dictionary: PropertyTable where Key: RawRepresentable<String>, Value == Any {
    fileprivate static func set(_ key: String, to value: Any, at address: Pointer) {
        if let key = Key(rawValue: key) { address.assumingMemoryBound(to: Self.self).pointee[key] = value }
    }
}
#endif
