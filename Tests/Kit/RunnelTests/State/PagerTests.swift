import RunnelSeeded
import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
@Suite(.simulatedStrictly) struct PagerTests {
    let service = ManualService<Int, Page<String, Int>>()
    let pager: Pager<String, Int>

    init() {
        pager = Pager(first: 0) { [service] in service.request($0) }
    }

    func load(_ items: [String], next: Int?) {
        pager.loadMore()
        service.answer(with: Page(items: items, next: next))
    }

    @Test func pagesAreAddedUntilTheLast() {
        #expect(pager.phase == .moreToLoad)
        load(["a", "b"], next: 1)
        load([], next: 2)
        #expect(pager.phase == .moreToLoad)
        load(["c"], next: nil)
        pager.loadMore()
        #expect(pager.items == ["a", "b", "c"])
        #expect(pager.phase == .loaded)
        #expect(service.queries == [0, 1, 2])
    }

    @Test(arguments: [true, false])
    func aListWithNoItemsIsEmpty(sendsAPage: Bool) {
        pager.loadMore()
        if sendsAPage { service.emit(Page(items: [])) }
        service.finish()
        #expect(pager.phase == .empty)
    }

    @Test func askingFiveTimesMakesOneRequestAndARefreshDropsIt() {
        load(["a"], next: 1)
        for _ in 1...5 { pager.loadMore() }
        #expect(service.queries == [0, 1])

        pager.refresh()
        #expect(service.cancelled == [1])
        #expect(pager.items == ["a"])
        #expect(pager.state.isRefreshing)

        service.answer(1, with: Page(items: ["stale"], next: 2))
        service.answer(2, with: Page(items: ["fresh"], next: 1))
        #expect(pager.items == ["fresh"])
        #expect(!pager.state.isRefreshing)
        #expect(service.queries == [0, 1, 0])
    }

    @Test func aFailureKeepsTheItemsAndWaitsForARetry() {
        load(["a"], next: 1)
        pager.loadMore()
        service.fail()
        pager.loadMore()
        #expect(pager.phase == .failed(Offline()))

        pager.retry()
        service.answer(with: Page(items: ["b"]))
        #expect(pager.items == ["a", "b"])
        #expect(service.queries == [0, 1, 1])
    }

    @Test func retryingAFailedRefreshStillReplacesTheList() {
        load(["a"], next: 1)
        pager.refresh()
        service.fail()
        #expect(pager.items == ["a"])
        #expect(!pager.state.isRefreshing)
        pager.retry()
        #expect(pager.state.isRefreshing)
        service.answer(with: Page(items: ["z"]))
        #expect(pager.items == ["z"])
    }

    @Test func aStreamShowsEachPageAndLoadsUntilItCompletes() {
        pager.loadMore()
        service.emit(Page(items: ["a"]))
        service.emit(Page(items: ["b"]))
        #expect(pager.items == ["a", "b"])
        #expect(pager.phase == .loading)
        service.finish()
        #expect(pager.phase == .loaded)
    }

    @Test func aStreamThatFailsHalfWayResumesFromItsLastCursor() {
        pager.loadMore()
        service.emit(Page(items: ["a"], next: 1))
        service.emit(Page(items: ["b"]))
        service.fail()
        pager.retry()
        service.answer(with: Page(items: ["b", "c"]))
        #expect(service.queries == [0, 1])
        #expect(pager.items == ["a", "b", "c"])
    }

    @Test func askingBetweenAPageAndItsCompletionIsRemembered() {
        pager.loadMore()
        service.emit(Page(items: ["a"], next: 1))
        pager.loadMore()
        service.finish()
        #expect(service.queries == [0, 1])
    }

    @Test func aResetStartsAfresh() {
        load(["a"], next: 1)
        pager.loadMore()
        pager.reset()
        #expect(service.cancelled == [1])
        #expect(pager.items.isEmpty)
        load(["z"], next: nil)
        #expect(service.queries == [0, 1, 0])
    }

    @Test func itemsAndPhaseChangeInOneStep() async throws {
        let pager = Pager(first: 0) { _ async in Page<String, Int>(items: ["a"]) }
        let states = pager.$state.record()
        pager.loadMore()
        try await waitUntil { pager.phase == .loaded }
        #expect(states.values.map(\.phase) == [.moreToLoad, .loading, .loaded])
        #expect(states.values.map(\.items) == [[], [], ["a"]])
    }

    @Test func aViewThatAlwaysWantsMoreDoesNotGrowTheStack() {
        let pager = Pager(first: 0) { Just(Page(items: [$0], next: $0 < 4_999 ? $0 + 1 : nil)) }
        pager.$state.sink { _ in pager.loadMore() }.cancel()
        #expect(pager.items == Array(0..<5_000))
    }

