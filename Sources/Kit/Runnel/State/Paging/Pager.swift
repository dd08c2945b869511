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
    /// Emits before ``state`` changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher

    /// The items and the phase. `$state` publishes it after each change.
    @DidSetPublished public private(set) var state: PagerState<Item>

    /// Everything loaded so far.
    public var items: [Item] { shownItems.value }
    /// What to show after the items.
    public var phase: PagerPhase { shownPhase.value }

    // Apart from `state`, so that Observation tracks each by itself.
    private let shownItems: DidSetPublished<[Item]>
    private let shownPhase: DidSetPublished<PagerPhase>
    private let send: (PagerCall<Item>) -> Void

    /// Makes a pager that hands each call to `send`, and whose properties are published by whoever keeps the list.
    package init(_ properties: PagerProperties<Item>, send: @escaping (PagerCall<Item>) -> Void) {
        self.send = send
        objectWillChange = properties.willChange
        _state = properties.state
        shownItems = properties.items
        shownPhase = properties.phase
    }

    /// Loads the next page, if there is one. Call it as often as the end of the list comes into view.
    ///
    /// It does nothing while that page is on its way, or after a failure.
    public func loadMore() {
        send(.loadMore(at: .next))
    }

    /// Loads the page before the items, if the first of their pages gave a ``Page/previous`` cursor.
    ///
    /// It follows the rules of ``loadMore()``, and reports in ``PagerState/previousPhase``. If both ends are asked
    /// for, the second request waits for the first to complete.
    public func loadPrevious() {
        send(.loadMore(at: .previous))
    }

    /// Repeats the request that failed, at either end. No item appears twice, even if a stream failed half-way.
    public func retry() {
        send(.retry)
    }

    /// Loads the list again from its first page, dropping any request in flight. The items stay until that page comes.
    public func refresh() {
        send(.refresh)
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
        send(.reset)
    }

    /// Puts `item` at `index`, or at the nearest end if there is no such index, as when the user has made it.
    ///
    /// An item at either end stays there as that end's pages come, until one of them has it. An item that is loaded
    /// already is replaced where it stands. A refresh that is on its way keeps the item, in front of those that
    /// followed it. If the items have neither a key nor `==`, nothing could tell whether its reply has the item, so it
    /// is requested again.
    public func insert(_ item: Item, at index: Int) {
        send(.insert(item, at: index))
    }

    /// Puts `item` at the end, as when a message arrives. Pages that are still to come go before it.
    public func append(_ item: Item) {
        insert(item, at: .max)
    }

    /// Puts `item` in place of the one with its id, among the loaded items and in a reply that is on its way.
    public func update(_ item: Item) where Item: Identifiable {
        send(.update(item, replacing: { [id = item.id] in $0.id == id }))
    }

    /// Removes the items that satisfy `shouldBeRemoved`, from the loaded ones and from a reply that is on its way.
    ///
    /// The predicate is kept until that request's first page comes, so let it capture values, such as an id, and not a
    /// selection that will change. A stream's later pages show, except for removed items that they repeat. Loading goes on
    /// from the same cursor.
    public func removeAll(where shouldBeRemoved: @escaping (Item) -> Bool) {
        send(.remove(where: shouldBeRemoved))
    }
}
