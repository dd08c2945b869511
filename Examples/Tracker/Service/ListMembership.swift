import RunnelQuery

/// Decides which lists an issue belongs in. The web API gives an issue no project, so this learns it from the pages
/// that the issue arrives in.
@MainActor
final class ListMembership {
    weak var issues: QueryCache<Int, Issue>?
    /// The issues that the server returned for each search, though their number and title do not match it.
    private var otherMatches: [IssueSearch: Set<Int>] = [:]

    func contains(_ search: IssueSearch, _ issue: Issue) -> Bool {
        search.matches(issue) || otherMatches[search]?.contains(issue.id) == true
    }

    /// Gives an issue that was fetched by itself the project that the cache has for it.
    func placing(_ issue: Issue) -> Issue {
        var issue = issue
        issue.project = issue.project ?? issues?.value(for: issue.id)?.project
        return issue
    }

    func placing(_ page: Page<Issue, Int>, of search: IssueSearch) -> Page<Issue, Int> {
        let rows = page.items.map { Issue(id: $0.id, title: $0.title, isOpen: $0.isOpen, project: search.project) }
        for row in rows {
            if !search.matches(row) { otherMatches[search, default: []].insert(row.id) }
            // A deep link requests a list and then one issue. If the issue's reply comes first, the cache keeps it over
            // this page's row, so it needs its project set here.
            if let known = issues?.value(for: row.id), known.project == nil { issues?.setValue(row, for: row.id) }
        }
        return Page(items: rows, next: page.next)
    }
}
