import Foundation
import RunnelTesting
import Testing

#if canImport(Darwin)
@testable import RunnelUIKit
#else
@testable import RunnelHeadlessBindings
#endif

@MainActor
@Suite(.timeLimit(.minutes(10)))
struct RowListControllerTests {
    private struct Item: Identifiable, Equatable {
        let id: Int
        var text = ""
        var isEditor = false
    }

    /// Like a table view at its worst, it forgets its selection on every update.
    private final class View: RowListView {
        var isOnScreen = true
        var visibleRows: [RowPath] = []
        var selectedRows: [RowPath] = []
        var allowsMultipleSelection = false
        var reloadCount = 0
        var updates: [RowUpdates] = []
        var holdsAnimations = false
        var animations: [@MainActor () -> Void] = []

        func setSelected(_ isSelected: Bool, at row: RowPath) {
            selectedRows = selectedRows.filter { $0 != row } + (isSelected ? [row] : [])
        }

        func reload() {
            reloadCount += 1
            selectedRows = []
        }

        func performBatch(
            _ changes: SectionedChangeset,
            commit: @escaping @MainActor () -> RowUpdates,
            completion: @escaping @MainActor () -> Void
        ) {
            updates.append(commit())
            selectedRows = []
            if holdsAnimations { animations.append(completion) } else { completion() }
        }
    }

    private let view = View()
    private let list = RowListController<Int, Int, Item>(options: ListOptions()) { $0.isEditor ? "editor" : "label" }

    init() {
        list.view = view
    }

    private func show(_ sections: [Int]...) {
        list.show(
            sections.enumerated().map { index, ids in ListSection(header: index, rows: ids.map { Item(id: $0) }) })
    }

    private func scroll(to rows: Range<Int>, inSection section: Int = 0) {
        view.visibleRows = rows.map { RowPath(section: section, row: $0) }
        list.willDisplayRow()
    }

    /// Returns once the checks that are already scheduled have run.
    private func nextTurn() async {
        await withCheckedContinuation { continuation in DispatchQueue.main.async { continuation.resume() } }
    }

    @Test(arguments: [true, false])
    func theSelectionFollowsItsRowAndWaitsForItToReturn(isOnScreen: Bool) {
        view.isOnScreen = isOnScreen
        show([1, 2], [3])
        let selections = list.selection.publisher.record()
        list.userDidSelect([0, 1])

        show([1], [3, 2])
        #expect(view.selectedRows == [RowPath(section: 1, row: 1)])
        show([1], [3])
        #expect(view.selectedRows.isEmpty)
        show([2, 1], [3])
        #expect(view.selectedRows == [RowPath(section: 0, row: 0)])
        #expect(selections.values == [nil, 2])
        #expect(view.reloadCount == (isOnScreen ? 0 : 4))
    }

    @Test func severalRowsStaySelectedThroughASearch() {
        view.allowsMultipleSelection = true
        show([1, 2], [3])
        let selections = list.selectedIDs.publisher.record()
        list.userDidSelect([0, 0])
        list.userDidSelect([1, 0])
        show([2, 3])
        #expect(view.selectedRows == [RowPath(section: 0, row: 1)])
        list.userDidSelect([0, 0])
        list.userDidDeselect([0, 1])
        show([3], [2, 1])
        #expect(view.selectedRows == [RowPath(section: 1, row: 0), RowPath(section: 1, row: 1)])
        #expect(selections.values == [[], [1], [1, 3], [1, 2, 3], [1, 2]])

        Just([3]).bind(to: list.selectedIDs).cancel()
        #expect(view.selectedRows == [RowPath(section: 0, row: 0)])
    }

    @Test func writingTheSelectionShowsItAndActivatesNothing() {
        show([1, 2])
        let activations = list.activations.record()
        let ids = PassthroughSubject<Int?, Never>()
        let binding = ids.bind(to: list.selection)

        ids.send(2)
        #expect(view.selectedRows == [RowPath(section: 0, row: 1)])
        ids.send(nil)
        #expect(view.selectedRows.isEmpty)
        #expect(activations.values.isEmpty)
        binding.cancel()
    }

    @Test func everyTapOnARowActivatesIt() {
        show([1, 2])
        let activations = list.activations.record()
        for (section, row) in [(0, 1), (0, 1), (0, 2), (1, 0), (0, -1)] {
            list.userDidSelect([section, row])
        }
        #expect(activations.values == [Item(id: 2), Item(id: 2)])
    }

    @Test func aRowChangeKeepsTheCellAndTheSelection() {
        list.apply([.insert([Item(id: 1), Item(id: 2), Item(id: 3)], at: 0)], header: 0)
        list.userDidSelect([0, 0])
        view.updates = []
        list.apply([.move(Item(id: 9), from: 0, to: 2), .update(Item(id: 2, isEditor: true), at: 0)], header: 0)

        let first = [RowPath(section: 0, row: 0)]
        #expect(view.updates == [RowUpdates(reconfigured: first), RowUpdates(), RowUpdates(reloaded: first)])
        #expect(view.selectedRows == [RowPath(section: 0, row: 2)])
    }

    @Test func theEndIsMeasuredAfterRowChanges() async {
        let events = list.nearEnd.record()
        list.apply([.reload([Item(id: 1)]), .insert([Item(id: 2), Item(id: 3)], at: 1), .remove(0..<1)], header: 0)
        scroll(to: 0..<2)
        await nextTurn()
        #expect(events.values.count == 1)
    }

    @Test func aChangedRowKeepsItsCellUnlessItsTypeChanges() {
        show([1, 2, 3])
        view.updates = []
        list.show([ListSection(header: 0, rows: [Item(id: 3, text: "a"), Item(id: 1), Item(id: 2, isEditor: true)])])

        let updates = RowUpdates(reconfigured: [RowPath(section: 0, row: 2)], reloaded: [RowPath(section: 0, row: 1)])
        #expect(view.updates == [updates, RowUpdates()])
        #expect((0..<3).map { list.cell(at: [0, $0]).reuseIdentifier } == ["label", "label", "editor"])
    }

    @Test(arguments: [[], [0], [0, 0, 0], [1, 0], [-1, 0], [.max, 0]] as [IndexPath])
    func aPathThatNamesNoSectionHasNoHeaderAndNoRow(path: IndexPath) {
        show([1])
        let activations = list.activations.record()
        list.userDidSelect(path)
        #expect(list.header(at: path) == nil)
        #expect(list.row(at: path) == nil)
        #expect(activations.values.isEmpty)
    }

    @Test func aHeaderNeedsItsSectionButNoRows() {
        #expect(list.header(at: [0, 0]) == nil)
        #expect(list.section(at: 0) == nil)
        #expect(list.rowCount(inSection: 0) == 0)
        show([1], [])
        #expect(list.header(at: [1, 0]) == 1)
        #expect(list.cell(at: [0, 0]).row == Item(id: 1))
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
