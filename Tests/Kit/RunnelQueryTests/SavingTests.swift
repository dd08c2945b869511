#if os(Linux)
import Foundation
import RunnelQuery
import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
final class SavingTests {
    /// When the samples were saved.
    private let savingDate = Date(timeIntervalSince1970: 1_800_000_000)
    private let folder = FileManager.default.temporaryDirectory.appending(path: "runnel-query-\(UUID())")
    private var file: URL { folder.appending(path: "cache.json") }
    private var isSaved: Bool { FileManager.default.fileExists(atPath: file.path) }
    private var problems: [QueryFileError] = []

    init() throws {
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    }

    deinit {
        try? FileManager.default.removeItem(at: folder)
    }

    private func sample(_ name: String) throws -> String {
        try String(
            contentsOf: URL(filePath: #filePath + "/../Samples/\(name)-format-1.json").standardized, encoding: .utf8)
    }

    /// Runs an app that starts `delay` seconds after the samples were saved.
    private func launch(after delay: Double = 0, _ body: @escaping @MainActor (World) async throws -> Void) async throws
    {
        try await simulate(startingAt: savingDate + delay) { _ in try await body(World()) }
    }

    private func persist(_ world: World) {
        world.tickets.persist(to: file) { [weak self] in self?.problems.append($0) }
    }

    @Test func aListWhoseRowIsBeingChangedIsSavedAsStale() async throws {
        try await launch { [self] world in
            world.lists.persist(to: file)
            _ = await world.list("a", Page(7))
            world.star(7)
            await settle()
            world.client.isInForeground = false
        }
        try await launch(after: 1) { [self] world in
            world.lists.persist(to: file)
            #expect(world.lists.query("a").activity == .fetching)
        }
    }

    @Test func anAbsurdPageCountDoesNoHarm() async throws {
        let entry =
            #"{"key":"a","fetchedAt":1800000000,"isStale":false,"value":{"rows":[],"next":2,"pageCount":\#(Int.max)}}"#
        try Data(#"{"format":1,"version":1,"entries":[\#(entry)]}"#.utf8).write(to: file)
        try await launch { [self] world in
            world.lists.persist(to: file)
            let list = world.lists.query("a")
            list.pager.loadMore()
            await world.pages.answer(Page(1))
            #expect(list.ids == [1] && world.pages.calls == ["a2"])
        }
    }

    @Test func aSavedSampleOpensWithItsAge() async throws {
        try Data(sample("tickets").utf8).write(to: file)
        try await launch(after: 20) { [self] world in
            persist(world)
            #expect(world.tickets.value(for: 7) == Ticket(id: 7, title: "Café ☕", stars: 2))
            #expect(world.tickets.query(8).activity == .fetching)
            await advance(9.999)
            #expect(world.tickets.query(7).activity == .idle)
            await advance(0.001)
            #expect(world.tickets.query(7).activity == .fetching && problems.isEmpty)
        }
    }

    @Test func aSavedSampleOfListsOpensWithItsRowsAndItsCursor() async throws {
        try Data(sample("lists").utf8).write(to: file)
        try await launch { [self] world in
            world.lists.persist(to: file)
            let list = world.lists.query("a")
            #expect(list.ids == [1, 2] && world.tickets.value(for: 1)?.title == "Crash")
            list.pager.loadMore()
            await world.pages.answer(Page(3, next: 4))
            list.pager.refresh()
            for page in 1...3 { await world.pages.answer(Page(page, next: page + 1)) }
            #expect(world.pages.calls == ["a3", "a1", "a2", "a3"])
        }
    }

    @Test(arguments: ["tickets", "lists"]) func aFileOfFormat1IsMigratedWhole(name: String) async throws {
        try Data(sample(name).utf8).write(to: file)
        for _ in 0..<2 {
            try await launch { [self] world in
                if name == "tickets" { persist(world) } else { world.lists.persist(to: file) }
                let titles = [1, 2, 7, 8].compactMap { world.tickets.value(for: $0)?.title }
                #expect(titles == (name == "tickets" ? ["Café ☕", "Typo"] : ["Crash", "Slow"]))
                #expect(world.lists.query("a").ids == (name == "tickets" ? [] : [1, 2]))
            }
            #expect(try Data(contentsOf: file).starts(with: "SQLite".utf8))
            #expect(
                try FileManager.default.contentsOfDirectory(atPath: folder.path).allSatisfy { !$0.contains("format") })
        }
    }

    @Test(arguments: [(2, false), (2, true), (3, false)])
    func aSavedSampleOpensWhole(format: Int, afterAWrite: Bool) async throws {
        let sample = URL(filePath: #filePath + "/../Samples/board-format-\(format).sqlite").standardized
        try FileManager.default.copyItem(at: sample, to: file)
        if afterAWrite {
            try await launch { [self] world in
                SavedValue<Int>(in: file, as: "new", client: world.client).value = 1
                world.client.isInForeground = false
            }
        }
        try await launch(after: 10) { [self] _ in
            let board = Board(file: file)
            board.client.isOnline = false
            _ = board.cards.mutator("star", optimistic: { $0.stars += $1 }, work: { (id, _: Int) in Card(id: id) })
            let list = board.columns.query("a")
            #expect(list.pager.items.map { [$0.id, $0.stars] } == [[1, 0], [2, 5], [4, 0]])
            #expect(list.pager.phase == .moreToLoad && list.activity == .idle && board.problems.isEmpty)
            #expect(SavedValue<String>(in: file, as: "draft", client: board.client).value == "Café ☕")
            #expect(board.cards.serverID(of: -7) == 4)
            let paths = QueryCache<[Int], Int>(client: board.client) { _ in 0 }
            paths.persist(to: file, as: "paths")
            #expect([[1, 2], [2, 1]].map(paths.value) == [12, 21])
            board.client.reset()
        }
    }

    @Test func whatHasSettledIsSavedAndWhatCouldRollBackIsNot() async throws {
        try await launch { [self] world in
            world.lists.persist(to: file)
            let list = await world.list("a", Page(1, 2, 3))
            await advance(1)
            #expect(isSaved)
            world.starBlindly(1)
            await world.post.answer(())
            world.star(2)
            world.tickets.delete([3], undoWindow: .seconds(5), work: world.post.call)
            #expect(list.pager.items.map(\.stars) == [1, 1])
            world.client.isInForeground = false
        }
        try await launch(after: 2) { [self] world in
            world.lists.persist(to: file)
            let list = world.lists.query("a")
            #expect(list.pager.items.map(\.stars) == [1, 0, 0] && list.activity == .fetching)
        }
    }

    @Test func savedDataNeverReplacesNewerData() async throws {
        try Data(sample("tickets").utf8).write(to: file)
        try await launch { [self] world in
            world.tickets.setValue(Ticket(id: 7, title: "newer"), for: 7)
            let query = world.tickets.query(8)
            persist(world)
            #expect(world.tickets.value(for: 7)?.title == "newer" && query.value?.title == "Typo")
            await world.get.answer(Ticket(id: 8, title: "newer"))
            #expect(query.value?.title == "newer")
        }
    }

    @Test func aStampInTheFutureIsStale() async throws {
        try Data(sample("tickets").utf8).write(to: file)
        try await launch(after: -10) { [self] world in
            persist(world)
            let query = world.tickets.query(7)
            #expect(query.value?.stars == 2 && query.activity == .fetching)
        }
    }

    @Test(arguments: [
        (#""format":1"#, #""format":2"#, QueryFileError.Reason.otherVersion),
        (#""format":1,"version":1,"entries""#, #""format":2,"tables""#, .otherVersion),
        (#""version":1"#, #""version":2"#, .otherVersion),
        ("1800000000", "1799900000", .expired),
        ("1800000000", "-1e300", .expired),
        (#""stars""#, #""likes""#, .unreadable),
        ("}]}", "", .unreadable),
    ])
    func aFileThatCannotBeUsedIsAReportedMiss(old: String, new: String, reason: QueryFileError.Reason) async throws {
        try Data(sample("tickets").replacing(old, with: new).utf8).write(to: file)
        try await launch { [self] world in
            persist(world)
            #expect(problems.map(\.reason) == [reason] && problems[0].description.contains(file.path))
            #expect(await world.loaded(7).value == Ticket(id: 7))
        }
    }

    @Test func aFolderIsReportedAndNeverRemoved() async throws {
        try FileManager.default.createDirectory(at: file, withIntermediateDirectories: true)
        try await launch { [self] world in
            persist(world)
            _ = await world.loaded(7)
            await advance(1)
            world.client.reset()
            #expect(problems.count == 1 && isSaved)
        }
    }

    @Test func aResetRemovesTheFileForGood() async throws {
        try Data(sample("tickets").utf8).write(to: file)
        try await launch { [self] world in
            persist(world)
            world.tickets.setValue(Ticket(id: 9), for: 9)
            world.client.reset()
            #expect(!isSaved)
            await advance(10)
            #expect(!isSaved && problems.isEmpty)
        }
    }
}
#endif
