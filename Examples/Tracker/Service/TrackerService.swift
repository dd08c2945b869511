import Foundation
import RunnelQuery

/// Where the issues are kept. Any call but `renewSession` may throw `SessionExpired`.
@MainActor
public protocol TrackerService: Sendable {
    /// Where the data comes from, for the user.
    var label: String { get }
    /// Distinguishes this server's saved data from any other's. It is safe to use in a file's name.
    var id: String { get }
    /// The changes that other people make while there is a subscriber.
    var pushes: AnyPublisher<Push, Never> { get }

    func renewSession() async throws
    func projects() async throws -> [Project]
    /// A page of the matching issues whose ids are above `id`. Unlike a page number, that survives a deletion.
    func issues(_ search: IssueSearch, after id: Int) async throws -> Page<Issue, Int>
    func issue(_ id: Int) async throws -> Issue
    /// A change that is sent again has the same `key`, so that the server can drop the repeat.
    func save(_ edit: IssueEdit, to id: Int, key: UUID?) async throws -> Issue
    func delete(_ ids: [Int], key: UUID?) async throws
    /// Offers the app's file to a server that has nowhere else to keep its issues.
    func keepIssues(in file: DataFile, client: QueryClient)
}

extension TrackerService {
    public func keepIssues(in file: DataFile, client: QueryClient) {}
}

struct SessionExpired: LocalizedError {
    var errorDescription: String? { "The session has expired, and the server would not renew it." }
}

struct NotFound: LocalizedError {
    let name: String

    var errorDescription: String? { "There is no \(name)." }
}
