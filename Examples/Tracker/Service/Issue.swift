import ShowcaseSupport

public struct Project: Identifiable, Equatable, Codable, Sendable {
    public let id: Int
    public let name: String
}

public struct Issue: Identifiable, Equatable, Codable, Sendable {
    public let id: Int
    public var title: String
    public var isOpen: Bool
    /// The id of the issue's project. A web server may leave it out, and `ListMembership` then fills it in.
    public var project: Int?

    public var number: String { "#\(id)" }
    public var status: String { isOpen ? "Open" : "Closed" }

    mutating func apply(_ edit: IssueEdit) {
        title = edit.title ?? title
        isOpen = edit.isOpen ?? isOpen
    }
}

/// The fields to change. The others are `nil`.
public struct IssueEdit: Codable, Sendable {
    var title: String?
    var isOpen: Bool?
}

/// Names one list of issues.
public struct IssueSearch: Hashable, Codable, Sendable {
    public let project: Int
    public var text: String = ""

    func matches(_ issue: Issue) -> Bool {
        let key = text.searchKey
        return issue.project == project && (key.isEmpty || "\(issue.number) \(issue.title)".searchKey.contains(key))
    }
}

/// A change that someone else has made on the server.
public enum Push: Sendable {
    /// The issue is new, or has been edited.
    case changed(Issue)
    case deleted(Int)
}
