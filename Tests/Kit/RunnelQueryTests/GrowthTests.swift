import RunnelQuery
import RunnelTesting
import Testing

/// What a job costs at two sizes, counted and not timed.
@MainActor
struct GrowthTests {
    private final class Counter {
        var count = 0
    }

    /// Counts the times that it is looked up.
    private struct CountedKey: Hashable {
        let id: Int
        let hashes: Counter

        static func == (lhs: Self, rhs: Self) -> Bool { lhs.id == rhs.id }

        func hash(into hasher: inout Hasher) {
            hashes.count += 1
            hasher.combine(id)
        }
    }

    private let client = QueryClient(scheduler: TestScheduler())

    @Test func queuedMutationsThatAnswerAtOnceKeepTheStackFlat() {
        let cache = QueryCache<Int, Int>(client: client) { Just($0) }
        var (sent, stackAddresses) = ([Int](), Set<Int>())
        client.isOnline = false
        for number in 0..<20 {
            let work: @MainActor (Int) -> Just<Int> = { _ in
                sent.append(number)
                var local = number
                if number > 0 { stackAddresses.insert(withUnsafePointer(to: &local) { Int(bitPattern: $0) }) }
                return Just(number)
            }
            cache.mutate(0, optimistic: { $0 = number }, work: work)
        }
        client.isOnline = true
        #expect(sent == Array(0..<20) && cache.value(for: 0) == 19)
        #expect(stackAddresses.count == 1)
    }

    @Test func rollbacksInOneStepReplayTheRestOnce() {
        let (cache, edits) = (QueryCache<Int, Int>(client: client) { Just($0) }, Counter())
        cache.setValue(0, for: 0)
        client.isOnline = false
        let edit: @MainActor (inout Int) -> Void = { (edits.count, $0) = (edits.count + 1, $0 + 1) }
        for _ in 0..<200 { cache.mutate(0, optimistic: edit, work: { Just($0) }) }
        let query = cache.query(0)
        edits.count = 0
        client.batch {
            for waiting in client.pendingMutations.prefix(150) { waiting.discard() }
            #expect(cache.value(for: 0) == 50)
        }
        #expect(query.value == 50 && edits.count == 100)
    }

    @Test(arguments: [true, false])
    func mutationsOfTheSameKeysCostInProportionToTheKeys(isOnline: Bool) async throws {
        func lookups(keyCount: Int) async throws -> Int {
            let hashes = Counter()
            let cache = QueryCache<CountedKey, Int>(client: client) { Just($0.id) }
            let edits = (0..<keyCount).map { cache.makeEdit(CountedKey(id: $0, hashes: hashes)) { $0 += 1 } }
            client.isOnline = isOnline
            let mutations = (0..<2).map { number in client.mutate(edits) { number } }
            client.isOnline = true
            #expect(try await mutations[1].value == 1)
            return hashes.count
        }
        let (few, many) = (try await lookups(keyCount: 40), try await lookups(keyCount: 400))
        #expect(many < few * 12)
    }
}
