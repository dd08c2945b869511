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

    @Test func itemsThatCannotBeRecognisedAreAskedForAgain() {
        let (pager, service) = refreshing([Plain(id: 1), Plain(id: 2)])
        pager.removeAll { $0.id == 2 }
        service.answer(1, with: Page(items: [Plain(id: 1), Plain(id: 2)]))
        #expect(pager.items.map(\.id) == [1])
        #expect(pager.state.isRefreshing)
        #expect(service.queries == [0, 0, 0])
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
