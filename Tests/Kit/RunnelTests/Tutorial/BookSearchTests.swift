// The tests of docs/tutorial.md.

import RunnelTesting
import Testing

@MainActor
struct BookSearchTests {
    let scheduler = TestScheduler()

    @Test func onlyTheQueryBeforeAPauseIsSearchedFor() async throws {
        var queries: [String] = []
        let model = BookSearchModel(scheduler: AnyScheduler(scheduler)) { query in
            queries.append(query)
            return ["Dune"]
        }

        model.query = "du"
        scheduler.advance(by: .milliseconds(200))
        model.query = "dune"
        scheduler.advance(by: .milliseconds(300))

        try await waitUntil { model.titles == .loaded(["Dune"]) }
        #expect(queries == ["dune"])
    }

    @Test func aFailedSearchCanBeRetried() async throws {
        struct Unreachable: Error {}
        var replies: [Result<[String], Unreachable>] = [.failure(Unreachable()), .success(["Emma"])]
        let model = BookSearchModel(scheduler: AnyScheduler(scheduler)) { _ in try replies.removeFirst().get() }

        model.query = "emma"
        scheduler.advance(by: .milliseconds(300))
        try await waitUntil { model.titles.failure is Unreachable }

        model.retry()
        try await waitUntil { model.titles == .loaded(["Emma"]) }
    }

    @Test func typingInTheViewShowsTitlesAndNothingLeaks() async throws {
        try await withLeakCheck { leaks in
            let model = leaks.track(BookSearchModel(scheduler: AnyScheduler(scheduler)) { _ in ["Dune", "Emma"] })
            let view = leaks.track(BookSearchView(model: model))

            view.box.contents = "e"
            #expect(view.label == "Searching…")

            scheduler.advance(by: .milliseconds(300))
            try await waitUntil { view.label == "Dune, Emma" }
            #expect(model.query == "e")
        }
    }
}
