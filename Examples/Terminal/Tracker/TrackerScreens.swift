import Foundation
import RunnelQuery
import ShowcaseTracker

@available(macOS 14, *)
struct ProjectsView: View {
    let model: ProjectsModel

    var body: Content {
        status(of: model.projects)
        List("projects", model.projects.value ?? [], onSelect: model.open) { Text($0.name) }
    }
}

@available(macOS 14, *)
struct IssuesView: View {
    let model: IssuesModel
    let store: TrackerStore

    var body: Content {
        let (pager, selected) = (model.list.pager, Set(model.selectedIDs))
        Text(model.projectName, .bold)
        TextField("Search", text: Binding(model, \.list.key.text))
        List(
            "issues \(model.list.key.project)", pager.items, onSelect: model.open, onMark: model.toggleSelection,
            onReachEnd: pager.loadMore
        ) { issue in
            Text(selected.contains(issue.id) ? "✓ " : "  ", .green) + Text(issue.number, .dim).padded(to: 6)
                + Text(issue.status, issue.isOpen ? .green : .dim).padded(to: 8) + mark(issue, store)
                + Text(issue.title)
        }
        Text(pager.state.summary, pager.phase.failure == nil ? .dim : .red)
        if pager.phase.failure != nil { Button("Retry", key: .control("r"), action: pager.retry) }
        Button(
            selected.isEmpty ? "Delete, after selecting with Ctrl-T" : "Delete \(selected.count)", key: .control("x"),
            isEnabled: !selected.isEmpty, action: model.deleteSelected)
    }
}

@available(macOS 14, *)
struct IssueView: View {
    let model: IssueModel
    let store: TrackerStore

    var body: Content {
        status(of: model.issue)
        if let issue = model.issue.value {
            Text(issue.title, .bold)
            mark(issue, store) + Text(issue.status, issue.isOpen ? .green : .dim)
            Text(model.link, .dim)
            Spacer()
            Button("Edit", key: .control("e"), action: model.edit)
            Button("Delete", key: .control("x"), action: model.delete)
        }
    }
}

@available(macOS 14, *)
struct EditView: View {
    let model: EditModel

    var body: Content {
        status(of: model.issue)
        if model.issue.value != nil {
            TextField("Title", text: Binding(model, \.title.value))
            if let message = model.title.message { Text("    \(message)", .yellow) }
            Picker("Status", selection: Binding(model, \.isOpen.value), options: [true, false]) {
                $0 ? "Open" : "Closed"
            }
            Spacer()
            Button("Save", key: .enter, action: model.save)
        }
    }
}

@available(macOS 14, *)
@MainActor
private func mark(_ issue: Issue, _ store: TrackerStore) -> Text {
    let mark = store.mark(for: issue.id)
    return Text(mark.isEmpty ? "" : "[\(mark)] ", .yellow)
}

@MainActor
@ViewBuilder
private func status<Key, Value>(of query: Query<Key, Value>) -> Content {
    if let failure = query.failure {
        Text(failure.localizedDescription, .red)
        Button("Retry", key: .control("r"), action: query.refresh)
    } else if query.state.isLoading {
        Text("Loading…", .dim)
    } else if query.value == nil {
        Text("It has been deleted.", .dim)
    }
}

@available(macOS 14, *)
@MainActor
extension TrackerScreen {
    /// Whether the screen is ready to print. Saved data is printed only after the server has replied, or when no
    /// request can be sent.
    func outcome(_ client: QueryClient) -> Tab.Outcome {
        let (isLoading, activities, failure) = progress
        if let failure { return .failure(failure.localizedDescription) }
        if isLoading { return client.isOnline ? .pending : .failure("Offline, and this screen has not been saved.") }
        // A fetch can wait behind an unsent change, which may wait for ever.
        return activities.contains(.fetching) && client.pendingMutations.isEmpty ? .pending : .success
    }

    private var progress: (isLoading: Bool, activities: [QueryActivity], failure: (any Error)?) {
        switch self {
        case .projects(let model): (model.projects.state.isLoading, [model.projects.activity], model.projects.failure)
        case .issues(let model):
            (
                model.list.pager.phase == .loading || model.projects.state.isLoading,
                [model.list.activity, model.projects.activity], model.list.pager.phase.failure
            )
        case .issue(let model): (model.issue.state.isLoading, [model.issue.activity], model.issue.failure)
        case .edit(let model): (model.issue.state.isLoading, [model.issue.activity], model.issue.failure)
        }
    }
}
