import RunnelSeeded
import RunnelSimulation
import RunnelTesting
import Testing

/// Edits that are made while a reply is on its way.
@MainActor
@Suite(.simulatedStrictly) struct PagerEditTests {
    struct Row: Identifiable {
        let id: Int
        var name = ""
    }

    struct Comparable: Equatable {
        let id: Int
    }

    struct Plain {
        let id: Int
    }

    func refreshing<Item>(_ items: [Item]) -> (Pager<Item, Int>, ManualService<Int, Page<Item, Int>>) {
        let service = ManualService<Int, Page<Item, Int>>()
        let pager = Pager(first: 0) { service.request($0) }
        pager.loadMore()
        service.answer(with: Page(items: items))
        pager.refresh()
        return (pager, service)
    }

    @Test func aLateReplyUndoesNeitherARemovalNorAnUpdateButALaterOneIsBelieved() {
        let (pager, service) = refreshing([Row(id: 1), Row(id: 2), Row(id: 3)])
        pager.removeAll { $0.id == 2 }
        pager.update(Row(id: 3, name: "mine"))
        let reply = Page<Row, Int>(items: (1...3).map { Row(id: $0, name: "theirs") })
        service.answer(with: reply)
        #expect(pager.items.map { "\($0.id) \($0.name)" } == ["1 theirs", "3 mine"])

        pager.refresh()
        service.answer(with: reply)
        #expect(pager.items.map(\.name) == ["theirs", "theirs", "theirs"])
    }

    @Test func itemsWithoutIdsAreRecognisedByEquality() {
        func survivors<Item: Equatable>(of items: [Item]) -> [Item] {
            let (pager, service) = refreshing(items)
            pager.removeAll { $0 == items[1] }
            service.answer(with: Page(items: items))
            return pager.items
        }
        #expect(survivors(of: [1, 2]) == [1])
        #expect(survivors(of: [Comparable(id: 1), Comparable(id: 2)]) == [Comparable(id: 1)])
    }

    @Test func anInsertionThatCannotBeRecognisedIsAskedForAgain() {
        let (pager, service) = refreshing([Plain(id: 1)])
        pager.append(Plain(id: 2))
        service.answer(1, with: Page(items: [Plain(id: 1)]))
        #expect(pager.items.map(\.id) == [1, 2])
        #expect(pager.state.isRefreshing)
        #expect(service.queries == [0, 0, 0])
    }

    @Test(arguments: [[1], [1, 2]]) func anEquatableInsertionShowsOnce(reply: [Int]) {
        let (pager, service) = refreshing([1])
        pager.append(2)
        service.answer(with: Page(items: reply))
        #expect(pager.items == [1, 2])
    }

    /// A chat that shows 3 and 4, and has pages at both ends.
    func chat() -> (Pager<Row, Int>, ManualService<Int, Page<Row, Int>>) {
        let service = ManualService<Int, Page<Row, Int>>()
        let pager = Pager(first: 2) { service.request($0) }
        pager.loadMore()
        service.answer(with: Page(items: rows(3, 4), previous: 1, next: 3))
        return (pager, service)
    }

    func rows(_ ids: Int...) -> [Row] { ids.map { Row(id: $0) } }

    @Test func anAppendedItemStaysBehindThePagesThatAreStillToCome() {
        let (pager, service) = chat()
        pager.append(Row(id: 8))
        pager.loadMore()
        pager.append(Row(id: 10, name: "live"))
        service.answer(with: Page(items: rows(5, 6), next: 4))
        #expect(pager.items.map(\.id) == [3, 4, 5, 6, 8, 10])

        pager.loadMore()
        service.emit(Page(items: rows(7)))
        service.fail()
        pager.retry()
        service.answer(with: Page(items: rows(7, 8, 9)))
        pager.append(Row(id: 11))
        #expect(pager.items.map(\.id) == Array(3...11))
    }

    @Test func anItemAtTheStartStaysBeforeEarlierPages() {
        let (pager, service) = chat()
        pager.loadPrevious()
        pager.insert(Row(id: 0), at: 0)
        service.answer(with: Page(items: rows(1, 2)))
        #expect(pager.items.map(\.id) == Array(0...4))
    }

    @Test func editsReachTheRowsOfAPageThatIsOnItsWay() {
        let (pager, service) = chat()
        pager.loadMore()
        pager.update(Row(id: 5, name: "mine"))
        pager.removeAll { $0.id == 6 }
        pager.update(Row(id: 6, name: "too late"))
        pager.update(Row(id: 7, name: "doomed"))
        pager.removeAll { $0.name == "doomed" }
        service.answer(with: Page(items: rows(5, 6, 7, 8)))
        #expect(pager.items.map { "\($0.id)\($0.name)" } == ["3", "4", "5mine", "8"])
    }

