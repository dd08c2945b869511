#if os(Linux)
import Foundation
import RunnelQuery
import RunnelSimulation
import RunnelTesting
import Testing

/// One launch of an app with three mutators, whose calls all reach `board.put`.
@MainActor
private final class App {
    let board: Board
    let star: Mutator<Int, Int, Card>
    let post: Mutator<Card, Void, Card>
    let delete: Mutator<[Int], Void, Void>
    let keys = Locked<[UUID?]>([])

    init(_ file: URL?, isOnline: Bool = true, keepingFailures: Bool = false) {
        board = Board(file: file)
        board.client.isOnline = isOnline
        let send = { @MainActor [put = board.put, keys] (id: Int) in
            keys.withLock { $0.append(QueryClient.idempotencyKey) }
            return try await put.call(id)
        }
        star = board.cards.mutator(
            "star", optimistic: { $0.stars += $1 }, keepingFailures: keepingFailures,
            work: { id, _ in try await send(id) })
        post = board.cards.creator("post", keepingFailures: keepingFailures) { try await send($0.id) }
        delete = board.cards.deleter("delete", undoWindow: .seconds(5)) { _ = try await send($0[0]) }
    }

    /// Leaves it as a kill would: it does nothing more.
    func stop() async {
        board.client.isOnline = false
        await settle()
    }
}

@MainActor
@Suite(.simulated) struct OutboxTests {
    let folder = ScratchFolder()

    @Test func callsMadeOfflineShowAtTheNextLaunchAndAreSentInOrder() async {
        let first = App(folder.file)
        _ = await first.board.column("a", [1, 2, 3])
        await first.stop()
        first.star(2, 1)
        first.post(Card(id: -1, place: 9))
        first.star(-1, 5)
        first.delete([3])
        first.star(1, 1)

        let app = App(folder.file, isOnline: false)
        let list = app.board.columns.query("a")
        #expect(list.pager.items.map { [$0.id, $0.stars] } == [[1, 1], [2, 1], [-1, 5]])
        #expect(app.board.client.pendingMutations.map(\.name) == ["star", "post", "star", "delete", "star"])
        app.board.client.isOnline = true
        for id in [2, 42, 42, 3, 1] {
            await settle()
            #expect(app.board.client.pendingMutations.count { $0.status == .sending } == 1)
            await app.board.put.answer(Card(id: id, place: id))
        }
        #expect(app.board.put.calls == [2, -1, 42, 3, 1] && list.ids == [1, 2, 42])
        #expect(App(folder.file).board.client.pendingMutations.isEmpty && app.board.problems.isEmpty)
    }

    @Test func aCallThatWasOnItsWayIsSentAgainUnderItsKeyAndCountsOnce() async {
        let first = App(folder.file)
        first.board.push(1)
        first.star(1, 1)
        await settle()
        first.board.push(1, stars: 1)
        await first.stop()

        let app = App(folder.file)
        app.board.push(1, stars: 1)
        #expect(app.board.cards.value(for: 1)?.stars == 1)
        await app.board.put.answer(Card(id: 1, stars: 1))
        let keys = [first, app].flatMap { $0.keys.current }
        #expect(keys.count == 2 && keys[0] == keys[1] && keys[0] != nil && QueryClient.idempotencyKey == nil)
    }

    @Test func anEditOfADraftIsSavedUnderTheServersID() async {
        let first = App(folder.file)
        first.post(Card(id: -1))
        first.star(-1, 1)
        await first.board.put.answer(Card(id: 42))
        await first.stop()
        let app = App(folder.file)
        await settle()
        #expect(app.board.put.calls == [42] && app.board.cards.value(for: 42)?.stars == 1)
    }

    @Test(arguments: [false, true]) func anEchoReplacesItsDraftBeforeTheReply(replyIsLost: Bool) async throws {
        let app = App(nil)
        let list = await app.board.column("a", [1])
        let ids = list.pager.$state.map { $0.items.map(\.id) }.record()
        let posting = app.post(Card(id: -1, place: 5, nonce: 77))
        await settle()
        let echo = Card(id: 42, place: 5, nonce: 77)
        app.board.cards.setValue(echo, for: 42)
        if replyIsLost { await app.board.put.fail() } else { await app.board.put.answer(echo) }
        #expect(try await posting.value == echo)
        #expect(ids.values == [[1], [1, -1], [1, 42]] && app.board.cards.stableID(of: echo) == -1)
    }

