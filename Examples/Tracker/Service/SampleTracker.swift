import Foundation
import RunnelQuery
import ShowcaseSupport

/// A pretend server with made-up issues and colleagues. Its sessions last two minutes.
@MainActor
public final class SampleTracker: TrackerService, ObservableObject {
    public enum Replies: String, CaseIterable, Sendable {
        case normal, slow, failing

        public var title: String { rawValue.capitalized }
    }

    /// What a real server would have in its database.
    private struct Records: Codable {
        var issues: [Int: Issue] = [:]
        /// The idempotency keys of the latest changes.
        var keys: [UUID] = []
        var colleagueTurns: Int = 0
    }

    @Published public var replies: Replies
    public let label: String = "Sample data, all made up"
    public let id: String = "sample"

    private static let pageSize: Int = 20
    private static let projects: [(project: Project, ids: Range<Int>)] = [
        (Project(id: 1, name: "Harbour app"), 1..<61), (Project(id: 2, name: "Tide tables"), 61..<69),
        (Project(id: 3, name: "Lighthouse"), 69..<69),
    ]

    private let hasColleagues: Bool
    private var records: Records = Records() { didSet { saved?.value = records } }
    private var saved: SavedValue<Records>?
    private var sessionEnd: ContinuousClock.Instant = .now + .seconds(120)

    /// Without colleagues, nothing changes unless the user changes it.
    public init(replies: Replies = .normal, hasColleagues: Bool = false) {
        self.replies = replies
        self.hasColleagues = hasColleagues
        for (project, ids) in Self.projects {
            for id in ids { records.issues[id] = Self.makeIssue(id, in: project.id) }
        }
        records.issues[3]?.title = "<b>Bold</b> & friends show as they were typed"
    }

    public var pushes: AnyPublisher<Push, Never> {
        guard hasColleagues else { return Empty().eraseToAnyPublisher() }
        return Timer.publish(every: 8, on: .main, in: .common).autoconnect()
            .compactMap { [weak self] _ in self?.letColleagueAct() }.eraseToAnyPublisher()
    }

    /// Saves the server's issues in the app's file. Otherwise the server would forget the user's changes, and the next
    /// launch's first reply would undo them.
    public func keepIssues(in file: DataFile, client: QueryClient) {
        let saved = SavedValue<Records>(in: file.url, as: "sample server", client: client, report: file.report)
        records = saved.value ?? records
        self.saved = saved
    }

    public func renewSession() async throws {
        try await wait()
        sessionEnd = .now + .seconds(120)
    }

    public func projects() async throws -> [Project] {
        try await admit()
        return Self.projects.map(\.project)
    }

    public func issues(_ search: IssueSearch, after id: Int) async throws -> Page<Issue, Int> {
        try await admit()
        guard Self.projects.contains(where: { $0.project.id == search.project }) else {
            throw NotFound(name: "project \(search.project)")
        }
        let rest = records.issues.values.filter { $0.id > id && search.matches($0) }.sorted { $0.id < $1.id }
        let page = Array(rest.prefix(Self.pageSize))
        return Page(items: page, next: rest.count > page.count ? page.last?.id : nil)
    }

    public func issue(_ id: Int) async throws -> Issue {
        try await admit()
        return try find(id)
    }

    public func save(_ edit: IssueEdit, to id: Int, key: UUID? = nil) async throws -> Issue {
        try await admit()
        change(once: key) { $0[id]?.apply(edit) }
        return try find(id)
    }

    public func delete(_ ids: [Int], key: UUID? = nil) async throws {
        try await admit()
        change(once: key) { issues in for id in ids { issues[id] = nil } }
    }

    /// Colleagues take the same turns every time: close or reopen an issue, file one, close or reopen another, and delete
    /// the one that was filed.
    func letColleagueAct() -> Push {
        let turn = records.colleagueTurns
        records.colleagueTurns += 1
        let id = turn % 2 == 0 ? 10 + turn / 2 % 10 : 69 + turn / 4
        switch turn % 4 {
        case 1: records.issues[id] = Self.makeIssue(id, in: 2)
        case 3: records.issues[id] = nil
        default: records.issues[id]?.isOpen.toggle()
        }
        return records.issues[id].map(Push.changed) ?? .deleted(id)
    }

    private static func makeIssue(_ id: Int, in project: Int) -> Issue {
        let faults = ["Crash", "Wrong date", "Slow scrolling", "Missing icon", "Stale count", "Typo", "Lost draft"]
        let places =
            ["search", "the map", "settings", "the timetable", "sharing", "sign-up", "the widget", "help"]
            + ["bookings", "alerts"]
        let title = "\(faults[id % faults.count]) in \(places[id % places.count])"
        return Issue(id: id, title: title, isOpen: id % 4 != 0, project: project)
    }

    private func change(once key: UUID?, _ change: (inout [Int: Issue]) -> Void) {
        var new = records
        if let key {
            guard !new.keys.contains(key) else { return }
            new.keys = new.keys.suffix(99) + [key]
        }
        change(&new.issues)
        records = new
    }

    private func find(_ id: Int) throws -> Issue {
        guard let issue = records.issues[id] else { throw NotFound(name: "issue #\(id)") }
        return issue
    }

    private func admit() async throws {
        try await wait()
        guard .now < sessionEnd else { throw SessionExpired() }
    }

    private func wait() async throws {
        try await Task.sleep(for: .milliseconds(replies == .slow ? 2_000 : 100))
        if replies == .failing { throw Problem("The sample server is set to fail.") }
    }
}
