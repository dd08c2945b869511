import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
@Suite(.simulatedStrictly) struct OneShotEventsTests {
    let events = OneShotEvents<String>()

    @Test func anEventWaitsForTheViewAndIsNeverRepeated() {
        events.send("early")
        let first = events.record()
        events.send("live")
        first.cancel()
        events.send("between")
        #expect(first.values == ["early", "live"])
        #expect(events.record().values == ["between"])
        #expect(events.record().values.isEmpty)
    }

    @Test func aSubscriberThatLeavesDoesNotTakeTheRest() {
        events.send("one")
        events.send("two")
        #expect(events.first().record().values == ["one"])
        #expect(events.record().values == ["two"])
    }

    @Test func everySubscriberHearsTheSameOrder() {
        let token = events.sink { if $0 == "one" { events.send("two") } }
        let recorder = events.record()
        events.send("one")
        token.cancel()
        #expect(recorder.values == ["one", "two"])
    }

    @Test(arguments: [false, true])
    func anEventForAViewThatWasFreedWaitsForTheNext(throughAnOperator: Bool) {
        let source = throughAnOperator ? events.filter { !$0.isEmpty }.eraseToAnyPublisher() : AnyPublisher(events)
        let token = source.bind(to: FakeEntry()) { entry, text in entry.type(text) }
        events.send("one")
        events.send("two")
        withExtendedLifetime(token) { #expect(events.record().values == ["one", "two"]) }
    }

    @Test func anEventThatOneOfTwoViewsTookIsNotRepeated() {
        let (living, bag) = (FakeEntry(), CancellableBag())
        events.bind(to: living.text).store(in: bag)
        events.bind(to: FakeEntry().text).store(in: bag)
        events.send("one")
        bag.cancel()
        #expect(living.contents == "one")
        #expect(events.record().values.isEmpty)
    }

    @Test func aSlowSubscriberThatLeavesDoesNotTakeWhatItNeverAskedFor() {
        let slow = events.record(demand: .none)
        events.send("one")
        events.send("two")
        slow.request(.max(1))
        slow.cancel()
        #expect(slow.values == ["one"])
        #expect(events.record().values == ["two"])
    }
}
