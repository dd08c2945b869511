#if os(Linux)
import Foundation
import RunnelQuery
import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
@Suite(.simulated) struct OutboxOrderTests {
    let folder = ScratchFolder()
    let server = Amounts()

    @Test func savedCallsGoBeforeOneThatWasMadeBeforePersisting() async {
        let add = Counters(.offline, in: folder.file).adder(to: server)
        for amount in 1...2 { add(1, amount) }
        let app = Counters(.offline)
        app.adder(to: server)(1, 3)
        app.persist(to: folder.file)
        app.cache.client.isOnline = true
        await settle()
        #expect(server.received == [1, 2, 3])
    }

    @Test func callsOfSeveralCachesAreListedAndSentInTheOrderTheyWereMade() async {
        func launch(_ client: QueryClient) -> [Mutator<Int, Int, Int>] {
            ["a", "b"].map { Counters(client, in: folder.file, as: $0).adder(to: server) }
        }
        let (first, next) = (QueryClient.offline, QueryClient())
        let adders = launch(first)
        for amount in 1...6 { adders[amount % 2](amount % 3, amount) }
        _ = launch(next)
        #expect(next.pendingMutations == first.pendingMutations)
        await settle()
        #expect(server.received == Array(1...6))
    }

    @Test(arguments: [false, true]) func aCallsWorkMayAwaitOtherCalls(throughAnotherClient: Bool) async {
        let add = Counters().adder(to: server)
        let inner = throughAnotherClient ? Counters().adder(to: server) : add
        server.before = { amount in
            if amount == 3 { _ = try await inner(2, 2).value }
            if amount == 2 { _ = try await add(1, 1).value }
        }
        for amount in 3...4 { add(amount, amount) }
        await settle()
        #expect(server.received == [1, 2, 3, 4])
        server.before = { _ in }
    }

    @Test(arguments: [0, 5], [false, true])
    func aCallsWorkMayAwaitAKeyThatHasALaterCall(delay: Double, isBehindAClosure: Bool) async {
        let app = Counters()
        let add = app.adder(to: server)
        var sending: Set<Int> = []
        server.before = { amount in
            // Only the work that waits overlaps others, and the call after them all waits for it too.
            #expect(sending == ([1, 5].contains(amount) ? [] : [1]))
            sending.insert(amount)
            defer { sending.remove(amount) }
            try await Task.sleep(for: .seconds(amount == 1 ? delay : 1))
            if amount == 1 { _ = try await add(3, 4).value }
        }
        add(1, 1)
        add(2, 2)
        add(3, 3)
        if isBehindAClosure { app.cache.mutate(3, optimistic: { _ in }, work: { $0 }) }
        add(5, 5)
        await advance(60)
        #expect(server.received == [2, 3, 4, 1, 5] && app.cache.client.pendingMutations.isEmpty)
        server.before = { _ in }
    }

    @Test func aMutationThatTheWorkDoesNotAwaitLetsNoCallPass() async {
        let add = Counters().adder(to: server)
        server.before = { amount in
            if amount == 1 { add(3, 4) }
            try await Task.sleep(for: .seconds(10 - amount))
        }
        for amount in 1...3 { add(amount, amount) }
        await advance(60)
        #expect(server.received == [1, 2, 3, 4])
        server.before = { _ in }
    }

    @Test func aCallsWorkMayAwaitAKeyThatComesToWaitForALaterCall() async {
        let cache = Counters().cache
        let add = cache.mutator("add", optimistic: { _, _ in }, work: { [server] _, n in try await server.take(n) })
        server.before = { if $0 == 1 { _ = try await add(3, 3).value } }
        for amount in 1...2 { add(amount, amount) }
        cache.client.mutate([cache.makeEdit(3) { _ in }]) { try await Task.sleep(for: .seconds(5)) }
        cache.client.mutate([2, 3].map { cache.makeEdit($0) { _ in } }) {}
        await advance(60)
        #expect(server.received == [2, 3, 1])
        server.before = { _ in }
    }

