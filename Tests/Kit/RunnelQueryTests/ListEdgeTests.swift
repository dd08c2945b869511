#if os(Linux)
import RunnelSimulation
import Testing

@testable import RunnelQuery

/// Rows at the edges of pages and windows.
@MainActor
@Suite(.simulated) struct ListEdgeTests {
    let folder = ScratchFolder()

    @Test func aRowThatTiesWithAPagesLastStaysWhenThatPageIsDropped() async {
        let board = Board(window: 2)
        let list = await board.column("a", [1, 2], next: 1)
        board.push(3, place: 2)
        list.pager.loadMore()
        await board.pages.answer(Page(items: [Card(id: 3, place: 2), Card(id: 4, place: 4)], previous: 0))
        #expect(list.ids == [3, 4])
    }

    @Test func aRowThatAPageMovesStaysWhenItsOldPageIsDropped() async {
        let board = Board(window: 2)
        let list = await board.column("a", [1, 2], next: 1)
        list.pager.loadMore()
        await board.pages.answer(Page(items: [Card(id: 3, place: 3), Card(id: 1, place: 4)], previous: 0))
        #expect(list.ids == [3, 1])
    }

    @Test func aRowBetweenTwoSavedPagesShowsWithTheLaterOne() async {
        let board = Board(window: 2, file: folder.file)
        let list = await board.column("a", [10, 20], next: 1)
        list.pager.loadMore()
        await board.answer([30, 40])
        list.pager.loadPrevious()
        board.push(25)
        list.pager.loadMore()
        #expect(list.ids == [25, 30, 40])
    }

    /// Pages of 200 rows are split into several segments.
    @Test(arguments: [1, -1], [10, 200])
    func aRefetchKeepsTheWayBackThoughPagesHaveOneCursor(direction: Int, size: Int) async {
        let tickets = Tickets { Ticket(id: $0) }
        var requests: [Int] = []
        let lists = Lists(rows: tickets, first: 0, window: 2 * size) { _, page in
            requests.append(page)
            let rows = (page * size..<(page + 1) * size).map { Ticket(id: $0) }
            return direction > 0 ? Page(items: rows, next: page + 1) : Page(items: rows, previous: page - 1)
        }
        lists.persist(to: folder.file)
        let list = lists.query("a")
        func scroll(_ direction: Int) async {
            await settle()
            if direction > 0 { list.pager.loadMore() } else { list.pager.loadPrevious() }
            await settle()
        }
        for _ in 1...5 { await scroll(direction) }
        let shown = list.ids
        requests = []
        tickets.client.isInForeground = false
        tickets.client.isInForeground = true
        await settle()
        #expect(list.ids == shown && requests == (0...5).map { $0 * direction })
        for _ in 1...30 { await scroll(-direction) }
        #expect(direction > 0 ? list.ids.first == 0 : list.ids.last == size - 1)
        #expect(list.ids == Array(list.ids[0]...list.ids.last!) && requests.count == 6)
    }

    @Test(arguments: [
        (Array(-30..<100), 40), ([45] + (0..<100).filter { $0 != 45 }, 40), (Array(0..<40) + (60..<100), 0),
    ])
    func suchARefetchKeepsThePlaceAndTheWindow(newIDs: [Int], firstShown: Int) async {
        let tickets = Tickets { Ticket(id: $0) }
        let ids = Locked(Array(0..<100))
        let lists = Lists(rows: tickets, first: 0, window: 20) { _, start in
            let rows = ids.current.dropFirst(start).prefix(10).map { Ticket(id: $0) }
            return Page(items: rows, next: start + 10 < ids.current.count ? start + 10 : nil)
        }
        lists.persist(to: folder.file)
        let list = lists.query("a")
        for _ in 1...5 {
            await settle()
            list.pager.loadMore()
        }
        await settle()
        #expect(list.ids == Array(40..<60))
        ids.withLock { $0 = newIDs }
        tickets.client.isInForeground = false
        tickets.client.isInForeground = true
        await settle()
        #expect(list.ids.contains(firstShown) && list.ids.contains(firstShown + 19) && list.ids.count <= 30)
    }

