#if os(Linux)
import Foundation
import RunnelQuery
import RunnelSeeded
import RunnelSimulation
import RunnelTesting
import Testing

/// An app whose every step pushes a row, makes a call and moves a cursor. It prints each call that it sends.
@MainActor
private final class App {
    let client = QueryClient()
    let cards: QueryCache<Int, Card>
    let columns: PagedQueryCache<String, Card, Int>
    let cursor: SavedValue<Int>
    let star: Mutator<Int, Int, Card>

    init(_ file: URL, isOnline: Bool) {
        client.isOnline = isOnline
        cards = QueryCache(staleAfter: .seconds(1_000), client: client) { Card(id: $0, place: $0) }
        // The pages go back for ever from row 0, and the pushes go on from it.
        columns = PagedQueryCache(
            rows: cards, first: 0, contains: { $0 == $1.column }, orderedBy: { $0.place < $1.place },
            staleAfter: .seconds(1_000),
            load: { _, last in
                Just(Page(items: (last - 9...last).map { Card(id: $0, place: $0) }, previous: last - 10, next: nil))
            })
        cards.persist(to: file, as: "cards") { Issue.record($0) }
        columns.persist(to: file, as: "columns") { Issue.record($0) }
        cursor = SavedValue(in: file, as: "cursor", client: client)
        star = cards.mutator(
            "star", optimistic: { $0.stars += $1 },
            work: { (id, stars: Int) in
                FileHandle.standardOutput.write(Data("\(id) ".utf8))
                return Card(id: id, place: id, stars: stars)
            })
    }

    func step() {
        let id = (cursor.value ?? 0) + 1
        client.batch {
            cards.setValue(Card(id: id, place: id), for: id)
            star(id, 1)
            cursor.value = id
        }
    }

    /// Its first step is on disk before the kill.
    func run(killedAfter microseconds: UInt32) async {
        let list = columns.query("a")
        step()
        client.isInForeground = false
        client.isInForeground = true
        Thread.detachNewThread {
            usleep(microseconds)
            kill(getpid(), SIGKILL)
        }
        for count in 0... {
            step()
            if count % 4 == 0 { list.pager.loadPrevious() }
            if count % 3 > 0 { await Task.yield() }
        }
    }

    /// Checks that the rows, the list, the outbox and the cursor are of one moment, and returns the cursor.
    func check(sent: [Int]) -> Int {
        let (last, list) = (cursor.value ?? 0, columns.query("a"))
        var count = 0
        while count < list.ids.count {
            count = list.ids.count
            list.pager.loadPrevious()
            list.pager.loadMore()
        }
        let first = list.ids.first ?? 0
        #expect(first < 0 && list.ids == Array(first...last) && cards.value(for: last + 1) == nil)
        #expect(list.pager.items.allSatisfy { $0.stars == ($0.id > 0 ? 1 : 0) })
        let waiting = (1...last).filter { !cards.pendingMutations(for: $0).isEmpty }
        #expect(waiting == Array((1...last).suffix(client.pendingMutations.count)))
        #expect(Set(sent + waiting).isSuperset(of: 1...last))
        return last
    }
}

@Suite(.realTime)
struct AppProcessTests {
    private let folder = ScratchFolder()

    @Test(arguments: 0..<2 as Range<UInt64>) func aKilledAppComesBackWhole(seed: UInt64) async throws {
        var (random, sent, cursor) = (SeededGenerator(seed: seed), [Int](), 0)
        for _ in 0..<3 {
            let (file, life) = (folder.file, UInt32.random(in: 0...60_000, using: &random))
            let result = await #expect(processExitsWith: .signal(SIGKILL), observing: [\.standardOutputContent]) {
                [file = file as URL, life = life as UInt32] in
                await App(file, isOnline: true).run(killedAfter: life)
            }
            let output = String(decoding: result?.standardOutputContent ?? [], as: UTF8.self)
            let calls = output.split(separator: " ").compactMap { Int($0) }
            #expect(calls == calls.sorted())
            sent += calls
            let copy = try folder.copy()
            let last = await App(copy.file, isOnline: false).check(sent: sent)
            #expect(last > cursor)
            cursor = last
        }
    }

    @Test func anAppThatExitsStraightAfterACallHasSavedIt() async {
        await #expect(processExitsWith: .success) { [file = folder.file as URL] in
            await MainActor.run {
                App(file, isOnline: false).step()
                exit(0)
            }
        }
        #expect(await App(folder.file, isOnline: false).client.pendingMutations.count == 1)
    }

    @Test func aResetInAReadOnlyFolderEmptiesTheFilesAndIsReported() async {
        await #expect(processExitsWith: .success) { [folder = folder.url as URL] in
            guard becomeOrdinaryUser() else { return }
            let reports = Locked<[QueryFileError.Reason]>([])
            let cache = await QueryCache<Int, String> { _ in "" }
            await MainActor.run {
                cache.persist(to: folder.appending(path: "cache")) { error in
                    reports.withLock { $0.append(error.reason) }
                }
                cache.setValue("secret", for: 1)
                cache.client.isInForeground = false
                chmod(folder.path, 0o500)
                cache.client.reset()
                let files = try? FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
                #expect(files?.allSatisfy { (try? Data(contentsOf: $0))?.isEmpty == true } == true)
                chmod(folder.path, 0o700)
            }
            await MainActor.run { #expect(reports.current == [.unwritable]) }
        }
    }

    @Test func aResetNeedsNoRoomOnTheDisk() async {
        await #expect(processExitsWith: .success) { [file = folder.file as URL] in
            await MainActor.run {
                let app = Counters(.offline, in: file, as: "numbers")
                app.cache.setValue(1, for: 1)
                app.cache.client.isInForeground = false
                limitFiles(to: 1)
                app.cache.client.reset()
                limitFiles(to: .max)
                _exit(0)
            }
        }
        #expect(folder.names.isEmpty)
    }
}
#endif
