import Foundation
import RunnelContract
import RunnelTesting
import Testing

struct OutletTests {
    @Test func aPacedRelayKeepsTheContract() throws {
        try Contract.check { rig in OutletPublisher { $0.relay(rig.source()) } }
    }

    @Test(arguments: [0, 1, Int.max])
    func anAbsorbingOutletKeepsTheContract(limit: Int) throws {
        try Contract.check { rig in OutletPublisher(keepingNewest: limit) { $0.absorb(rig.source()) } }
    }

    @Test func theLimitAppliesOnlyBeyondDemand() {
        let recorder = OutletPublisher<Int, Never>(keepingNewest: 1) { outlet in
            for number in 1...5 { outlet.send(number) }
            outlet.send(completion: .finished)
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
            let token = OutletPublisher { $0.absorb(source) }.sink { _ in DispatchQueue.global().schedule {} }
            onAnotherThread { source.subject.send(1) }
            token.cancel()
            #expect(time.pendingCount == 1)
        }
    }
    #endif

    @Test func aValueSentDuringADeliveryComesAfterIt() {
        var outlet: Outlet<Int, Never>?
        var log: [String] = []
        let token = OutletPublisher<Int, Never> { outlet = $0 }.sink { number in
            log.append("start \(number)")
            if number == 1 { outlet?.send(2) }
            log.append("end \(number)")
        }
        outlet?.send(1)
        token.cancel()
        #expect(log == ["start 1", "end 1", "start 2", "end 2"])
    }
}

@MainActor
struct ReceiveOnMainActorTests {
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
