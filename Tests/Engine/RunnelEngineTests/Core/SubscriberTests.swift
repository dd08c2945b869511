import Combine
import Testing

struct SubscriberTests {
    private final class Box {
        var number = 0
    }

    private let rig = OperatorRig()

    private func makeSink() -> Subscribers.Sink<Int, Fault> {
        Subscribers.Sink(receiveCompletion: { _ in rig.log("completion") }, receiveValue: { rig.log("got \($0)") })
    }

    @Test func aSinkKeepsOnlyItsFirstSubscription() {
        let sink = makeSink()
        rig.a.subscribe(sink)
        rig.b.subscribe(sink)
        #expect(rig.takeEvents() == ["a subscribed", "a asked all", "b subscribed", "b cancelled"])
        #expect(sink.receive(1) == .none)
        sink.receive(completion: .finished)
        sink.receive(completion: .finished)
        _ = sink.receive(2)
        sink.cancel()
        rig.c.subscribe(sink)
        #expect(rig.takeEvents() == ["got 1", "completion", "c subscribed", "c cancelled"])
    }

    @Test func aSinkHearsEventsBeforeAnySubscription() {
        let sink = makeSink()
        _ = sink.receive(1)
        sink.receive(completion: .finished)
        _ = sink.receive(2)
        #expect(rig.takeEvents() == ["got 1", "completion"])
    }

    @Test(arguments: [true, false]) func aSinkReleasesItsClosuresWhenItEnds(byCancelling: Bool) {
        weak var captured: Box?
        let sink: Subscribers.Sink<Int, Fault>
        do {
            let box = Box()
            captured = box
            sink = Subscribers.Sink(receiveCompletion: { _ in box.number = 0 }, receiveValue: { box.number = $0 })
        }
        rig.a.subscribe(sink)
        #expect(captured != nil)
        if byCancelling { sink.cancel() } else { sink.receive(completion: .finished) }
        #expect(captured == nil)
    }

    @Test(arguments: [true, false]) func assignHoldsItsObjectUntilItEnds(byCancelling: Bool) {
        let assign = Subscribers.Assign(object: Box(), keyPath: \.number)
        _ = assign.receive(1)
        #expect(assign.object?.number == 0)
        let subject = CurrentValueSubject<Int, Never>(2)
        subject.subscribe(assign)
        #expect(assign.object?.number == 2)
        if byCancelling { assign.cancel() } else { subject.send(completion: .finished) }
        #expect(assign.object == nil)
    }

    @Test func anyCancellableRunsItsActionOnce() {
        var token: AnyCancellable? = AnyCancellable { rig.log("cancelled") }
        token?.cancel()
        token?.cancel()
        token = nil
        _ = AnyCancellable { rig.log("dropped") }
        #expect(rig.takeEvents() == ["cancelled", "dropped"])
    }

    @Test func storingWrapsAllButAnAnyCancellable() {
        let token = AnyCancellable {}
        var tokens: Set<AnyCancellable> = []
        token.store(in: &tokens)
        token.store(in: &tokens)
        #expect(tokens == [token])
        (token as any Cancellable).store(in: &tokens)
        #expect(tokens.count == 2)
    }

    @Test func identifiersFollowWhatTheyWrap() {
        let sink = makeSink()
        #expect(sink.combineIdentifier == CombineIdentifier(sink))
        #expect(AnySubscriber(AnySubscriber(sink)).combineIdentifier == sink.combineIdentifier)
        #expect(AnySubscriber<Int, Never>().combineIdentifier != AnySubscriber<Int, Never>().combineIdentifier)
        #expect(Subscriptions.empty.combineIdentifier == Subscriptions.empty.combineIdentifier)
    }

    @Test func aSubscriberMadeOfNoClosuresAsksForNothing() {
        let subscriber = AnySubscriber<Int, Fault>()
        rig.a.subscribe(subscriber)
        #expect(subscriber.receive(1) == .none)
        #expect(rig.takeEvents() == ["a subscribed"])
    }
}
