#if os(Linux)
import Foundation
import RunnelQuery
import RunnelSimulation
import Testing

@MainActor
@Suite(.simulated) struct SharedFileTests {
    let folder = ScratchFolder()

    private func writeListsOfFormat1() throws {
        let list = #"{"rows":[{"id":1,"title":"","stars":0}],"pageCount":1}"#
        let entry = #"{"key":"a","value":\#(list),"fetchedAt":\#(Date().timeIntervalSince1970),"isStale":false}"#
        try FileManager.default.createDirectory(at: folder.url, withIntermediateDirectories: true)
        try Data(#"{"format":1,"version":1,"entries":[\#(entry)]}"#.utf8).write(to: folder.file)
    }

    @Test(arguments: [nil, "tickets"], [nil, "lists"])
    func aFileOfFormat1GoesToTheCacheThatWroteIt(rowsName: String?, listsName: String?) async throws {
        try writeListsOfFormat1()
        for _ in 0..<2 {
            let world = World()
            world.tickets.persist(to: folder.file, as: rowsName) { _ in }
            // A cache with a name may be opened long after the first.
            if rowsName != nil { await advance(60) }
            world.lists.persist(to: folder.file, as: listsName) { Issue.record($0) }
            #expect(world.lists.query("a").ids == [1])
            await settle()
        }
        #expect(folder.names.allSatisfy { !$0.contains(".") })
    }

    @Test func aFileOfFormat1ThatNoCacheTakesIsRemovedWhenItHasExpired() async throws {
        try writeListsOfFormat1()
        _ = Counters(in: folder.file, as: "a")
        await advance(86_500)
        let app = Counters(in: folder.file, as: "a")
        await settle()
        #expect(folder.names.isEmpty && app.problems.map(\.reason) == [.expired])
    }

    @Test func aNameThatTwoLivingCachesHaveIsReported() async {
        let client = QueryClient()
        var first = Counters(client, in: folder.file)
        first = Counters(client, in: folder.file)
        first.persist(to: folder.file)
        await settle()
        #expect(first.problems.isEmpty)
        let second = Counters(client, in: folder.file)
        await settle()
        #expect(second.problems.map(\.reason) == [.unwritable] && first.problems.isEmpty)
    }

    @Test func keysThatDifferOnlyInOrderAreAllSaved() {
        let keys = [["a", "b"], ["b", "a"], ["a,b"]]
        func open() -> QueryCache<[String], Int> {
            let cache = QueryCache<[String], Int> { _ in -1 }
            cache.persist(to: folder.file)
            return cache
        }
        for (value, key) in keys.enumerated() { open().setValue(value, for: key) }
        open().setValue(7, for: keys[1])
        #expect(keys.map(open().value) == [0, 7, 2])
    }

    @Test func aReportQuotesNothingThatWasSaved() {
        enum Kind: String, Codable { case known }
        let client = QueryClient()
        SavedValue<String>(in: folder.file, as: "word", client: client).value = "secret"
        SavedValue<Double>(in: folder.file, as: "number", client: client).value = 4242.5
        var reports: [String] = []
        _ = SavedValue<Kind>(in: folder.file, as: "word", client: client) { reports.append("\($0)") }
        _ = SavedValue<Int>(in: folder.file, as: "number", client: client) { reports.append("\($0)") }
        #expect(reports.count == 2 && !reports.contains { $0.contains("secret") || $0.contains("4242.5") })
    }

    @Test func aFolderThatCannotBeMadeIsReportedWithItsCause() async throws {
        try writeListsOfFormat1()
        let app = Counters(in: folder.file.appending(path: "folder/cache"))
        app.cache.setValue(1, for: 1)
        app.cache.client.isInForeground = false
        await settle()
        #expect(app.problems.map { $0.description.contains("Not a directory") } == [true])
        app.cache.client.reset()
    }

    @Test func aLogWhoseFileWasRemovedGoesToo() throws {
        let first = Counters(.offline, in: folder.file)
        first.adder(to: Amounts())(1, 1)
        first.cache.client.isInForeground = false
        let copy = try folder.copy()
        try FileManager.default.removeItem(at: copy.file)
        #expect(Counters(in: copy.file).cache.client.pendingMutations.isEmpty && copy.names.isEmpty)
    }

    @Test func aFileThatIsEmptiedBesideItsLogIsReported() throws {
        let first = Counters(.offline, in: folder.file)
        first.adder(to: Amounts())(1, 1)
        first.cache.client.isInForeground = false
        let copy = try folder.copy()
        try Data().write(to: copy.file)
        let app = Counters(.offline, in: copy.file)
        #expect(app.problems.map(\.reason) == [.unreadable])
    }
}
#endif
