#if os(Linux)
import Foundation
import Observation
import RunnelQuery
import RunnelSimulation
import RunnelTesting
import Testing

/// The samples of docs/queries.md, and a made-up server for them.
private enum Manual {
    struct Issue: Identifiable, Hashable, Codable {
        var id: Int
        var title = ""
        var stars = 0
    }

    struct Search: Hashable, Codable {
        var project: Int
        var text = ""
    }

    struct SessionExpired: Error {}

    @MainActor
    final class API {
        var all = [Issue(id: 7, title: "Crash"), Issue(id: 8, title: "Typo")]

        func logIn() async throws {}
        func projects() async throws -> [String] { ["Runnel"] }
        func issue(_ id: Int) async throws -> Issue { try #require(all.first { $0.id == id }) }
        func delete(_ ids: [Int]) async throws { all.removeAll { ids.contains($0.id) } }

        func issues(_ search: Search, page: Int) async throws -> Page<Issue, Int> {
            Page(items: all.filter { $0.title.hasPrefix(search.text) })
        }

        func star(_ id: Int) async throws -> Issue {
            guard let index = all.firstIndex(where: { $0.id == id }) else { throw Refused() }
            all[index].stars += 1
            return all[index]
        }

        func starAll(_ ids: [Int]) async throws {
            for id in ids { _ = try await star(id) }
        }

        func create(_ draft: Issue) async throws -> Issue {
            all.insert(Issue(id: 9, title: draft.title), at: 0)
            return all[0]
        }
    }

    @MainActor
    final class Store {
        let client = QueryClient()
        let projects: QueryCache<NoKey, [String]>
        let issues: QueryCache<Int, Issue>
        let lists: PagedQueryCache<Search, Issue, Int>

        init(api: API) {
            projects = QueryCache(client: client) { _ in try await api.projects() }
            issues = QueryCache(staleAfter: .seconds(30), client: client) { id in try await api.issue(id) }
            lists = PagedQueryCache(rows: issues, first: 1) { search, page in try await api.issues(search, page: page) }
            client.setSessionRefresh(when: { $0 is SessionExpired }, with: { try await api.logIn() })
        }

        func persist(in folder: URL) {
            lists.persist(to: folder.appending(path: "lists.sqlite")) { problem in print(problem) }
        }
    }

    @MainActor @Observable
    final class IssueModel {
        let issue: Query<Int, Issue>

        init(id: Int, store: Store) { issue = store.issues.query(id) }

        func setVisible(_ isVisible: Bool) { issue.pollInterval = isVisible ? .seconds(10) : nil }
    }

    @MainActor @Observable
    final class IssueListModel {
        let list: PagedQuery<Search, Issue, Int>

        init(project: Int, store: Store) {
            list = store.lists.query(Search(project: project), debounce: .milliseconds(300), keepingPrevious: true)
        }
    }
}

@MainActor
@Suite(.simulated) struct ManualTests {
    private typealias Issue = Manual.Issue

    private final class Field {
        var text = ""
    }

    @Test func aSearchFieldIsBoundToPartOfAKey() async {
        let model = Manual.IssueListModel(project: 1, store: Manual.Store(api: Manual.API()))
        let (field, edits) = (Field(), PassthroughSubject<Void, Never>())
        let text = ControlProperty(field, get: { $0.text }, set: { $0.text = $1 }, changes: edits)
        let binding = text.bind(to: model, \.list.key.text)
        let titles = model.publisher(observing: \.list.pager.items).map { $0.map(\.title) }.record()
        await settle()
        field.text = "Ty"
        edits.send()
        await advance(0.3)
        #expect(titles.values == [[], ["Crash", "Typo"], ["Typo"]])
        model.list.key.text = ""
        await settle()
        #expect(field.text.isEmpty)
        binding.cancel()
    }

    @Test func anObservableModelIsTrackedPropertyByProperty() async {
        let api = Manual.API()
        let model = Manual.IssueModel(id: 7, store: Manual.Store(api: api))
        let stars = model.publisher(observing: \.issue.value?.stars).record()
        model.setVisible(true)
        await advance(15)
        api.all[0].stars = 3
        await advance(5)
        #expect(stars.values == [nil, 0, 3])
    }

    @Test func mutationsReachTheServerAndTheList() async throws {
        let api = Manual.API()
        let store = Manual.Store(api: api)
        let (issues, lists) = (store.issues, store.lists)
        let list = lists.query(Manual.Search(project: 1))
        await settle()

        let starring = issues.mutate(7, optimistic: { $0.stars += 1 }, work: { id in try await api.star(id) })
        let saved = try await starring.value
        #expect(saved.stars == 1)

        let deletion = issues.delete([7, 8], undoWindow: .seconds(5)) { ids in try await api.delete(ids) }
        if deletion.canUndo { deletion.undo() }

        let draft = Issue(id: .random(in: Int.min..<0), title: "Slow start")
        issues.create(draft, alongside: lists.insertions(of: draft.id) { $0.project == 1 }) {
            try await api.create(draft)
        }
        #expect(list.pager.items.map(\.id) == [draft.id, 7, 8])
        await settle()
        #expect(list.pager.items == api.all)
    }

    @Test func workThatReturnsNoValueIsFollowedByAFetch() async {
        let api = Manual.API()
        let store = Manual.Store(api: api)
        let (client, issues) = (store.client, store.issues)
        let list = store.lists.query(Manual.Search(project: 1))
        await settle()

        let edits = [7, 8].map { id in issues.makeEdit(id) { $0.stars += 1 } }
        client.mutate(edits) { try await api.starAll([7, 8]) }
        #expect(list.pager.items.map(\.stars) == [1, 1])
        await settle()
        #expect(list.pager.items.map(\.stars) == [1, 1] && list.pager.items == api.all)
    }
}
#endif
