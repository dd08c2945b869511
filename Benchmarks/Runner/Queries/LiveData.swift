import Foundation
import RunnelQuery
import RunnelSeeded

extension Workload {
    /// Each workload has a list driver attached. Its yardstick does the same job by hand, on a dictionary and an array.
    static let liveData: [Workload] = [
        Workload(name: "live list, edit", size: 100_000) { try await $0.push { note, _ in note.stars += 1 } },
        Workload(name: "live list, move", size: 100_000) { try await $0.push { note, date in note.date = date } },
        Workload(name: "live list, insert", size: 100_000) { meter in
            var id = meter.size
            try await meter.push { note, date in
                id += 1
                note = Note(id: id, date: date)
            }
        },
        Workload(name: "live list, paging in", size: 10_000) { try await $0.pageIn() },
        Workload(name: "live list, durable mutation", size: 10_000) { try await $0.mutateOffline() },
        Workload(name: "live list, opening saved", size: 10_000) { try await $0.openSaved() },
    ]
}

private struct Note: Identifiable, Equatable, Codable {
    let id: Int
    var date: Double
    var title: String = "A title too long to be inline"
    var stars: Int = 0
}

/// What an app would write for itself.
private struct PlainStore {
    var notes: [Int: Note] = [:]
    var sorted: [Note] = []

    mutating func set(_ note: Note) {
        if let old = notes.updateValue(note, forKey: note.id) {
            if old.date == note.date {
                sorted[place(of: old)] = note
                return
            }
            sorted.remove(at: place(of: old))
        }
        sorted.insert(note, at: place(of: note))
    }

    private func place(of note: Note) -> Int {
        var (low, high) = (0, sorted.count)
        while low < high {
            let middle = (low + high) / 2
            if sorted[middle].date < note.date { low = middle + 1 } else { high = middle }
        }
        return low
    }
}

@MainActor
private final class Screen: SpliceListAdapter {
    let notes: QueryCache<Int, Note> = QueryCache(staleAfter: .seconds(3600)) { Note(id: $0, date: 0) }
    let list: PagedQuery<Int, Note, Int>
    private(set) var driver: ListDriver<Note>?
    private var binding: AnyCancellable?

    init(size: Int, file: URL? = nil) {
        let lists = PagedQueryCache(
            rows: notes, first: 0, contains: { (_: Int, _) in true }, orderedBy: { $0.date < $1.date },
            staleAfter: .seconds(3600), load: { _, cursor in Just(Self.page(at: cursor, of: size)) })
        if let file {
            notes.persist(to: file, as: "notes")
            lists.persist(to: file, as: "lists")
        }
        list = lists.query(0)
        let driver = ListDriver<Note>(splicing: self)
        (self.driver, binding) = (driver, list.changes.bind(to: driver.changes))
    }

    static func page(at cursor: Int, of size: Int) -> Page<Note, Int> {
        let end = min(cursor + 50, size)
        return Page(items: (cursor..<end).map { Note(id: $0, date: Double($0)) }, next: end < size ? end : nil)
    }

    func loadAll() {
        while list.pager.phase == .moreToLoad { list.pager.loadMore() }
    }

    func splice(_ splice: Splice) {}
    func redrawElement(at index: Int) {}
}

@MainActor
extension Meter {
    /// Pushes rows that are picked at random.
    fileprivate func push(_ change: (inout Note, _ date: Double) -> Void) throws {
        let screen = Screen(size: size)
        screen.loadAll()
        var (plain, random) = (PlainStore(), SeededGenerator(seed: 1))
        for id in 0..<size { plain.set(Note(id: id, date: Double(id))) }
        for _ in 0..<10 {
            let notes = (0..<min(200, size)).compactMap { _ in plain.notes[.random(in: 0..<size, using: &random)] }.map
            {
                var note = $0
                change(&note, .random(in: 0..<Double(size), using: &random))
                return note
            }
            timeYardstick(events: notes.count) { for note in notes { plain.set(note) } }
            time(events: notes.count) { for note in notes { screen.notes.setValue(note, for: note.id) } }
        }
        try check(screen.driver?.elements == plain.sorted, is: true)
    }

    /// An event is one row, in pages of 50.
    fileprivate func pageIn() throws {
        for _ in 0..<3 {
            var plain = PlainStore()
            timeYardstick(events: size) {
                for cursor in stride(from: 0, to: size, by: 50) {
                    for note in Screen.page(at: cursor, of: size).items { plain.set(note) }
                }
            }
            let screen = Screen(size: size)
            time(events: size, screen.loadAll)
            try check(screen.driver?.elements == plain.sorted, is: true)
        }
    }

    /// The time includes the writer's thread. The yardstick also appends each call to a file.
    fileprivate func mutateOffline() throws {
        try withFolder { folder in
            let screen = Screen(size: size, file: folder.appending(path: "notes"))
            screen.loadAll()
            screen.notes.client.isOnline = false
            screen.notes.client.isInForeground = false
            let star = screen.notes.mutator(
                "star", optimistic: { $0.stars += $1 }, work: { (id, _: Int) in Note(id: id, date: 0) })
            try Data().write(to: folder.appending(path: "log"))
            let log = try FileHandle(forWritingTo: folder.appending(path: "log"))
            var (plain, random) = (PlainStore(), SeededGenerator(seed: 1))
            for id in 0..<size { plain.set(Note(id: id, date: Double(id))) }
            for _ in 0..<10 {
                let ids = (0..<100).map { _ in Int.random(in: 0..<size, using: &random) }
                timeYardstick(events: ids.count) {
                    for var note in ids.lazy.compactMap({ plain.notes[$0] }) {
                        note.stars += 1
                        plain.set(note)
                        try? log.write(contentsOf: JSONEncoder().encode([note.id, 1]))
                    }
                }
                time(events: ids.count) { for id in ids { star(id, 1) } }
            }
            try check(screen.driver?.elements == plain.sorted, is: true)
            screen.notes.client.reset()
        }
    }

    /// An event is one launch, up to the first rows in the driver. The yardstick decodes one JSON file of them all.
    fileprivate func openSaved() throws {
        try withFolder { folder in
            let file = folder.appending(path: "notes")
            let json = try JSONEncoder().encode((0..<size).map { Note(id: $0, date: Double($0)) })
            timeYardstick {
                var plain = PlainStore()
                for note in (try? JSONDecoder().decode([Note].self, from: json)) ?? [] { plain.set(note) }
            }
            do {
                let screen = Screen(size: size, file: file)
                screen.loadAll()
                screen.notes.client.isInForeground = false
            }
            for _ in 0..<5 {
                let screen = time { Screen(size: 0, file: file) }
                try check(screen.driver?.elements.prefix(50).map(\.id), is: Array(0..<min(50, size)))
                screen.notes.client.isInForeground = false
            }
        }
    }

    private func withFolder(_ body: (URL) throws -> Void) throws {
        let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        defer { try? FileManager.default.removeItem(at: folder) }
        try body(folder)
    }
}
