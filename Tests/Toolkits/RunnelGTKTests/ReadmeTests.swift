// The samples on the README's first screen.

import RunnelTesting
import Testing

@MainActor
final class SearchModel: ObservableObject {
    @Published var query = ""
    @Published private(set) var titles = Loadable<[String]>.idle

    init(scheduler: AnyScheduler = .main, search: @escaping @MainActor (String) async throws -> [String]) {
        $query.loadLatest(debounce: .milliseconds(300), scheduler: scheduler, idleWhen: \.isEmpty, search)
            .assign(to: &$titles)
    }
}

@MainActor
@Test func searchWaitsForAPauseInTyping() async throws {
    let time = TestScheduler()
    let model = SearchModel(scheduler: AnyScheduler(time)) { ["Found \($0)"] }
    model.query = "du"
    model.query = "dune"
    time.advance(by: .milliseconds(300))
    try await waitUntil { model.titles == .loaded(["Found dune"]) }
}

#if GTK
import RunnelGTKProbe

final class ReadmeTests: WidgetTestCase {
    @MainActor
    func testTypingStartsTheSpinner() async throws {
        let model = SearchModel(scheduler: AnyScheduler(TestScheduler())) { [$0] }
        let (entry, spinner, bag) = (GTKEntry(gtk_entry_new()), GTKSpinner(gtk_spinner_new()), CancellableBag())
        defer { for widget in [entry, spinner] { widget.discard() } }

        entry.text.bind(to: model, \.query).store(in: bag)
        model.$titles.map(\.isLoading).bind(to: spinner.isSpinning).store(in: bag)

        entry.set("text", to: "dune")
        try await waitUntil { model.query == "dune" && spinner.value(of: "spinning") == true }
        bag.cancel()
    }
}
#endif