    @Test func aShorterListAfterARefreshGrowsFromItsOwnItems() {
        for (next, item) in zip(1..., ["a", "b", "c"]) { load([item], next: next) }
        let before = pager.items
        pager.refresh()
        service.answer(with: Page(items: ["x"], next: 1))
        load(["y"], next: 2)
        load(["z"], next: nil)
        #expect(pager.items == ["x", "y", "z"])
        #expect(before == ["a", "b", "c"])
    }

    @Test func eachQueryStartsTheListAgain() {
        let service = ManualService<String, Page<String, Int>>()
        let query = PassthroughSubject<String, Never>()
        let pager = Pager(first: 0, query: query) { service.request("\($0) \($1)") }
        pager.loadMore()
        query.send("oak")
        service.answer(with: Page(items: ["a"], next: 1))
        pager.loadMore()

        let states = pager.$state.dropFirst().record()
        query.send("elm")
        #expect(service.queries == ["oak 0", "oak 1", "elm 0"])
        #expect(service.cancelled == [1])
        #expect(states.values.map(\.phase) == [.loading])
        #expect(pager.items.isEmpty)
    }

    @Test func aQueryReachesAnAsyncRequest() async throws {
        let pager = Pager(first: 7, query: Just("oak")) { query, cursor async in Page(items: ["\(query) \(cursor)"]) }
        try await waitUntil { pager.phase == .loaded }
        #expect(pager.items == ["oak 7"])
    }

    @Test func removedItemsStayAwayAsPagesAreAdded() {
        load(["a", "b"], next: 1)
        load(["c"], next: 2)
        pager.loadMore()
        pager.removeAll { $0 == "a" }
        service.answer(with: Page(items: ["d"], next: 3))
        load(["e"], next: nil)
        #expect(pager.items == ["b", "c", "d", "e"])
        #expect(service.queries == [0, 1, 2, 3])

        pager.removeAll { _ in true }
        #expect(pager.phase == .empty)
    }

    @Test func aRemovalDoesNotMakeARetriedStreamRepeatItself() {
        load(["a", "b"], next: 1)
        pager.loadMore()
        service.emit(Page(items: ["c", "d"]))
        service.fail()
        pager.removeAll { $0 == "a" || $0 == "c" }
        pager.retry()
        service.answer(with: Page(items: ["d", "e"]))
        #expect(pager.items == ["b", "d", "e"])
    }

    @Test func aCallFromAnAnnouncementComesAfterTheChange() {
        let pager = Pager(first: 0) { Just(Page(items: [$0], next: $0 + 1)) }
        for _ in 1...2 { pager.loadMore() }
        let token = pager.objectWillChange.first().sink { pager.loadMore() }
        withExtendedLifetime(token) { pager.reset() }
        #expect(pager.items == [0])
        pager.loadMore()
        #expect(pager.items == [0, 1])
    }

    @Test func aPageThatComesAtOnceIsOneStep() {
        let pager = Pager(first: 0) { _ in Just(Page<String, Int>(items: ["a"])) }
        let states = pager.$state.record()
        pager.loadMore()
        #expect(states.values.map(\.phase) == [.moreToLoad, .loading, .loaded])
    }

    @Test func pagesDoNotCopyTheListThatAViewHolds() {
        var shown: [String] = []
        var buffers: [UnsafePointer<String>?] = []
        let token = pager.$state.sink { shown = $0.items }
        for next in 1...200 {
            load(["a"], next: next)
            buffers.append(shown.withUnsafeBufferPointer { $0.baseAddress })
        }
        token.cancel()
        // The two arrays take turns, and each moves only when it outgrows its buffer.
        #expect(zip(buffers, buffers.dropFirst(2)).count { $0 != $1 } < 30)
    }

    @Test func freeingThePagerCancelsItsRequest() throws {
        try withLeakCheck { leaks in leaks.track(Pager(first: 0) { service.request($0) }).loadMore() }
        #expect(service.cancelled == [0])
    }

    @Test(arguments: 0..<4 as Range<UInt64>)
    func anyUseLeavesAGaplessList(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        let service = ManualService<Int, Page<Int, Int>>()
        let pager = Pager(first: 0) { service.request($0) }
        let actions = [pager.loadMore, pager.loadMore, pager.retry, pager.refresh, pager.reset]
        let token = pager.$state.sink { state in
            #expect(state.items == Array(state.items.indices))
            if Int.random(in: 0..<8, using: &random) == 0 { actions.randomElement(using: &random)?() }
        }
        for _ in 0..<500 {
            actions.prefix(3).randomElement(using: &random)?()
            guard let position = service.queries.indices.suffix(2).randomElement(using: &random) else { continue }
            let cursor = service.queries[position]
            if Int.random(in: 0..<5, using: &random) == 0 { service.fail() }
            service.answer(position, with: Page(items: [cursor, cursor + 1], next: cursor + 2))
        }
        token.cancel()
        #expect(service.queries.count > 100)
    }
}
