import RunnelTesting
import Testing

@MainActor
struct ReloadTests {
    let scheduler = TestScheduler()
    let reloads = PassthroughSubject<Void, Never>()
    let service = ManualService<String, Int>()

    func load() -> Recorder<Loadable<Int>, Never> {
        Just("a").loadLatest(reloadOn: reloads) { service.request($0) }.record()
    }

    @Test(arguments: [1.5, 2.5, 10.5]) func aPollGetsRepliesOfAnySlownessOneAtATime(latency: Double) {
        let reply = CountedSubject<Int, Never>()
        let states = Just(1).loadLatest(reloadOn: reloads) {
            Just($0).delay(for: .seconds(latency), scheduler: scheduler).merge(with: reply).first()
        }
        .record()
        for _ in 1...100 {
            scheduler.advance(by: .seconds(1))
            reloads.send()
            #expect(reply.subscriberCount == 1)
        }
        #expect(states.values.count { $0 == .loaded(1) } >= Int(100 / latency) - 3)
    }

    @Test func oneReloadReplacesARequestThatHasNotAnswered() {
        let states = load()
        reloads.send()
        service.answer(0, with: 1)
        service.answer(1, with: 2)
        #expect(service.cancelled == [0])
        #expect(states.values == [.loading(), .loaded(2)])
    }

    @Test func aReloadThatWaitsIsNotLost() {
        let states = load()
        reloads.send()
        reloads.send()
        reloads.send(completion: .finished)
        service.answer(1, with: 1)
        #expect(!states.isFinished)
        service.answer(2, with: 2)
        #expect(states.values == [.loading(), .loaded(1), .loading(previous: 1), .loaded(2)])
        #expect(states.isFinished)
    }

    @Test func aFailureStaysOnShowWhileTheWaitingReloadIsMade() {
        let states = load()
        reloads.send()
        reloads.send()
        service.fail()
        service.answer(2, with: 2)
        #expect(states.values == [.loading(), .failed(Offline()), .loaded(2)])
    }

    @Test func requestsThatHangAreStillReplaced() {
        let states = load()
        for _ in 1...7 { reloads.send() }
        service.answer(with: 1)
        #expect(service.cancelled == [0, 1, 2])
        #expect(states.values == [.loading(), .loaded(1)])
    }

    @Test func aStreamThatHasAnsweredIsAlwaysReplacedAtOnce() {
        let states = load()
        for number in 1...3 {
            service.emit(number)
            reloads.send()
        }
        #expect(service.cancelled == [0, 1, 2])
        #expect(states.values.last == .loading(previous: 3))
    }

    @Test func aLoaderDebouncesIgnoresAnEqualInputAndCancelsWhenFreed() {
        var loader: Loadable<Int>.Loader<String>? = .init(
            "a", debounce: .seconds(1), scheduler: scheduler, idleWhen: \.isEmpty
        ) { service.request($0) }
        let states = loader?.$state.record()
        service.answer(with: 1)
        for input in ["a", "", "b", "c"] { loader?.input = input }
        scheduler.advance(by: .milliseconds(999))
        #expect(service.queries == ["a"])
        scheduler.advance(by: .milliseconds(1))
        service.fail()
        loader?.reload()
        loader = nil
        #expect(service.queries == ["a", "c", "c"])
        #expect(service.cancelled == [2])
        #expect(states?.values == [.loading(), .loaded(1), .idle, .loading(), .failed(Offline()), .loading()])
    }
}
