import RunnelTesting
import Testing

@MainActor
private final class Counter: ObservableObject {
    @DidSetPublished var count = 0
    @Published var step = 1

    var next: Int { count + step }
}

@MainActor
struct DidSetTests {
    private let counter = Counter()
    let bag = CancellableBag()

    @Test func theOwnerAnnouncesBeforeAndThePropertyPublishesAfter() {
        var log: [String] = []
        counter.objectWillChange.sink { log.append("will \(counter.count)") }.store(in: bag)
        counter.$count.sink { log.append("did \($0) \(counter.count)") }.store(in: bag)
        counter.count = 1
        #expect(log == ["did 0 0", "will 0", "did 1 1"])
    }

    @Test func anyClassMayHaveOne() {
        @MainActor final class Plain {
            @DidSetPublished var count = 0
        }
        let plain = Plain()
        let counts = plain.$count.record()
        plain.count = 1
        #expect(counts.values == [0, 1])
    }

    @Test func aSubscriberThatJoinsBeforeANoticeHearsTheValueOnce() {
        var late: Recorder<Int, Never>?
        counter.$count.first { $0 == 1 }.sink { _ in
            counter.count = 2
            late = counter.$count.record()
        }
        .store(in: bag)
        counter.count = 1
        #expect(late?.values == [2])
    }

    @Test func aSubscribersWriteIsKeptAndEveryoneHearsItLast() {
        let before = counter.$count.record()
        counter.$count.sink { if $0 > 10 { counter.count = 10 } }.store(in: bag)
        let after = counter.$count.record()
        counter.count = 99
        #expect(counter.count == 10)
        #expect(before.values == [0, 99, 10])
        #expect(after.values == [0, 99, 10])
    }

    @Test func aChainOfWritesDoesNotGrowTheStack() {
        counter.$count.sink { if $0 < 20_000 { counter.count += 1 } }.store(in: bag)
        #expect(counter.count == 20_000)
    }

    @Test func aSlowSubscriberGetsTheLatest() {
        let counts = counter.$count.record(demand: .max(1))
        for count in 1...3 { counter.count = count }
        counts.request(.unlimited)
        #expect(counts.values == [0, 3])
    }

    @Test func objectDidChangeEmitsOnceForABurst() async {
        var seen: [Int] = []
        counter.objectDidChange.sink { seen.append(counter.next) }.store(in: bag)
        counter.count = 5
        counter.step = 2
        await nextMainTurn()
        #expect(seen == [7])
    }

    @Test func aComputedPropertyCanBeObserved() async {
        let values = counter.publisher(observing: \.next).record()
        for step in [1, 3] {
            counter.step = step
            await nextMainTurn()
        }
        #expect(values.values == [1, 3])
    }

    @Test func aParentForwardsItsChildrensChanges() {
        let (child, field) = (Counter(), ValidatedField(0))
        counter.forwardChanges(of: child, field).store(in: bag)
        let changes = counter.objectWillChange.record()
        child.step = 2
        field.touch()
        #expect(changes.values.count == 2)
    }
}
