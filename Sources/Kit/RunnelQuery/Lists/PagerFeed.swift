import Runnel

/// Connects a ``CachedList`` to the `Pager` that a view is given. It publishes the list's rows through the pager, and
/// passes the pager's calls to the list.
///
/// - Owner: the pager, its ``PagedQuery``, and each subscription to the changes.
@MainActor
final class PagerFeed<Key: Hashable, Row: Identifiable, Cursor> {
    typealias List = CachedList<Key, Row, Cursor>
    private typealias Subscription = QueuedSubscription<[RowChange<Row>], Never>

    /// The pager's state without its rows, which are read only if someone asks.
    private struct Status: Equatable {
        var revision: Tick = 0
        var phase: PagerPhase = .moreToLoad
        var previousPhase: PagerPhase = .loaded
        var isRefreshing: Bool = false
    }

    private struct Settings: Equatable {
        var key: Key
        var pollInterval: Duration?
        var activity: QueryActivity = .fetching
    }

    let willChange: ObservableObjectPublisher = ObservableObjectPublisher()
    let key: DidSetPublished<Key>
    let pollInterval: DidSetPublished<Duration?> = DidSetPublished(wrappedValue: nil)
    let activity: DidSetPublished<QueryActivity> = DidSetPublished(wrappedValue: .fetching)
    let properties: PagerProperties<Row> = PagerProperties(PagerState())

    let follower: KeyFollower<Key>
    private let cache: PagedQueryCache<Key, Row, Cursor>
    private let pagerRunner: StateRunner<Shown<Status>>
    private let queryRunner: StateRunner<Shown<Settings>>
    private var status: Status = Status()
    private var settings: Settings
    private var shown: List?
    private var listeners: [(subscription: Subscription, log: ChangeLog<Row>)] = []
    private var lifetime: AnyCancellable?

    private var list: List? { follower.current as? List }

    init(_ follower: KeyFollower<Key>, in cache: PagedQueryCache<Key, Row, Cursor>) {
        self.follower = follower
        self.cache = cache
        key = DidSetPublished(wrappedValue: follower.key)
        settings = Settings(key: follower.key)
        queryRunner = StateRunner(Shown(state: settings), willChange: willChange)
        queryRunner.publish({ $0.state.key }, as: key)
        queryRunner.publish({ $0.state.pollInterval }, as: pollInterval)
        queryRunner.publish({ $0.state.activity }, as: activity)
        pagerRunner = StateRunner(Shown(state: status), willChange: properties.willChange)
        pagerRunner.publish({ $0.state.phase }, as: properties.phase)
        pagerRunner.publish(
            lazily: { [weak self] in self?.state.items ?? [] }, as: properties.items, whenChanged: { $0.state.revision }
        )
        pagerRunner.publish(
            lazily: { [weak self] in self?.state ?? PagerState() }, as: properties.state, whenChanged: { $0.state })
        lifetime = follower.start(key: key, pollInterval: pollInterval) { [weak self] in self?.publish() }
    }

    var changes: AnyPublisher<[RowChange<Row>], Never> {
        QueuedPublisher<[RowChange<Row>], Never>.onMainActor { [self] subscription in
            let log = ChangeLog<Row>()
            listeners.append((subscription, log))
            shown?.rows.output.logs.append(log)
            subscription.cancelWhenClosed(
                AnyCancellable.onMainActor { [self] in
                    listeners.removeAll { $0.log === log }
                    shown?.rows.output.logs.removeAll { $0 === log }
                })
            follower.observer.markDirty()
        }
        .eraseToAnyPublisher()
    }

    func jump(to cursor: Cursor) {
        Transaction.perform { (follower.begin() as? List)?.jump(to: cursor) }
    }

    func answer(_ call: PagerCall<Row>) {
        let rows = cache.table.rows
        Transaction.perform {
            switch call {
            case .loadMore(let end): list?.loadMore(at: end)
            case .retry: list?.retry()
            case .refresh: follower.begin().refresh()
            case .reset: list?.forget()
            case .insert(let row, let position):
                rows.entry(for: row.id, receiving: row).push(row)
                list?.insert(row.id, near: position)
            case .update(let row, _): rows.entry(for: row.id).push(row)
            case .remove(let shouldBeRemoved): shown?.remove(where: shouldBeRemoved)
            }
        }
    }

    private var state: PagerState<Row> {
        PagerState(
            items: shown?.rows.items ?? [], phase: status.phase, previousPhase: status.previousPhase,
            isRefreshing: status.isRefreshing)
    }

    private func publish() {
        let (list, old) = (list, exchange(&shown, with: follower.shown as? List))
        if old !== shown {
            for (_, log) in listeners {
                old?.rows.output.logs.removeAll { $0 === log }
                shown?.rows.output.logs.append(log)
                log.changes = nil
            }
        }
        let isEmpty = shown?.rows.visible.isEmpty ?? true
        let new = Status(
            revision: isEmpty ? 0 : shown?.rows.output.revision ?? 0, phase: list?.phase(at: .next) ?? .loading,
            previousPhase: list?.phase(at: .previous) ?? .loaded,
            isRefreshing: list?.isRefreshing == true || (shown !== list && !isEmpty))
        if exchange(&status, with: new) != new { pagerRunner.show(new) }
        let newSettings = Settings(key: follower.key, pollInterval: follower.pollInterval, activity: follower.activity)
        if exchange(&settings, with: newSettings) != newSettings { queryRunner.show(newSettings) }
        for (subscription, log) in listeners where log.changes?.isEmpty != true {
            subscription.enqueue(
                exchange(&log.changes, with: []) ?? [.reload(shown?.rows.visible.compactMap { $0.row } ?? [])])
            Transaction.afterPublishing(subscription.drain)
        }
    }
}
