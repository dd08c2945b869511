import RunnelQuery
import RunnelTesting
import Testing

/// Runs a closure as it is freed. All of one id are equal.
private final class Probe: Identifiable, Equatable, Error {
    let id: Int
    private let onFree: @MainActor () -> Void

    init(_ id: Int, onFree: @escaping @MainActor () -> Void) {
        self.id = id
        self.onFree = onFree
    }

    deinit {
        MainActor.runSoonest(onFree)
    }

    static func == (lhs: Probe, rhs: Probe) -> Bool { lhs.id == rhs.id }
}

/// Whatever the cache lets go of may use it from its `deinit`.
@MainActor
final class ReleaseTests {
    private let scheduler = TestScheduler()
    private let replies = PassthroughSubject<Probe, Probe>()
    private let pages = PassthroughSubject<Page<Probe, Int>, Never>()
    private lazy var client = QueryClient(scheduler: scheduler)
    private lazy var cache = QueryCache<Int, Probe>(capacity: 2, client: client) { [replies] _ in replies }
    private lazy var lists = PagedQueryCache<Int, Probe, Int>(rows: cache, first: 0) { [pages] _, _ in pages }
    private var freed: [Int] = []
    private var alsoOnFree: () -> Void = {}

    private func probe(_ id: Int) -> Probe {
        Probe(id) { [weak self] in
            guard let self else { return }
            freed.append(id)
            #expect(cache.value(for: 99) == nil && cache.serverID(of: 99) == 99)
            cache.invalidate { $0 == 99 }
            lists.invalidate { $0 == 99 }
            alsoOnFree()
        }
    }

    @Test func aValueThatIsReplacedEvictedExpiredOrReset() {
        for id in [1, 1, 2, 3] { cache.setValue(probe(id), for: id) }
        #expect(freed == [1, 1])
        scheduler.advance(by: .seconds(300))
        #expect(freed.sorted() == [1, 1, 2, 3])
        cache.setValue(probe(4), for: 4)
        client.reset()
        #expect(freed.last == 4)
    }

    @Test func aValueThatAnEditHides() {
        cache.setValue(probe(1), for: 1)
        cache.mutate(1, optimistic: { [edited = probe(2)] in $0 = edited }, work: { [replies] _ in replies })
        alsoOnFree = { [unowned self] in cache.setValue(Probe(5) {}, for: 5) }
        replies.send(probe(3))
        #expect(freed.sorted() == [1, 2])
        #expect([1, 5].map { cache.value(for: $0)?.id } == [3, 5])
    }

    @Test func whatAnEditCaptured() async throws {
        cache.setValue(Probe(1) {}, for: 1)
        try await client.mutate([cache.makeEdit(1) { [held = probe(2)] _ in _ = held }]) {}.value
        cache.setValue(Probe(1) {}, for: 1)
        #expect(freed == [2])
    }

    @Test func aValueUnderATemporaryID() async throws {
        let creation = cache.create(Probe(-1) {}) { Probe(1) {} }
        cache.setValue(probe(-1), for: -1)
        cache.mutate(-1, optimistic: { $0 = Probe(2) {} }, work: { [replies] _ in replies })
        _ = try await creation.value
        #expect(freed == [-1])
        client.reset()
    }

    @Test func aFailure() {
        let failing = QueryCache<Int, Int>(retry: .never, client: client) { [unowned self] in
            Fail<Int, Probe>(error: probe($0))
        }
        let query = failing.query(1)
        alsoOnFree = { [weak query] in
            #expect(failing.value(for: 99) == nil)
            if self.freed.count == 1 { query?.refresh() }
        }
        for _ in 0..<2 { query.refresh() }
        #expect(!freed.isEmpty && query.failure is Probe)
        alsoOnFree = {}
    }

    @Test func anEqualValueThatAQueryNeverShowed() {
        let query = cache.query(1)
        for _ in 0..<2 { cache.setValue(probe(1), for: 1) }
        alsoOnFree = { [weak query] in query?.refresh() }
        cache.setValue(probe(1), for: 1)
        #expect(freed == [1] && query.activity == .fetching)
    }

    @Test func thePagesOfARefreshThatIsGivenUp() {
        let list = lists.query(0)
        pages.send(Page(items: [Probe(1) {}], next: 1))
        list.pager.loadMore()
        pages.send(Page(items: [Probe(2) {}], next: 2))
        list.pager.refresh()
        client.isOnline = false
        pages.send(Page(items: [probe(3)], next: 1))
        list.pager.reset()
        #expect(freed == [3])
    }

    @Test func theFailureOfASessionsRefresh() async {
        let expiring = QueryCache<Int, Int>(client: client) { _ in Fail<Int, Expired>(error: Expired()) }
        client.setSessionRefresh(when: { $0 is Expired }, with: { [unowned self] in throw probe(1) })
        _ = try? await expiring.fetch(1)
        alsoOnFree = { [unowned self] in _ = cache.query(7) }
        client.reset()
        #expect(freed == [1])
    }
}