    @Test func aLoadedRowIsJudgedOnceThoughThePredicateChangesItsMind() {
        let (pager, service) = refreshing(rows(1, 2, 3))
        var selection = 1
        pager.removeAll { $0.id == selection }
        selection = 2
        service.answer(with: Page(items: rows(1, 2, 3)))
        #expect(pager.items.map(\.id) == [2, 3])
    }

    @Test(arguments: [false, true]) func clearingALiveStreamLetsItsLaterItemsShow(afterAPage: Bool) {
        let (pager, service) = refreshing(rows(1, 2))
        if !afterAPage { pager.removeAll { _ in true } }
        service.emit(Page(items: rows(1, 2)))
        if afterAPage { for _ in 1...2 { pager.removeAll { _ in true } } }
        service.emit(Page(items: rows(2, 3)))
        #expect(pager.items.map(\.id) == [3])
    }

    @Test func aPredicateDoesNotHideWhatALiveStreamSendsLater() {
        let (pager, service) = refreshing(rows())
        service.emit(Page(items: rows(1, 2)))
        pager.removeAll { $0.id.isMultiple(of: 2) }
        service.emit(Page(items: rows(2, 3, 4)))
        #expect(pager.items.map(\.id) == [1, 3, 4])
    }

    /// Rows are sorted by id. The user inserts and removes some during a refresh, and the server has only some of that.
    @Test func insertionsDuringARefreshKeepTheirOrder() {
        var random = SeededGenerator(seed: 1)
        for run in 0..<300 {
            // Both lists start and end on the same rows, so that a neighbour always says where an insertion belongs.
            let old = Array(stride(from: 0, through: 90, by: 10))
            var server = old.filter { $0 == 0 || $0 == 90 || Int.random(in: 0..<4, using: &random) > 0 }
            let (pager, service) = refreshing(old.map { Row(id: $0) })
            var expected = Set(server)
            for id in (-5...95).filter({ !$0.isMultiple(of: 10) }).shuffled(using: &random).prefix(4) {
                pager.insert(Row(id: id), at: pager.items.count { $0.id < id })
                expected.insert(id)
                if (0...90).contains(id), Bool.random(using: &random) { server.append(id) }
                let doomed = Int.random(in: 1...16, using: &random) * 10
                if doomed != 90, expected.remove(doomed) != nil { pager.removeAll { $0.id == doomed } }
            }
            server.sort()
            while !server.isEmpty {
                let page = server.prefix(Int.random(in: 1...6, using: &random))
                server.removeFirst(page.count)
                let reply = Page(items: page.map { Row(id: $0) }, next: server.isEmpty ? nil : 1)
                if run.isMultiple(of: 2) {
                    service.emit(reply)
                } else {
                    service.answer(with: reply)
                    // A later request is believed, so by now the server must have made the removals.
                    server.removeAll { !expected.contains($0) }
                    pager.loadMore()
                }
            }
            #expect(pager.items.map(\.id) == expected.sorted(), "Run \(run)")
        }
    }

    @Test(arguments: [false, true]) func anInsertionInHalfAStreamKeepsItsPlaceThroughARetry(backwards: Bool) {
        let (pager, service) = chat()
        let (half, whole) = backwards ? (rows(-2, 2), rows(-4, -3, -2, 2)) : (rows(7, 9), rows(5, 6, 7, 9))
        if backwards { pager.loadPrevious() } else { pager.loadMore() }
        service.emit(Page(items: half))
        service.fail()
        pager.retry()
        pager.insert(Row(id: backwards ? 0 : 8), at: backwards ? 1 : 3)
        service.answer(with: Page(items: whole))
        #expect(pager.items.map(\.id) == (backwards ? [-4, -3, -2, 0, 2, 3, 4] : Array(3...9)))
    }

    @Test func anInsertionWithoutAKeyWaitsForItsNeighbours() {
        let (pager, service) = refreshing([1, 2, 4, 6])
        pager.insert(3, at: 2)
        pager.insert(5, at: 4)
        service.answer(with: Page(items: [0, 1], next: 1))
        pager.loadMore()
        service.answer(with: Page(items: [2, 4, 5, 6]))
        #expect(pager.items == Array(0...6))
    }

    @Test func identifiableItemsShowOnceEvenWhenGenericCodeMakesThePager() {
        let (pager, service) = refreshing(rows(1))
        service.answer(with: Page(items: rows(1, 2), next: 1))
        pager.loadMore()
        service.answer(with: Page(items: rows(2, 3)))
        #expect(pager.items.map(\.id) == [1, 2, 3])
    }

    @Test func aRemovalFromInsideAPredicateCounts() {
        let (pager, _) = refreshing([1, 2, 3])
        pager.removeAll { item in
            if item == 1 { pager.removeAll { $0 == 3 } }
            return item == 1
        }
        #expect(pager.items == [2])
    }
}
