#if os(Linux)
import Combine
import Foundation
import RunnelSimulation
import RunnelTesting
import Testing

/// The samples of docs/debugging.md.
@MainActor
@Suite(.simulatedStrictly) struct DebuggingManualTests {
    @MainActor final class Inbox {
        var unread = 0
        var token: AnyCancellable?

        init(messages: some Publisher<String, Never>) {
            token = messages.sink { _ in self.unread += 1 }
            Task { while (try? await Task.sleep(for: .seconds(30))) != nil { unread = 0 } }
        }
    }

    @MainActor final class Search {
        @Published var query = ""
        @Published var titles: [String] = []

        init() {
            $query.dropFirst().debounce(for: 0.3, scheduler: DispatchQueue.main)
                .map { query in TaskPublisher { try await Self.titles(for: query) }.replaceError(with: []) }
                .switchToLatest()
                .receive(on: DispatchQueue.main)
                .assign(to: &$titles)
        }

        nonisolated static func titles(for query: String) async throws -> [String] {
            let (data, _) = try await URLSession.shared.data(from: URL(string: "https://books.test/search?q=\(query)")!)
            return try JSONDecoder().decode([String].self, from: data)
        }
    }

    @Test func aLeak() async throws {
        let messages = PassthroughSubject<String, Never>()
        let failure = try await #require(throws: TestFailure.self) {
            try await withLeakCheck(timeout: .seconds(2)) { leaks in
                leaks.track(Inbox(messages: messages))
            }
        }
        #expect(failure.description.contains("`sink`") && failure.description.contains("the task"))
    }

    @Test func aTimeline() async throws {
        let simulation = try #require(Simulation.current)
        simulation.network.stub("GET", "/search", latency: .milliseconds(500), reply: .json(#"["Dune"]"#))
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).html")
        defer { try? FileManager.default.removeItem(at: file) }

        let trace = simulation.startTrace(includingValues: true)
        let search = Search()
        search.query = "du"
        await simulation.advance(by: .milliseconds(400))
        search.query = "dune"
        await simulation.advance(by: .seconds(1))
        try trace.save(to: file)

        #expect(try String(contentsOf: file, encoding: .utf8).contains("Dune"))
    }
}
#endif
