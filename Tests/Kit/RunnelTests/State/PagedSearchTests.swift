// A paged search, with a debounced query.

import RunnelSimulation
import RunnelTesting
import Testing

private struct Contact: Identifiable, Equatable {
    let id: Int
    let name: String
}

@MainActor
private final class ContactsModel: ObservableObject {
    @Published var search = ""
    let pager: Pager<Contact, Int>

    init(scheduler: AnyScheduler, page: @escaping @MainActor (String, Int) async throws -> Page<Contact, Int>) {
        // `$search` cannot be used until `pager` is set.
        let typed = _search.projectedValue.dropFirst().debounce(for: .milliseconds(300), scheduler: scheduler)
        pager = Pager(first: 0, query: typed.prepend("").removeDuplicates(), load: page)
    }
}

@MainActor
@Suite(.simulatedStrictly) struct PagedSearchTests {
    private let scheduler = TestScheduler()
    private let model: ContactsModel
    private var names: [String] { model.pager.items.map(\.name) }

    init() {
        model = ContactsModel(scheduler: AnyScheduler(scheduler)) { search, number in
            Page(items: [Contact(id: number, name: "\(search)\(number)")], next: number + 1)
        }
    }

    private func loadNextPage() async throws {
        model.pager.loadMore()
        try await waitUntil { model.pager.phase == .moreToLoad }
    }

    @Test func theFirstPageLoadsAtOnceAndASearchAfterAPause() async throws {
        try await waitUntil { names == ["0"] }
        model.search = "ada"
        scheduler.advance(by: .milliseconds(299))
        #expect(names == ["0"])
        scheduler.advance(by: .milliseconds(1))
        try await waitUntil { names == ["ada0"] }
    }

    @Test func anUpdatedItemOutlastsLaterPages() async throws {
        for _ in 0..<2 { try await loadNextPage() }
        let states = model.pager.$state.dropFirst().record()
        model.pager.update(Contact(id: 0, name: "Ada"))
        #expect(states.values.map(\.items.first?.name) == ["Ada"])

        model.pager.update(Contact(id: 9, name: "Not loaded"))
        for _ in 0..<2 { try await loadNextPage() }
        #expect(names == ["Ada", "1", "2", "3"])
    }
}