    @Test func aDraftThatIsGivenTwiceIsCreatedOnce() async {
        let app = App(nil)
        let first = app.post(Card(id: -1))
        #expect(app.post(Card(id: -1)) === first)
        await app.board.put.answer(Card(id: 42))
        #expect(app.board.cards.create(Card(id: -1)) { Card(id: 43) } === first && app.board.put.calls == [-1])
    }

    @Test func aFailedCallIsKeptForTheUserThroughARelaunch() async throws {
        let first = App(folder.file, keepingFailures: true)
        let failures = first.board.client.mutationFailures.record()
        for id in 1...2 { first.board.push(id) }
        let statuses = first.board.client.$pendingMutations.map { $0.map(\.status) }.removeDuplicates().record()
        let starring = first.star(1, 1)
        await first.board.put.fail()
        #expect(statuses.values == [[], [.sending], [.failed]] && failures.values.count == 1)
        #expect(starring.isPending && starring.failure is Refused)
        first.star(1, 10)
        first.star(2, 1)
        await first.board.put.fail()
        #expect(first.board.put.calls == [1, 2])
        await first.stop()

        let app = App(folder.file, keepingFailures: true)
        await settle()
        #expect(app.board.cards.pendingMutations(for: 1).map(\.status) == [.failed, .waiting])
        #expect(app.board.cards.value(for: 1)?.stars == 11 && app.board.put.calls.isEmpty)
        try #require(app.board.cards.pendingMutations(for: 2).first).discard()
        try #require(app.board.cards.pendingMutations(for: 1).first).retry()
        await app.board.put.answer(Card(id: 1, stars: 1))
        await app.board.put.answer(Card(id: 1, stars: 11))
        #expect([1, 2].map { app.board.cards.value(for: $0)?.stars } == [11, 0])
        #expect(app.board.client.pendingMutations.isEmpty)
    }

    @Test func aServerThatCannotBeReachedLosesNoCallAndOneThatRefusesRollsItBack() async {
        let app = App(nil)
        app.board.push(1)
        let starring = app.star(1, 1)
        for _ in 0..<20 {
            await app.board.put.fail(URLError(.notConnectedToInternet))
            await advance(30)
        }
        #expect(starring.isPending && app.board.put.calls.count == 21)
        await app.board.put.fail()
        #expect(starring.failure is Refused && app.board.cards.value(for: 1)?.stars == 0)
    }

    @Test func aCallWhoseMutatorIsMissingOrHasChangedIsReportedAndKept() async {
        let first = App(folder.file, isOnline: false)
        first.star(1, 1)
        first.post(Card(id: -1))

        let board = Board(file: folder.file)
        _ = board.cards.mutator("star", optimistic: { (_, _: String) in }, work: { id, _ in Card(id: id) })
        await settle()
        #expect(board.problems.count == 2 && board.client.pendingMutations.map(\.status) == [.failed, .failed])
        _ = board.cards.creator("post") { [put = board.put] in try await put.call($0.id) }
        await board.put.answer(Card(id: 42))
        #expect(App(folder.file, isOnline: false).board.client.pendingMutations.map(\.name) == ["star"])
    }

    @Test func leavingTheForegroundSendsOnlyWhatNoFileKeeps() async {
        let app = App(folder.file)
        let saved = app.delete([1])
        let closure = app.board.cards.delete([2], undoWindow: .seconds(5)) { _ in }
        app.board.client.isInForeground = false
        await settle()
        #expect(saved.canUndo && !closure.isPending && closure.failure == nil)
    }

    @Test func manyOfflineEditsOfOneKeyCostInProportionToTheirNumber() async {
        let cache = QueryCache<Int, Int> { $0 }
        cache.setValue(0, for: 1)
        cache.client.isOnline = false
        var (runs, total) = (0, 0)
        let add: @MainActor (inout Int, Int) -> Void = { value, amount in
            runs += 1
            value += amount
        }
        let mutator = cache.mutator("add", optimistic: add) { _, amount in
            total += amount
            return total
        }
        let values = cache.query(1).$value.record()
        for _ in 0..<1_000 { mutator(1, 1) }
        cache.client.isOnline = true
        await settle()
        #expect(total == 1_000 && cache.value(for: 1) == 1_000 && runs < 3_000)
        values.cancel()
    }
}
#endif
