import Foundation
import Runnel
import ShowcaseSupport

/// Talks to the JSON API that Tracker's README describes.
@MainActor
public final class WebTracker: TrackerService {
    private struct Session: Decodable {
        let token: String
    }

    private struct IssuePage: Decodable {
        let issues: [Issue]
        let next: Int?
    }

    private let base: URL
    private let client: HTTPClient
    private var token: String?

    public init(baseURL: URL, client: HTTPClient = HTTPClient()) {
        base = baseURL
        self.client = client
    }

    public var label: String { "Issues from \(base.host ?? "")" }
    /// The web API has no pushes, so other people's changes arrive when a screen polls.
    public var pushes: AnyPublisher<Push, Never> { Empty().eraseToAnyPublisher() }

    /// The host and a hash of the address, whose path may be long or hold a key. The hash is FNV-1a, because `Hasher`
    /// gives different values at each launch.
    public var id: String {
        let host = (base.host ?? "").lowercased()
        let parts: [String?] = [base.scheme?.lowercased(), base.user, host, base.port?.description, url("issues").path]
        let hash = parts.map { $0 ?? "" }.joined(separator: " ").utf8
            .reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
        return "\(host.filter { $0.isLetter || $0.isNumber || $0 == "." }.prefix(40))-\(String(hash, radix: 16))"
    }

    public func renewSession() async throws {
        let session: Session = try await decode(client.send("POST", to: url("session")).successfulBody())
        token = session.token
    }

    public func projects() async throws -> [Project] {
        try await decode(send("GET", url("projects"), for: "list of projects"))
    }

    public func issues(_ search: IssueSearch, after id: Int) async throws -> Page<Issue, Int> {
        let address = url("projects/\(search.project)/issues", ["search": search.text, "after": "\(id)"])
        let page: IssuePage = try await decode(send("GET", address, for: "project \(search.project)"))
        guard page.next.map({ $0 > id }) ?? true else { throw Problem("The server's next page is not a later one.") }
        return Page(items: page.issues, next: page.next)
    }

    public func issue(_ id: Int) async throws -> Issue {
        try await decode(send("GET", url("issues/\(id)"), for: "issue #\(id)"))
    }

    public func save(_ edit: IssueEdit, to id: Int, key: UUID?) async throws -> Issue {
        let json = try JSONEncoder().encode(edit)
        return try await decode(send("PATCH", url("issues/\(id)"), json: json, key: key, for: "issue #\(id)"))
    }

    public func delete(_ ids: [Int], key: UUID?) async throws {
        let json = try JSONEncoder().encode(["ids": ids])
        _ = try await send("POST", url("deletions"), json: json, key: key, for: "such issue")
    }

    private func url(_ path: String, _ query: KeyValuePairs<String, String> = [:]) -> URL {
        base.endpoint(base.appendingPathComponent(path).path, query: query)
    }

    /// Having no session yet is the same as having an old one, so the first requests share one renewal too.
    private func send(
        _ method: String, _ url: URL, json: Data? = nil, key: UUID? = nil, for name: String
    ) async throws -> Data {
        guard let token else { throw SessionExpired() }
        let reply = try await client.send(method, to: url, json: json, token: token, idempotencyKey: key)
        if reply.status == 401 { throw SessionExpired() }
        if reply.status == 404 { throw NotFound(name: name) }
        return try reply.successfulBody()
    }

    private func decode<Value: Decodable>(_ body: Data) throws -> Value {
        do {
            return try JSONDecoder().decode(Value.self, from: body)
        } catch {
            // Not the decoder's own words, which may quote a token.
            throw Problem("The server's reply is not the JSON that a tracker sends.")
        }
    }
}
