import Foundation

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Why a fetch failed, in words for the screen. It names at most the host, since the rest of an address can hold a key.
public enum HTTPFailure: LocalizedError, Equatable {
    case notAWebAddress
    case unreachable(host: String)
    case insecure(host: String)
    case notHTTP(host: String)
    case timedOut(host: String)
    case tooManyRedirects
    case cutOff
    case tooLarge(limit: Int)
    case webPage(status: Int)
    case status(Int)

    init(_ error: URLError, host: String, hadBegun: Bool) {
        switch error.code {
        case .timedOut: self = .timedOut(host: host)
        case .httpTooManyRedirects: self = .tooManyRedirects
        case .secureConnectionFailed, .serverCertificateUntrusted, .serverCertificateHasBadDate,
            .serverCertificateHasUnknownRoot, .serverCertificateNotYetValid:
            self = .insecure(host: host)
        // On Linux a TLS failure has no code of its own, only libcurl's words.
        case .unknown where !hadBegun && ["SSL", "TLS", "tls"].contains(where: error.localizedDescription.contains):
            self = .insecure(host: host)
        // The scheme has been checked, so what libcurl does not support is the reply.
        case .unsupportedURL, .cannotParseResponse: self = .notHTTP(host: host)
        case .networkConnectionLost, .badServerResponse: self = .cutOff
        default: self = hadBegun ? .cutOff : .unreachable(host: host)
        }
    }

    /// One or two sentences that name the cause.
    public var errorDescription: String? {
        switch self {
        case .notAWebAddress: "The address must start with http:// or https:// and name a host."
        case .unreachable(let host): "Cannot connect to \(host). Check the network connection."
        case .insecure(let host):
            "Cannot make a secure connection to \(host): its certificate or its TLS setup is wrong."
        case .notHTTP(let host): "What answers at \(host) is not a web server. Check the address and its port."
        case .timedOut(let host): "The request timed out: \(host) took too long to answer."
        case .tooManyRedirects: "The server redirects the request too many times."
        case .cutOff: "The reply was cut off before its end."
        case .tooLarge(let limit): "The reply is too large: the limit is \(limit.byteCountText)."
        case .webPage(let status): "The server sent an HTML page instead of data (HTTP \(status))."
        case .status(404): "The server has nothing at that address (HTTP 404)."
        case .status(429): "Too many requests: the server's rate limit was reached. Try again later."
        case .status(let status) where status >= 500: "The server is in trouble (HTTP \(status)). Try again later."
        case .status(let status) where status < 400: "The server points to another address (HTTP \(status))."
        case .status(let status): "The server refused the request (HTTP \(status))."
        }
    }
}