    @Test func otherKeysPassACallWhoseWorkIsBehindAKeptFailure() async {
        let app = Counters()
        let add = app.adder(to: server)
        let refuse = app.cache.mutator(
            "refuse", optimistic: { (_, _: Int) in }, keepingFailures: true, work: { _, _ in throw Refused() })
        refuse(2, 0)
        server.before = { if $0 == 1 { _ = try await add(2, 2).value } }
        for amount in [1, 3] { add(amount, amount) }
        await settle()
        #expect(server.received == [3])
        app.cache.pendingMutations(for: 2).first?.discard()
        await settle()
        #expect(server.received == [3, 2, 1])
        server.before = { _ in }
    }

    @Test func aCallThatAnotherCallsWorkMadeIsSentAgainAfterASignIn() async {
        let app = Counters()
        let add = app.adder(to: server)
        app.cache.client.setSessionRefresh(when: { $0 is Expired }, with: { throw Refused() })
        server.before = { amount in
            guard amount == 1 else { throw Expired() }
            add(2, 2)
            try await Task.sleep(for: .seconds(1))
        }
        add(1, 1)
        await advance(10)
        server.before = { _ in }
        app.cache.client.didSignIn()
        await settle()
        #expect(server.received == [1, 2])
    }

    @Test func aCallsWorkMayAwaitAKeyWhoseCallIsInItsUndoWindow() async {
        let app = Counters()
        let add = app.adder(to: server)
        app.cache.deleter("delete", undoWindow: .seconds(5)) { [server] _ in _ = try await server.take(0) }([2])
        server.before = { if $0 == 1 { _ = try? await add(2, 2).value } }
        add(1, 1)
        await advance(60)
        #expect(server.received == [0, 2, 1] && app.cache.client.pendingMutations.isEmpty)
        server.before = { _ in }
    }

    @Test func callsAreKeptForAMutatorOfRowsThatOnlyTheirListsSaved() async {
        func launch(savingRows: Bool) -> World {
            let world = World()
            world.client.isOnline = false
            if savingRows { world.tickets.persist(to: folder.file, as: "tickets") }
            world.lists.persist(to: folder.file, as: "lists")
            return world
        }
        let first = launch(savingRows: false)
        first.tickets.deleter("delete") { _ in }([1])
        let world = launch(savingRows: true)
        _ = world.tickets.deleter("delete", work: world.post.call)
        world.client.isOnline = true
        await world.post.answer(())
        #expect(world.post.calls == [[1]] && launch(savingRows: true).client.pendingMutations.isEmpty)
    }

    @Test func aClosureInsideACallsWorkDoesNotHaveThatCallsKey() async {
        let app = Counters()
        var keys: [UUID?] = []
        server.before = { _ in
            try await app.cache.client.mutate([]) { keys.append(QueryClient.idempotencyKey) }.value
            keys.append(QueryClient.idempotencyKey)
        }
        app.adder(to: server)(1, 1)
        await settle()
        #expect(keys.map { $0 != nil } == [false, true])
    }

    @Test func leavingTheForegroundSendsACallThatItsFileCouldNotKeep() async throws {
        try FileManager.default.createDirectory(at: folder.file, withIntermediateDirectories: true)
        let app = Counters(in: folder.file)
        let deletion = app.cache.deleter("delete", undoWindow: .seconds(5)) { _ in }([1])
        app.cache.client.isInForeground = false
        await settle()
        #expect(!deletion.isPending && deletion.failure == nil)
    }

