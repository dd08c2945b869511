// What a thread reads under a lock must be retained before it unlocks. Only an optimised build can get that wrong.
#if !canImport(Darwin)
import Runnel
import Testing

@Suite(.timeLimit(.minutes(10))) struct OwnershipStressTests {
    private final class Item {
        var isAlive = true
        deinit { isAlive = false }
    }

    private final class Model {
        @Published var item = Item()
    }

    private func deadItems(reading read: @escaping () -> Item, whileWriting write: @escaping (Item) -> Void) async
        -> Int
    {
        #if DEBUG
        let rounds = 5_000
        #else
        let rounds = 5_000_000
        #endif
        var dead = 0
        await Threads.race([
            { for _ in 0..<rounds where !read().isAlive { dead += 1 } },
            { for _ in 0..<rounds { write(Item()) } },
        ])
        return dead
    }

    @Test func aSubjectsValueOutlivesItsReplacement() async {
        let subject = CurrentValueSubject<Item, Never>(Item())
        #expect(await deadItems(reading: { subject.value }, whileWriting: { subject.send($0) }) == 0)
    }

    @Test func aPropertysValueOutlivesItsReplacement() async {
        let model = Model()
        #expect(await deadItems(reading: { model.item }, whileWriting: { model.item = $0 }) == 0)
    }
}
#endif
