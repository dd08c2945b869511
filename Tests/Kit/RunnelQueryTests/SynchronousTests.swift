import RunnelQuery
import RunnelTesting
import Testing

/// With publishers and a test scheduler nothing is awaited, so these need no simulation.
@MainActor
struct SynchronousTests {
    private let scheduler = TestScheduler()

    @Test func aTestSchedulerTimesPollsAndExpiry() {
        var count = 0
        let cache = QueryCache<NoKey, Int>(client: QueryClient(scheduler: scheduler)) { [scheduler] _ in
            count += 1
            return Just(count).delay(for: .seconds(1), scheduler: scheduler)
        }
        var query: Query? = cache.query()
        query?.pollInterval = .seconds(5)
        scheduler.advance(by: .seconds(7))
        #expect(query?.value == 2)
        query = nil
        scheduler.advance(by: .seconds(300))
        #expect(cache.value(for: NoKey()) == nil && scheduler.pendingCount == 0)
    }

    @Test func aPublishersFirstValueIsItsReplyAndNoneIsAFailure() {
        let cache = QueryCache<Int, Int>(retry: .never, client: QueryClient(scheduler: scheduler)) {
            (0..<$0).publisher
        }
        #expect(cache.query(3).state == .loaded(0))
        #expect(cache.query(0).failure is MissingValueError)
        cache.mutate(3, optimistic: { $0 = 1 }, work: { [$0, 9].publisher })
        #expect(cache.value(for: 3) == 3)
    }

    @Test func aQueryThatIsFreedDuringAChangeAnnouncesNothing() {
        let cache = QueryCache<Int, Int>(client: QueryClient(scheduler: scheduler)) { Just($0) }
        var queries: [Query<Int, Int>?] = [cache.query(1), cache.query(1)]
        var heard = 0
        let tokens = (0..<2).map { index in
            queries[index]?.objectWillChange.sink {
                heard += 1
                queries[1 - index] = nil
            }
        }
        withExtendedLifetime(tokens) { cache.setValue(2, for: 1) }
        #expect(heard == 1)
    }

    @Test func aMutationThatNobodyHoldsPublishesItsEndAndIsThenFreed() {
        let client = QueryClient(scheduler: scheduler)
        let cache = QueryCache<Int, Int>(client: client) { Just($0) }
        weak var mutation: Mutation<Int>?
        mutation = cache.mutate(1, optimistic: { $0 += 1 }, work: { _ in PassthroughSubject<Int, Never>() })
        let isPending = mutation?.$isPending.record()
        client.reset()
        #expect(isPending?.values == [true, false])
        #expect(mutation == nil)
    }

    @Test func aMutationMadeOnHearingOfAFailureIsSentAtOnce() {
        let client = QueryClient(scheduler: scheduler)
        let cache = QueryCache<Int, Int>(client: client) { Just($0) }
        let replies = PassthroughSubject<Int, Never>()
        let token = client.mutationFailures.sink { _ in
            cache.mutate(2, optimistic: { $0 = 0 }, work: { _ in replies })
            replies.send(5)
        }
        cache.mutate(1, optimistic: { $0 = 0 }, work: { _ in Fail<Int, Refused>(error: Refused()) })
        token.cancel()
        #expect(cache.value(for: 2) == 5)
    }

    @Test func aWriteWakesOnlyItsKeysObserversEvenIfValuesCannotBeCompared() {
        struct Opaque {}
        let cache = QueryCache<Int, Opaque>(client: QueryClient(scheduler: scheduler)) { _ in Just(Opaque()) }
        let queries = [cache.query(1), cache.query(2)]
        let changes = queries.map { $0.objectWillChange.record() }
        cache.setValue(Opaque(), for: 1)
        withExtendedLifetime(queries) { #expect(changes.map(\.values.count) == [1, 0]) }
    }

    @Test func aFetchIsAnsweredEvenIfNothingIsKept() async throws {
        let cache = QueryCache<Int, Int>(capacity: 0, client: QueryClient(scheduler: scheduler)) { Just($0) }
        #expect(try await cache.fetch(3) == 3)
    }

    @Test func anEditMayReadItsCache() {
        let cache = QueryCache<Int, Int>(client: QueryClient(scheduler: scheduler)) { Just($0) }
        let queries = [cache.query(1), cache.query(2)]
        let reply = PassthroughSubject<Int, Never>()
        cache.mutate(1, optimistic: { $0 += cache.value(for: 2) ?? 0 }, work: { _ in reply })
        #expect(queries.map(\.value) == [3, 2])
        reply.send(3)
    }

    @Test func nothingOutlivesItsOwner() throws {
        try withLeakCheck { leaks in
            let client = leaks.track(QueryClient(scheduler: scheduler))
            let tickets = leaks.track(Tickets(client: client) { Just(Ticket(id: $0)) })
            let lists = leaks.track(Lists(rows: tickets, first: 1) { _, _ in Just(Page(1, 2)) })
            let list = leaks.track(lists.query("a"))
            list.pollInterval = .seconds(1)
            leaks.track(tickets.query(1)).pollInterval = .seconds(1)
            leaks.track(tickets.mutate(1, optimistic: { $0.stars += 1 }, work: { Just(Ticket(id: $0, stars: 1)) }))
            #expect(leaks.track(list.pager).items.count == 2)
        }
        #expect(scheduler.pendingCount == 0)
    }
}
