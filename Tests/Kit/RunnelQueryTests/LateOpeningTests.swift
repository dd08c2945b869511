#if os(Linux)
import Foundation
import RunnelQuery
import RunnelSimulation
import RunnelTesting
import Testing

/// A file that cannot be opened at launch, and later can.
@MainActor
@Suite(.simulated) struct LateOpeningTests {
    let server = Amounts()

    /// Saves with `body`, and returns a copy of the file that cannot be opened. A folder stands in its log's place,
    /// because permissions do not stop root.
    private func lockedFolder(_ body: (World, URL) async -> Void) async throws -> ScratchFolder {
        let (original, world) = (ScratchFolder(), World())
        await body(world, original.file)
        world.client.isInForeground = false
        let folder = try original.copy()
        try FileManager.default.moveItem(atPath: folder.file.path + "-wal", toPath: folder.file.path + ".log")
        try FileManager.default.createDirectory(atPath: folder.file.path + "-wal", withIntermediateDirectories: false)
        return folder
    }

    private func unlock(_ folder: ScratchFolder) throws {
        try FileManager.default.removeItem(atPath: folder.file.path + "-wal")
        try FileManager.default.moveItem(atPath: folder.file.path + ".log", toPath: folder.file.path + "-wal")
    }

    private func lockedFolderWithCalls() async throws -> ScratchFolder {
        try await lockedFolder { world, file in
            world.client.isOnline = false
            let add = Counters(world.client, in: file).adder(to: server)
            for amount in 1...2 { add(1, amount) }
        }
    }

    @Test(arguments: [1, 2]) func savedCallsGoBeforeANewOne(key: Int) async throws {
        let folder = try await lockedFolderWithCalls()
        let app = Counters(in: folder.file)
        let add = app.adder(to: server)
        #expect(app.problems.map(\.reason) == [.unreadable] && app.cache.client.pendingMutations.isEmpty)
        try unlock(folder)
        add(key, 3)
        await settle()
        #expect(server.received == [1, 2, 3] && app.problems.count == 1)
        app.cache.client.isInForeground = false
        #expect(Counters(.offline, in: try folder.copy().file).cache.client.pendingMutations.isEmpty)
    }

    @Test func aCallThatEndsAsTheFileOpensIsNotSentAgain() async throws {
        let folder = try await lockedFolderWithCalls()
        let add = Counters(in: folder.file).adder(to: server)
        server.before = { if $0 == 3 { try unlock(folder) } }
        for amount in 3...4 { add(1, amount) }
        await settle()
        #expect(server.received == [3, 1, 2, 4])
        server.before = { _ in }
    }

    @Test(arguments: [1, 2]) func theForegroundReadsWhatWasSavedUnderThisVersion(version: Int) async throws {
        let folder = try await lockedFolder { world, file in
            world.lists.persist(to: file, as: "lists")
            world.tickets.persist(to: file, as: "tickets")
            _ = await world.list("a", Page(7, 8))
            SavedValue<String>(in: file, as: "draft", client: world.client).value = "saved"
        }
        let world = World()
        var reasons: [QueryFileError.Reason] = []
        (world.client.isOnline, world.client.isInForeground) = (false, false)
        world.lists.persist(to: folder.file, as: "lists", version: version) { _ in }
        world.tickets.persist(to: folder.file, as: "tickets", version: version) { reasons.append($0.reason) }
        let draft = SavedValue<String>(in: folder.file, as: "draft", client: world.client) { _ in }
        let (list, ticket) = (world.lists.query("a"), world.tickets.query(7))
        world.tickets.setValue(Ticket(id: 9), for: 9)
        #expect(list.ids == [] && draft.value == nil)

        try unlock(folder)
        world.client.isInForeground = true
        #expect(list.ids == (version == 1 ? [7, 8] : []) && (ticket.value != nil) == (version == 1))
        #expect(draft.value == "saved" && reasons.contains(.otherVersion) == (version == 2))

        world.client.isInForeground = false
        let (next, copy) = (World(), try folder.copy())
        next.tickets.persist(to: copy.file, as: "tickets", version: version)
        #expect(next.tickets.value(for: 9) != nil && (next.tickets.value(for: 8) != nil) == (version == 1))
    }

    @Test func aWriteThatSucceedsHasTheFileRead() async throws {
        let folder = try await lockedFolderWithCalls()
        let app = Counters(.offline, in: folder.file)
        let other = Counters(app.cache.client, in: folder.file, as: "other")
        app.adder(to: server)
        try unlock(folder)
        // A reset is a write that the test need not wait for.
        other.cache.reset()
        await settle()
        #expect(app.cache.client.pendingMutations.count == 2)
    }