    @Test func aRowThatAnEditMovesIntoADroppedPageGoesWithItAndComesBackAtTheRollback() async {
        let board = Board(window: 4)
        let list = await board.column("a", [10, 20], next: 1)
        list.pager.loadMore()
        await board.answer([30, 40], previous: 0, next: 2)
        list.pager.loadMore()
        board.push(50)
        board.cards.mutate(50, optimistic: { $0.place = 15 }, work: board.put.call)
        await board.answer([50, 60], previous: 1)
        #expect(list.ids == [30, 40, 60])
        await board.put.fail()
        #expect(list.ids == [30, 40, 50, 60])
    }

    @Test func rowsThatJoinTheUnreadPartOfASavedListDoNotPileUpInItsHeader() async {
        let first = Board(file: folder.file)
        _ = await first.column("a", stride(from: 0, to: 600, by: 2))
        first.client.isInForeground = false
        let board = Board(file: folder.file)
        let list = board.columns.query("a")
        for id in stride(from: 301, to: 700, by: 2) { board.push(id) }
        #expect(board.columns.table.all.allSatisfy { $0.header?.strays.count ?? .max < 32 })
        while list.pager.phase == .moreToLoad { list.pager.loadMore() }
        #expect(list.ids == (0..<700).filter { $0.isMultiple(of: 2) ? $0 < 600 : $0 > 300 })
    }

    @Test func aWindowKeepsAllOfThePageThatHasJustCome() async {
        let board = Board(window: 100, file: folder.file)
        let list = await board.column("a", 300..<310, previous: 1)
        list.pager.loadPrevious()
        await board.answer(0..<300)
        #expect(list.ids == Array(0..<300))
    }

    @Test func aListThatBeginsWithAnEmptyPageHasNoGapThere() async {
        let board = Board()
        let list = await board.column("a", [], previous: 4, next: 4)
        list.pager.loadMore()
        await board.answer([7, 8], previous: 7)
        board.push(5)
        list.pager.loadPrevious()
        await board.answer([3, 5], next: 6)
        #expect(list.ids == [3, 5, 7, 8] && board.pages.calls == ["a0", "a4", "a7"])
    }

    @Test func aListOfOnlyEmptyPagesIsFetchedAgainWhenARowMayHaveJoinedIt() async {
        let board = Board()
        let list = await board.column("a", [], previous: 4)
        board.push(5)
        await board.answer([5], previous: 4)
        #expect(list.ids == [5] && board.pages.calls == ["a0", "a0"])
    }

    @Test func aRowThatTiesWithTwoPagesOfAReloadBeatsTheOlderOne() async {
        let board = Board()
        let list = await board.column("a", [5, 6], previous: 5)
        list.pager.loadPrevious()
        await board.answer([4], previous: 4)
        list.pager.refresh()
        await settle()
        board.push(9, place: 5)
        await board.answer([5, 6], previous: 5)
        await board.pages.answer(Page(items: [Card(id: 4, place: 5)], previous: 4))
        #expect(Set(list.ids) == [4, 5, 6, 9])
    }

    @Test func aPushJoinsAListThoughASlowReplyHasBroughtItsVersionAlready() async {
        let board = Board(isVersioned: true)
        let detail = board.cards.query(2)
        await settle()
        let list = await board.column("a", [1])
        await board.get.answer(Card(id: 2, place: 2, version: 1))
        board.push(2, version: 1)
        #expect(list.ids == [1, 2] && detail.value?.version == 1)
    }

    @Test func anOrderThatIsNotStrictLosesNoRow() {
        let cards = QueryCache<Int, Card> { Card(id: $0) }
        let lists = PagedQueryCache(
            rows: cards, first: 0, contains: { (_: Int, _) in true }, orderedBy: { $0.place <= $1.place },
            load: { _, start in Just(Page(items: [start, start + 1].map { Card(id: $0, place: $0) }, next: start + 2)) }
        )
        let list = lists.query(0)
        list.pager.loadMore()
        cards.setValue(Card(id: 3, place: 3, stars: 1), for: 3)
        #expect(list.pager.items.map(\.id) == [0, 1, 2, 3])
    }
}
#endif
