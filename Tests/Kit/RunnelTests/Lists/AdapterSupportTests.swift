import Runnel
import RunnelTesting
import Testing

/// A whole list adapter, for a toolkit that keeps an array of rows and a cursor. Sources/Toolkits/README.md links to it.
@MainActor
private final class MenuAdapter<Row: Identifiable & Equatable & Sendable>: SpliceListAdapter {
    private let menu: Menu<Row>
    private(set) lazy var driver = ListDriver<Row>(splicing: self)
    private(set) lazy var selection = ListDriver<Row>.Selection(
        driver,
        highlighted: { [menu] in menu.cursor.map { [$0] } ?? [] },
        highlight: { [menu] in menu.cursor = $0.first }
    )
    private(set) lazy var end = ListDriver<Row>.EndWatcher(
        driver,
        measure: { [menu] in (visible: Double(menu.height), remaining: Double(menu.rowsBelow)) }
    )

    init(_ menu: Menu<Row>) {
        self.menu = menu
        menu.onCursor = { [weak self] in self?.selection.viewDidSelect($0.map { [$0] } ?? []) }
        menu.onScroll = { [weak self] in self?.end.viewDidScroll() }
        menu.onDestroy = { [weak self] in
            self?.selection.finish()
            self?.end.finish()
        }
    }

    func splice(_ splice: Splice) {
        let added = (0..<splice.added).map { driver[splice.position + $0] }
        menu.rows.replaceSubrange(splice.position..<splice.position + splice.removed, with: added)
    }

    func redrawElement(at index: Int) {
        menu.rows[index] = driver[index]
    }
}

/// Like a toolkit at its worst, it drops its cursor on every change, and reports that as it does the user's choice.
@MainActor
private final class Menu<Row> {
    let height = 10
    var rows: [Row] = [] { didSet { cursor = nil } }
    var cursor: Int? { didSet { onCursor(cursor) } }
    var top = 0 { didSet { onScroll() } }
    var rowsBelow: Int { rows.count - top - height }
    var onCursor: (Int?) -> Void = { _ in }
    var onScroll: () -> Void = {}
    var onDestroy: () -> Void = {}
}

@MainActor
@Suite(.timeLimit(.minutes(10)))
struct AdapterSupportTests {
    private let menu = Menu<Fake.Row>()
    private let list: MenuAdapter<Fake.Row>

    init() {
        list = MenuAdapter(menu)
    }

    private func nextTurn() async {
        await withCheckedContinuation { continuation in MainActor.runLater { continuation.resume() } }
    }

    @Test func onlyTheUserAndTheAppChangeTheSelection() {
        let ids = list.selection.id.publisher.record()
        list.driver.show(Fake.rows([1, 2, 3]))
        menu.cursor = 0
        list.driver.show(Fake.rows([2, 3]))
        #expect(menu.cursor == nil)
        list.driver.show(Fake.rows([2, 3, 1]))
        #expect(menu.cursor == 2)

        // The view clears its cursor for a row that is not there yet, and says so.
        _ = Just(4).bind(to: list.selection.id)
        list.driver.show(Fake.rows([4]))
        #expect(menu.cursor == 0)
        menu.cursor = nil
        #expect(ids.values == [nil, 1, 4, nil])
    }

    @Test func theEndIsCheckedForASubscriberAScrollAndAnUnchangedSnapshot() async {
        list.driver.show(Fake.rows(0..<15))
        let events = list.end.nearEnd.record()
        await nextTurn()
        #expect(events.values.count == 1)

        list.driver.show(Fake.rows(0..<16))
        await nextTurn()
        #expect(events.values.count == 1)

        menu.top = 1
        menu.top = 2
        await nextTurn()
        #expect(events.values.count == 2)

        list.driver.show(Fake.rows(0..<16))
        await nextTurn()
        #expect(events.values.count == 3)
    }

    @Test func destroyingTheViewFinishesBoth() {
        let (ids, events) = (list.selection.id.publisher.record(), list.end.nearEnd.record())
        menu.onDestroy()
        #expect(ids.isFinished && events.isFinished)
    }

    @Test func anAdapterIsFreedWithItsParts() {
        var list: MenuAdapter<Fake.Row>? = MenuAdapter(menu)
        weak let driver = list?.driver
        weak let selection = list?.selection
        weak let end = list?.end
        list = nil
        #expect(driver == nil && selection == nil && end == nil)
    }

    @Test func callbacksAreConnectedAndDisconnectedOnTheMainActor() async {
        var log: [String] = []
        nonisolated(unsafe) let presses = AnyPublisher<Int, Never>(connectingOnMainActor: { _ in
            MainActor.assertIsolated()
            log.append("connected")
            return AnyCancellable {
                MainActor.assertIsolated()
                log.append("disconnected")
            }
        })
        let bag = CancellableBag()
        await Task.detached { presses.sink { _ in }.store(in: bag) }.value
        await nextTurn()
        #expect(log == ["connected"])
        await Task.detached { bag.cancel() }.value
        await nextTurn()
        #expect(log == ["connected", "disconnected"])
    }

    @Test func aSlowSubscriberGetsTheNewestCallbacks() {
        let presses = AnyPublisher<Int, Never>(keepingNewest: 2) { events in (1...5).publisher.subscribe(events) }
        var values: [Int] = []
        var subscription: (any Subscription)?
        presses.subscribe(
            AnySubscriber(
                receiveSubscription: { subscription = $0 },
                receiveValue: {
                    values.append($0)
                    return .none
                }))
        subscription?.request(.unlimited)
        #expect(values == [4, 5])
    }
}