    @Test func aResetWhileItCannotBeOpenedBringsNothingBack() async throws {
        let folder = try await lockedFolderWithCalls()
        let app = Counters(in: folder.file)
        let add = app.adder(to: server)
        app.cache.client.reset()
        try? unlock(folder)
        app.cache.client.didSignIn()
        add(1, 3)
        await settle()
        #expect(server.received == [3])
    }

    // MARK: What happened meanwhile

    enum Change: CaseIterable {
        case nothing, invalidation, mutation, listInvalidation
    }

    private func persist(_ world: World, to file: URL) {
        world.tickets.persist(to: file, as: "tickets") { _ in }
        world.lists.persist(to: file, as: "lists") { _ in }
    }

    private func lockedFolderWithList() async throws -> ScratchFolder {
        try await lockedFolder { world, file in
            persist(world, to: file)
            _ = await world.list("a", Page(7, 8))
        }
    }

    private func open(_ folder: ScratchFolder, for client: QueryClient) throws {
        client.isInForeground = false
        try unlock(folder)
        client.isInForeground = true
    }

    @Test(arguments: Change.allCases) func aChangeThatTheFileMissedMakesItsDataStale(change: Change) async throws {
        let (folder, world) = (try await lockedFolderWithList(), World())
        persist(world, to: folder.file)
        switch change {
        case .nothing: break
        case .invalidation: world.tickets.invalidate(7)
        case .listInvalidation: world.lists.invalidate("a")
        case .mutation:
            world.starBlindly(7)
            await world.post.answer(())
        }
        try open(folder, for: world.client)
        let (list, ticket) = (world.lists.query("a"), world.tickets.query(7))
        await settle()
        #expect(list.ids == [7, 8] && ticket.value != nil)
        #expect(world.pages.calls.isEmpty == (change == .nothing))
        #expect(world.get.calls.isEmpty == [.nothing, .listInvalidation].contains(change))
    }

    @Test func anOrderedListThatMissedAPushIsFetchedAgain() async throws {
        func lists(_ world: World, in file: URL) -> Lists {
            let lists = Lists(
                rows: world.tickets, first: 1, contains: { _, _ in true }, orderedBy: { $0.id < $1.id },
                staleAfter: .seconds(30), load: { key, _ in try await world.pages.call(key) })
            lists.persist(to: file) { _ in }
            return lists
        }
        let folder = try await lockedFolder { world, file in
            let list = lists(world, in: file).query("a")
            await world.pages.answer(Page(7, 8))
            #expect(list.ids == [7, 8])
        }
        let world = World()
        let cache = lists(world, in: folder.file)
        world.tickets.setValue(Ticket(id: 9), for: 9)
        try open(folder, for: world.client)
        let list = cache.query("a")
        await settle()
        #expect(list.ids == [7, 8] && world.pages.calls == ["a"])
    }

    private func expectStaleTicket(onRelaunchFrom folder: ScratchFolder) async throws {
        let (next, copy) = (World(), try folder.copy())
        persist(next, to: copy.file)
        let ticket = next.tickets.query(7)
        await settle()
        #expect(ticket.value != nil && next.get.calls == [7])
    }

    @Test func goingToTheBackgroundSavesAnInvalidation() async throws {
        let (folder, world) = (try await lockedFolderWithList(), World())
        persist(world, to: folder.file)
        world.tickets.invalidate()
        try unlock(folder)
        world.client.isInForeground = false
        try await expectStaleTicket(onRelaunchFrom: folder)
    }

    @Test func anInvalidationOutlivesItsCache() async throws {
        let (folder, client) = (try await lockedFolderWithList(), QueryClient())
        Counters(client, in: folder.file, as: "tickets").cache.invalidate()
        try unlock(folder)
        client.isInForeground = false
        try await expectStaleTicket(onRelaunchFrom: folder)
    }

    @Test func aNewCachesValuesAreSavedWithItsVersion() async throws {
        let (folder, world, next) = (try await lockedFolderWithCalls(), World(capacity: 0), World())
        world.tickets.persist(to: folder.file, as: "tickets") { _ in }
        world.tickets.setValue(Ticket(id: 7), for: 7)
        try unlock(folder)
        world.client.isInForeground = false
        let copy = try folder.copy()
        next.tickets.persist(to: copy.file, as: "tickets", version: 2) { _ in }
        #expect(world.tickets.value(for: 7) != nil && next.tickets.value(for: 7) == nil)
    }

