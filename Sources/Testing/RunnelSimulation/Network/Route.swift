#if os(Linux)
import Foundation
import FoundationNetworking

/// The requests that a stub is for.
struct Route: CustomStringConvertible {
    private let method: String
    private let pattern: URLComponents

    init(_ method: String, _ path: String) {
        let isWhole = path.prefix { $0 != "?" }.contains("://")
        guard let pattern = URLComponents(string: isWhole ? path : "/" + path.drop { $0 == "/" }) else {
            preconditionFailure("A stub needs a path such as /books, or a whole URL, and was given neither.")
        }
        self.method = method.uppercased()
        self.pattern = pattern
    }

    var description: String {
        let names = pattern.queryItems.map { "?" + $0.map { "\($0.name)=…" }.joined(separator: "&") }
        return "\(method) \(pattern.host ?? "")\(pattern.path)\(names ?? "")"
    }

    func matches(_ request: URLRequest) -> Bool {
        guard let url = request.url.flatMap({ URLComponents(url: $0, resolvingAgainstBaseURL: true) }) else {
            return false
        }
        return method == (request.httpMethod ?? "GET").uppercased()
            && pattern.path.split(separator: "/") == url.path.split(separator: "/")
            && (pattern.host == nil || pattern.host?.lowercased() == url.host?.lowercased())
            && (pattern.port == nil || pattern.port == url.port)
            && (pattern.queryItems ?? []).allSatisfy((url.queryItems ?? []).contains)
    }
}
#endif
