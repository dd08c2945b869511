/// Loads a long list one page at a time, with one request in flight at most.
///
///     feed = Pager(first: 0) { number in try await service.page(number) }
///     feed.loadMore()
///
/// Nothing is requested until ``loadMore()`` or ``refresh()``. Freeing the pager cancels its request. Any call is
/// safe from any callback.
///
/// Adding a page at the end costs time in proportion to the page, not to the list, even while a view holds on to the
/// latest items. A page at the start also shifts the rest in memory, as any array must.
@MainActor
public final class Pager<Item, Cursor>: ObservableObject {
    typealias Machine = PagerMachine<Item, Cursor>

    /// Emits before ``state`` changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// The items and the phase. `$state` publishes it after each change.
    @DidSetPublished public private(set) var state: PagerState<Item>

    /// Everything loaded so far.
    public var items: [Item] { shownItems.value }
    /// What to show after the items.
    public var phase: PagerPhase { shownPhase.value }

    // Apart from `state`, so that Observation tracks each by itself.
    private let shownItems: DidSetPublished<[Item]>
    private let shownPhase: DidSetPublished<PagerPhase>
    private let runner: StateRunner<Machine>
    private let key: ItemIdentity<Item>.Key?
    private var queries: AnyCancellable?
    /// Takes every call in the machine's place, if the list is kept elsewhere.
    private var source: ((PagerCall<Item>) -> Void)?

    /// Makes a pager that shows `state` and loads nothing, for a preview or a test of a view.
    public convenience init(showing state: PagerState<Item>) {
        self.init(Machine(showing: state))
    }

    /// Makes a pager for a list that is kept elsewhere, as in a cache, whose owner answers its calls with ``show(_:)``.
    package convenience init(source: @escaping (PagerCall<Item>) -> Void) {
        self.init(showing: PagerState())
        self.source = source
    }

    init(_ machine: Machine) {
        key = machine.key
        _state = DidSetPublished(wrappedValue: machine.state.value)
        shownItems = DidSetPublished(wrappedValue: machine.state.value.items)
        shownPhase = DidSetPublished(wrappedValue: machine.state.value.phase)
        runner = StateRunner(machine, willChange: objectWillChange, mergesImmediateReplies: true)
        runner.publish(elements: { $0.state.value.items }, as: shownItems)
        runner.publish({ $0.state.value.phase }, as: shownPhase)
        runner.publish({ $0.state.value }, as: _state, whenChanged: { $0.state.version })
    }

    /// Loads the next page, if there is one. Call it as often as the end of the list comes into view.
    ///
    /// It does nothing while that page is on its way, or after a failure.
    public func loadMore() {
        send(.loadMore) { $0.loadMore(at: .next) }
    }

    /// Loads the page before the items, if the first of their pages gave a ``Page/previous`` cursor.
    ///
    /// It follows the rules of ``loadMore()``, and reports in ``PagerState/previousPhase``. If both ends are asked
    /// for, the second request waits for the first to complete.
    public func loadPrevious() {
        runner.send { $0.loadMore(at: .previous) }
    }

    /// Repeats the request that failed, at either end. No item appears twice, even if a stream failed half-way.
    public func retry() {
        send(.retry) { $0.retry() }
    }

    /// Loads the list again from its first page, dropping any request in flight. The items stay until that page comes.
    public func refresh() {
        send(.refresh) { $0.refresh() }
    }

    /// Calls ``refresh()``, and returns when ``PagerState/isRefreshing`` is over, as `.refreshable` needs.
    ///
    /// A failure shows in ``phase``. Cancelling the task ends the wait, and leaves the request running.
    public func refreshAndWait() async {
        // Not an overload of `refresh()`, which async code would then have to await.
        refresh()
        _ = try? await $state.map(\.isRefreshing).firstValue { !$0 }
    }

    /// Drops the items and any request in flight, and goes back to how the pager started.
    public func reset() {
        send(.reset) { $0.reset() }
    }

    /// Puts `item` at `index`, or at the nearest end if there is no such index, as when the user has made it.
    ///
    /// A reply that is already on its way does not undo this. With `uniqueBy`, an item that is loaded already is
    /// replaced where it stands, and a later page does not repeat it.
    public func insert(_ item: Item, at index: Int) {
        send(.insert(item, at: index)) { $0.insert(item, near: index) }
    }

    /// Inserts `item` after the loaded items, as when a message arrives. See ``insert(_:at:)``.
    public func append(_ item: Item) {
        insert(item, at: .max)
    }

    /// Puts `item` in place of the loaded item with its id, as after an edit. One that has not loaded is ignored.
    ///
    /// A reply that is already on its way does not undo the edit.
    public func update(_ item: Item) where Item: Identifiable {
        send(.update(item)) { $0.editItems { $0.id == item.id ? .replace(with: item) : nil } }
    }

    /// Removes the loaded items that satisfy `shouldBeRemoved`. Loading goes on from the same cursor.
    ///
    /// A reply that is already on its way does not bring them back. They are recognised in it by `uniqueBy`, their ids
    /// or `==`; if they have none of those, the request is made again.
    public func removeAll(where shouldBeRemoved: (Item) -> Bool) {
        if let source { return source(.remove(items.filter(shouldBeRemoved))) }
        guard runner.isInTransition else {
            return withoutActuallyEscaping(shouldBeRemoved) { remove(where: $0) }
        }
        // The call has to wait its turn, and the predicate cannot.
        let doomed = Set(items.filter(shouldBeRemoved).compactMap { ItemIdentity($0, key: key) })
        remove { [key] in ItemIdentity($0, key: key).map(doomed.contains) ?? false }
    }

    package func show(_ state: PagerState<Item>) {
        runner.send { $0.show(state) }
    }

    private func send(_ call: PagerCall<Item>, _ transition: @escaping StateRunner<Machine>.Transition) {
        if let source { source(call) } else { runner.send(transition) }
    }

    private func remove(where shouldBeRemoved: @escaping (Item) -> Bool) {
        runner.send { $0.editItems { shouldBeRemoved($0) ? .remove : nil } }
    }

    func follow<Query>(
        _ query: some Publisher<Query, Never>,
        keepingItems: Bool,
        request: @escaping @MainActor (Query, Cursor) -> Request<Page<Item, Cursor>>
    ) {
        queries = query.bind(to: runner) { runner, query in
            runner.send { $0.restart(keepingItems: keepingItems) { request(query, $0) } }
        }
    }
}