    @Test func aStaleValueDoesNotHideAFailedFetch() async throws {
        let (folder, world) = (try await lockedFolderWithList(), World())
        await advance(60)
        persist(world, to: folder.file)
        let ticket = world.tickets.query(7)
        await world.get.fail()
        try unlock(folder)
        world.starBlindly(1)
        await settle()
        #expect(ticket.value != nil && world.get.calls == [7, 7])
    }

    /// The server may have had the saved calls already, and then repeats its old replies.
    @Test(arguments: [false, true]) func aSavedCallsReplyIsNotTakenAsTheLatest(isOvertaken: Bool) async throws {
        let folder = try await lockedFolderWithCalls()
        let app = Counters(in: folder.file)
        let add = app.adder(to: server)
        app.cache.setValue(50, for: 1)
        let query = app.cache.query(1)
        if isOvertaken { add(1, 3) }
        try open(folder, for: app.cache.client)
        await settle()
        #expect(server.received.suffix(2) == [1, 2] && query.value == -1)
    }

    @Test(arguments: ["7", "tickets", "other"]) func whatIsRemovedDoesNotComeBackFromAJSONFile(removed: String)
        async throws
    {
        let (folder, world) = (try await lockedFolderWithCalls(), World())
        let entries = [7, 8].map {
            #"{"key":\#($0),"value":{"id":\#($0),"title":"","stars":0},"isStale":false,"#
                + #""fetchedAt":\#(Date().timeIntervalSince1970)}"#
        }
        try Data(#"{"format":1,"version":1,"entries":[\#(entries.joined(separator: ","))]}"#.utf8)
            .write(to: folder.file)
        let other = Counters(world.client, in: folder.file, as: "other")
        world.tickets.persist(to: folder.file, as: "tickets") { _ in }
        switch removed {
        case "tickets": world.tickets.reset()
        case "other": other.cache.reset()
        default: world.tickets.removeValue(for: 7)
        }
        await advance(600)
        try FileManager.default.removeItem(atPath: folder.file.path + "-wal")
        world.client.isInForeground = false
        world.client.isInForeground = true
        let kept = [7, 8].compactMap { world.tickets.value(for: $0)?.id }
        #expect(kept == ["7": [8], "tickets": [], "other": [7, 8]][removed])
    }

    // MARK: Lists

    private func creator(_ world: World) -> Mutator<Ticket, Void, Ticket> {
        world.tickets.creator(
            "create",
            alongside: { world.lists.insertions(of: $0.id) + [world.tickets.makeEdit(7) { $0.stars += 1 }] },
            work: { [server] in Ticket(id: -100 * (try await server.take($0.id))) })
    }

    @Test(arguments: [false, true]) func aSavedDraftTakesItsPlaceInAList(hasNewDraft: Bool) async throws {
        let folder = try await lockedFolder { world, file in
            persist(world, to: file)
            _ = await world.list("a", Page(7, 8))
            world.client.isOnline = false
            creator(world)(Ticket(id: -1))
        }
        let world = World()
        world.client.isOnline = false
        persist(world, to: folder.file)
        let create = creator(world)
        let early = hasNewDraft ? world.lists.query("a") : nil
        if hasNewDraft { create(Ticket(id: -2)) }
        try open(folder, for: world.client)
        #expect((early ?? world.lists.query("a")).ids == (hasNewDraft ? [-2, -1, 7, 8] : [-1, 7, 8]))
        world.client.isOnline = true
        await settle()
        #expect(server.received == (hasNewDraft ? [-1, -2] : [-1]))
        withExtendedLifetime(create) {}
    }

    @Test func aListWithAWindowKeepsItsPlace() async throws {
        let (folder, world) = (try await lockedFolderWithList(), World())
        let lists = Lists(rows: world.tickets, first: 0, window: 100, staleAfter: .seconds(30)) { _, first in
            Page(items: (first..<first + 50).map { Ticket(id: $0) }, next: first + 50)
        }
        lists.persist(to: folder.file, as: "long") { _ in }
        let list = lists.query("a")
        for _ in 0..<5 {
            await settle()
            list.pager.loadMore()
        }
        await settle()
        let ids = list.ids
        try open(folder, for: world.client)
        await settle()
        #expect(ids.first != 0 && list.ids == ids)
    }

    // MARK: Resetting one cache

    @Test func aResetAfterItOpensErasesTheRowsThatListsSaved() async throws {
        func persistListsFirst(_ world: World, to file: URL) {
            world.lists.persist(to: file, as: "lists") { _ in }
            world.tickets.persist(to: file, as: "tickets") { _ in }
        }
        let folder = try await lockedFolder { world, file in
            persistListsFirst(world, to: file)
            world.tickets.setValue(Ticket(id: 7, title: "secret"), for: 7)
        }
        let world = World()
        persistListsFirst(world, to: folder.file)
        try open(folder, for: world.client)
        world.tickets.reset()
        world.client.isInForeground = false
        #expect(try !folder.holds("secret"))
    }

    @Test func aResetCancelsTheCallsThatWereSavedWithAListsRows() async throws {
        let folder = try await lockedFolder { world, file in
            world.lists.persist(to: file, as: "lists")
            world.client.isOnline = false
            creator(world)(Ticket(id: -1))
        }
        let world = World()
        persist(world, to: folder.file)
        world.tickets.reset()
        try open(folder, for: world.client)
        #expect(world.client.pendingMutations.isEmpty)
    }

    @Test func resettingACacheWithNoNameSparesTheCallsOfAnother() async throws {
        let folder = try await lockedFolder { world, file in
            world.client.isOnline = false
            Counters(world.client, in: file, as: "other").adder(to: server)(1, 1)
        }
        let app = Counters(.offline, in: folder.file)
        let other = Counters(app.cache.client, in: folder.file, as: "other")
        app.cache.reset()
        try open(folder, for: app.cache.client)
        #expect(other.cache.pendingMutations(for: 1).count == 1)
    }

    @Test func aSavedValueThatIsMadeOnceItCanBeOpenedIsRead() async throws {
        let folder = try await lockedFolder { world, file in
            SavedValue<String>(in: file, as: "draft", client: world.client).value = "saved"
        }
        let app = Counters(in: folder.file)
        try unlock(folder)
        #expect(SavedValue<String>(in: folder.file, as: "draft", client: app.cache.client).value == "saved")
    }

    @Test func aChangeOutlivesItsClientUntilTheFileOpens() async throws {
        let folder = try await lockedFolder { world, file in
            SavedValue<String>(in: file, as: "draft", client: world.client).value = "old"
        }
        SavedValue<String>(in: folder.file, as: "draft", client: QueryClient()) { _ in }.value = "new"
        await advance(3_600)
        try unlock(folder)
        #expect(SavedValue<String>(in: folder.file, as: "draft", client: QueryClient()).value == "new")
    }

    @Test func aResetOutlivesItsCacheUntilTheFileOpens() async throws {
        let folder = try await lockedFolder { world, file in
            world.client.isOnline = false
            Counters(world.client, in: file, as: "counts").adder(to: server)(1, 1)
        }
        Counters(in: folder.file, as: "counts").cache.reset()
        await advance(3_600)
        try unlock(folder)
        Counters(in: folder.file, as: "counts").adder(to: server)
        await settle()
        #expect(server.received.isEmpty)
    }
}

/// Real permissions, which need a process that is not the superuser's.
@Suite(.realTime) struct ForbiddenFileTests {
    @Test(arguments: ["cache", "."]) func savedCallsGoFirstOnceItIsAllowed(forbidden: String) async {
        await #expect(processExitsWith: .success) { [forbidden = forbidden as String] in
            guard becomeOrdinaryUser() else { return }
            try await Self.sendCalls(forbidding: forbidden)
        }
    }

