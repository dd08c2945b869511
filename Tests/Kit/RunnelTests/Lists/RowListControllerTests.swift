import Runnel
import RunnelTesting
import Testing

@MainActor
@Suite(.timeLimit(.minutes(1)))
struct RowListControllerTests {
    private struct Item: Identifiable, Equatable {
        let id: Int
    }

    /// Like a table view at its worst, it forgets its selection on every update.
    private final class View: RowListView {
        var isOnScreen = true
        var visibleRows: [RowPath] = []
        var selectedRow: RowPath?
        var reloadCount = 0
        var holdsAnimations = false
        var animations: [@MainActor () -> Void] = []

        func reload() {
            reloadCount += 1
            selectedRow = nil
        }

        func performBatch(
            _ changes: SectionedChangeset,
            commit: @escaping @MainActor () -> Void,
            completion: @escaping @MainActor () -> Void
        ) {
            commit()
            selectedRow = nil
            if holdsAnimations { animations.append(completion) } else { completion() }
        }
    }

    private let view = View()
    private let list = RowListController<Int, Int, Item>(options: ListOptions())

    init() {
        list.view = view
    }

    private func show(_ sections: [Int]...) {
        list.show(sections.enumerated().map { ListSection(header: $0, rows: $1.map(Item.init)) })
    }

    private func scroll(to rows: Range<Int>, inSection section: Int = 0) {
        view.visibleRows = rows.map { RowPath(section: section, row: $0) }
        list.scheduleEndCheck()
    }

    /// Returns once the checks that are already scheduled have run.
    private func nextTurn() async {
        await withCheckedContinuation { continuation in MainActor.runLater { continuation.resume() } }
    }

    @Test(arguments: [true, false])
    func theSelectionFollowsItsRowAndWaitsForItToReturn(isOnScreen: Bool) {
        view.isOnScreen = isOnScreen
        show([1, 2], [3])
        let selections = list.selection.publisher.record()
        list.userDidSelect(RowPath(section: 0, row: 1))

        show([1], [3, 2])
        #expect(view.selectedRow == RowPath(section: 1, row: 1))
        show([1], [3])
        #expect(view.selectedRow == nil)
        show([2, 1], [3])
        #expect(view.selectedRow == RowPath(section: 0, row: 0))
        #expect(selections.values == [nil, 2])
        #expect(view.reloadCount == (isOnScreen ? 0 : 4))
    }

    @Test func writingTheSelectionShowsItAndActivatesNothing() {
        show([1, 2])
        let activations = list.activations.record()
        let ids = PassthroughSubject<Int?, Never>()
        let binding = ids.bind(to: list.selection)

        ids.send(2)
        #expect(view.selectedRow == RowPath(section: 0, row: 1))
        ids.send(nil)
        #expect(view.selectedRow == nil)
        #expect(activations.values.isEmpty)
        binding.cancel()
    }

    @Test func everyTapOnARowActivatesIt() {
        show([1, 2])
        let activations = list.activations.record()
        for (section, row) in [(0, 1), (0, 1), (0, 2), (1, 0), (0, -1)] {
            list.userDidSelect(RowPath(section: section, row: row))
        }
        #expect(activations.values == [Item(id: 2), Item(id: 2)])
    }

    @Test func theEndIsNearWithHalfAScreenfulLeftAcrossSections() async {
        show(Array(0..<20), [20, 21])
        let events = list.nearEnd.record()

        scroll(to: 6..<16)
        await nextTurn()
        #expect(events.values.isEmpty)

        scroll(to: 7..<17)
        scroll(to: 7..<17)
        #expect(events.values.isEmpty)
        await nextTurn()
        #expect(events.values.count == 1)

        view.isOnScreen = false
        scroll(to: 0..<2, inSection: 1)
        await nextTurn()
        #expect(events.values.count == 1)
    }

    @Test func aPageThatIsWaitingToBeShownDoesNotAskForAnother() async {
        let events = list.nearEnd.record()
        view.holdsAnimations = true
        show([1])
        show([1, 2])
        scroll(to: 0..<1)
        await nextTurn()
        #expect(events.values.isEmpty)

        view.visibleRows.append(RowPath(section: 0, row: 1))
        view.animations.removeFirst()()
        await nextTurn()
        #expect(events.values.count == 1)
    }

    @Test func aPagerFillsAnEmptyListAndGoesOnPastAnEmptyPage() async {
        let pages: [[Int]] = [[], [1], [], Array(2..<30), [30]]
        let pager = Pager(first: 0) { Just(Page(items: pages[$0], next: $0 + 1)) }
        let bag = CancellableBag()
        list.nearEnd.bind(to: pager) { pager, _ in pager.loadMore() }.store(in: bag)
        pager.$state.bind(to: list) { _, state in
            show(state.items)
            scroll(to: 0..<min(state.items.count, 10))
        }
        .store(in: bag)

        for _ in pages { await nextTurn() }
        #expect(pager.items == Array(1..<30))
        bag.cancel()
    }
}
