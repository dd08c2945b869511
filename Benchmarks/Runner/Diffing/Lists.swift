import Foundation
import Runnel
import ShowcaseTicker

extension Workload {
    /// Lists from end to end.
    static let lists: [Workload] = [
        Workload(name: "keystroke to list", size: 100_000) { try await $0.typeIntoSearch() },
        Workload(name: "ticker line", size: 200_000) { try await $0.readPrices() },
    ]
}

@MainActor
private final class Search {
    struct Row: Identifiable, Equatable {
        let id: Int
        let name: String
    }

    @Published var query: String = ""
    @Published private(set) var rows: [Row] = []

    init(size: Int) {
        let all = (0..<size).map { Row(id: $0, name: "\($0 * 7919 % size) is a name too long to inline") }
        $query.map { query in all.filter { $0.name.hasPrefix(query) } }.assign(to: &$rows)
    }
}

/// Knows its length only from the splices that it is told of.
private final class CountingList: SpliceListAdapter {
    private(set) var count: Int = 0

    func splice(_ splice: Splice) { count += splice.added - splice.removed }
    func redrawElement(at index: Int) {}
}

@MainActor
extension Meter {
    /// An event is one row: a keystroke filters them all down to a ninth, and the list hears every splice.
    fileprivate func typeIntoSearch() throws {
        let (search, list) = (Search(size: size), CountingList())
        let driver = ListDriver<Search.Row>(splicing: list, options: ListOptions(reloadThreshold: .max))
        let binding = search.$rows.bind(to: driver.snapshots)
        defer { withExtendedLifetime(driver, binding.cancel) }
        let matches = (0..<size).count { String($0).hasPrefix("7") }
        for _ in 0..<3 {
            search.query = ""
            time(events: size) { search.query = "7" }
            try check(list.count, is: matches)
        }
        note(String(format: "%.1f ms a keystroke", nanoseconds * Double(size) / 1e6))
    }

    /// An event is one line of a file, from its bytes to the board that shows it.
    fileprivate func readPrices() async throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).csv")
        let lines = (1...size).map { "S\($0 % 100),\($0).25" }
        try Data(lines.joined(separator: "\n").utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }

        try await time(
            events: size,
            awaiting: {
                let model = TickerViewModel(feed: FileFeed(path: file.path))
                defer { withExtendedLifetime(model) {} }
                let board = try await model.$board.firstValue { $0.status != .live }
                let shown = board.sections.flatMap(\.rows).map { "\($0.symbol),\($0.priceText)" }
                try check(Set(shown), is: Set(lines.suffix(100)))
            })
        note(String(format: "%.0f ticks a second on one core", 1e9 / nanoseconds))
    }
}