    @Test func aResetThatCannotRemoveAJSONFileDoesNotImportIt() async {
        await #expect(processExitsWith: .success) {
            guard becomeOrdinaryUser() else { return }
            try await Self.resetJSONFile()
        }
    }

    @MainActor private static func sendCalls(forbidding name: String) async throws {
        let (original, server) = (ScratchFolder(), Amounts())
        let old = Counters(.offline, in: original.file)
        old.adder(to: server)(1, 1)
        old.cache.client.isInForeground = false
        let folder = try original.copy()
        let path = folder.url.appending(path: name).standardized.path
        chmod(path, 0)
        let app = Counters(in: folder.file)
        chmod(path, 0o700)
        _ = try await app.adder(to: server)(1, 2).value
        #expect(server.received == [1, 2] && app.problems.map(\.reason) == [.unreadable])
    }

    @MainActor private static func resetJSONFile() throws {
        let folder = ScratchFolder()
        let entry = #"{"key":1,"value":5,"isStale":false,"fetchedAt":\#(Date().timeIntervalSince1970)}"#
        try FileManager.default.createDirectory(at: folder.url, withIntermediateDirectories: true)
        try Data(#"{"format":1,"version":1,"entries":[\#(entry)]}"#.utf8).write(to: folder.file)
        chmod(folder.file.path, 0)
        chmod(folder.url.path, 0o500)
        let app = Counters(in: folder.file)
        app.cache.client.reset()
        app.cache.client.isInForeground = false
        chmod(folder.url.path, 0o700)
        chmod(folder.file.path, 0o600)
        app.cache.client.isInForeground = true
        #expect(app.cache.value(for: 1) == nil)
    }
}
#endif
