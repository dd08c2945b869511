import Foundation
import RunnelContract
import RunnelSimulation
import RunnelTesting
import Testing

@Suite(.simulatedStrictly) struct QueuedSubscriptionTests {
    @Test(.enabled(if: Contract.isCheckable)) func forwardingKeepsTheContract() throws {
        try Contract.check { rig in QueuedPublisher { $0.forward(rig.source()) } }
    }

    @Test(.enabled(if: Contract.isCheckable), arguments: [0, 1, Int.max])
    func forwardingAllKeepsTheContract(limit: Int) throws {
        try Contract.check { rig in QueuedPublisher(keepingNewest: limit) { $0.forwardAll(rig.source()) } }
    }

    @Test func theLimitAppliesOnlyBeyondDemand() {
        let recorder = QueuedPublisher<Int, Never>(keepingNewest: 1) { subscription in
            for number in 1...5 { subscription.send(number) }
            subscription.send(completion: .finished)
        }
        .record(demand: .max(2))
        #expect(recorder.values == [1, 2])
        #expect(!recorder.isFinished)

        recorder.request(.max(1))
        #expect(recorder.values == [1, 2, 5])
        #expect(recorder.isFinished)
    }

    #if !canImport(Darwin)
    @Test func aSubscriberHearsOnTheTimelineThatItSubscribedOn() {
        withVirtualTime { time in
            let source = CountedSubject<Int, Never>()
            let token = QueuedPublisher { $0.forwardAll(source) }.sink { _ in DispatchQueue.global().schedule {} }
            onAnotherThread { source.subject.send(1) }
            token.cancel()
            #expect(time.pendingCount == 1)
        }
    }
    #endif

    @Test func aListLetsGoOfClosedSubscriptionsInBatches() {
        var list = SubscriptionList<Int, Never>()
        let subscriptions = (0..<64).map { _ in QueuedSubscription(AnySubscriber<Int, Never>()) }
        for subscription in subscriptions { list.append(subscription) }
        let counts = subscriptions.map { subscription in
            subscription.cancel()
            list.noteClosed()
            return list.all.count
        }
        #expect(Set(counts) == [64, 31, 15, 7, 3, 1, 0])
    }

    @Test func aValueSentDuringADeliveryComesAfterIt() {
        var subscription: QueuedSubscription<Int, Never>?
        var log: [String] = []
        let token = QueuedPublisher<Int, Never> { subscription = $0 }.sink { number in
            log.append("start \(number)")
            if number == 1 { subscription?.send(2) }
            log.append("end \(number)")
        }
        subscription?.send(1)
        token.cancel()
        #expect(log == ["start 1", "end 1", "start 2", "end 2"])
    }
}

@MainActor
@Suite(.simulatedStrictly) struct ReceiveOnMainActorTests {
    let source = CountedSubject<Int, Never>()

    @Test func aValueSentOnTheMainActorDoesNotOvertakeOnesThatAreOnTheirWay() {
        let recorder = source.receiveOnMainActor().record()
        onAnotherThread { [source] in source.subject.send(1) }
        #expect(recorder.values.isEmpty)

        source.subject.send(2)
        #expect(recorder.values == [1, 2])
    }

    @Test func nothingArrivesAfterACancel() async {
        let recorder = source.receiveOnMainActor().record()
        onAnotherThread { [source] in source.subject.send(1) }
        recorder.cancel()
        await nextMainTurn()
        #expect(recorder.values.isEmpty)
        #expect(source.subscriberCount == 0)
    }

    @Test func aRequestFromAnotherThreadIsServedOnTheMainActor() async {
        let recorder = source.receiveOnMainActor().record(demand: .none)
        source.subject.send(1)
        onAnotherThread { recorder.request(.max(1)) }
        #expect(recorder.values.isEmpty)
        await nextMainTurn()
        #expect(recorder.values == [1])
    }

    @Test func aFloodFromAnotherThreadLeavesTheMainActorTurnsOfItsOwn() async throws {
        var log: [String] = []
        let token = source.receiveOnMainActor().sink { [source] number in
            log.append("\(number)")
            if number == 1 { MainActor.runLater { log.append("other work") } }
            if number < 3 { onAnotherThread { source.subject.send(number + 1) } }
        }
        onAnotherThread { [source] in source.subject.send(1) }
        try await waitUntil { log.count == 4 }
        token.cancel()
        #expect(log == ["1", "other work", "2", "3"])
    }
}