    @Test func theListOfPendingMutationsIsRightHoweverOftenItIsRead() throws {
        let app = Counters(.offline)
        let (client, add) = (app.cache.client, app.adder(to: server))
        var expected: [UUID] = []
        for count in [1, 3, 40, 2] {
            for key in expected.count..<expected.count + count {
                add(key, 1)
                expected.append(try #require(app.cache.pendingMutations(for: key).last).id)
            }
            #expect(client.pendingMutations.map(\.id) == expected)
            client.pendingMutations[count / 2].discard()
            expected.remove(at: count / 2)
            #expect(client.pendingMutations.map(\.id) == expected)
        }
    }

    @Test func aCreatorsEditsOfListsDoNotKeepTheCachesAlive() {
        weak var rows: Tickets?
        weak var lists: Lists?
        do {
            let world = World()
            (rows, lists) = (world.tickets, world.lists)
            _ = world.tickets.creator(
                "post", alongside: { [lists = world.lists] in lists.insertions(of: $0.id) }, work: { $0 })
        }
        #expect(rows == nil && lists == nil)
    }

    @Test func aTemporaryIDInAnArgumentIsTranslatedAfterARelaunch() async {
        let first = Board(file: folder.file)
        let counters = Counters(first.client, in: folder.file, as: "links")
        first.cards.creator("post") { [put = first.put] in try await put.call($0.id) }(Card(id: -1))
        counters.adder(to: server)(1, -1)
        await settle()
        first.client.isOnline = false
        await first.put.answer(Card(id: 42))
        await advance(1_000_000)
        for isOnline in [false, true] {
            let board = Board(file: folder.file)
            var ids: [Int] = []
            server.before = { ids.append(board.cards.serverID(of: $0)) }
            board.client.isOnline = isOnline
            Counters(board.client, in: folder.file, as: "links").adder(to: server)
            await settle()
            #expect(ids == (isOnline ? [42] : []))
        }
    }

    @Test func callsOfACacheThatIsYetToOpenGoFirstOrAreReported() async throws {
        let first = Counters(.offline, in: folder.file, as: "old")
        first.adder(to: server)(1, 1)
        first.cache.client.isInForeground = false
        let (opened, renamed) = (try folder.copy(), try folder.copy())
        let client = QueryClient()
        let app = Counters(client, in: opened.file, as: "new")
        app.adder(to: server)(1, 2)
        Counters(client, in: opened.file, as: "old").adder(to: server)
        let other = Counters(in: renamed.file, as: "new")
        await settle()
        #expect(server.received == [1, 2] && app.problems.isEmpty)
        #expect(other.problems.map { $0.description.contains("\"old\"") } == [true])
    }

    enum Recovery: CaseIterable {
        case signingIn, anotherRefresh, retrying, relaunching
    }

    @Test(arguments: Recovery.allCases) func aSessionThatCannotBeRefreshedLosesNoCall(recovery: Recovery) async {
        let app = Counters(in: folder.file)
        let (client, add) = (app.cache.client, app.adder(to: server))
        let failures = client.mutationFailures.record()
        let (isExpired, logIn) = (Locked(true), Endpoint<Void, Void>())
        let check = { if isExpired.current { throw Expired() } }
        server.before = { _ in try check() }
        client.setSessionRefresh(when: { $0 is Expired }, with: { try await logIn.call(()) })
        for amount in 1...3 { add(amount, amount) }
        await logIn.fail()
        await advance(100)
        #expect(client.pendingMutations.map(\.status) == [.failed, .waiting, .waiting])
        #expect(logIn.calls.count == 1 && failures.values.count == 1)

        if recovery == .anotherRefresh {
            client.mutate([], work: { try check() })
            await settle()
        }
        isExpired.withLock { $0 = false }
        switch recovery {
        case .signingIn: client.didSignIn()
        case .anotherRefresh: await logIn.answer(())
        case .retrying: client.pendingMutations.first?.retry()
        case .relaunching: Counters(in: folder.file).adder(to: server)
        }
        await settle()
        #expect(server.received == [1, 2, 3])
    }

    @Test(arguments: [URLError.Code.secureConnectionFailed, .serverCertificateUntrusted])
    func aNetworkThatWantsALoginOfItsOwnLosesNoCall(code: URLError.Code) async {
        server.before = { _ in throw URLError(code) }
        Counters().adder(to: server)(1, 1)
        await advance(10)
        server.before = { _ in }
        await advance(30)
        #expect(server.received == [1])
    }
}
#endif
