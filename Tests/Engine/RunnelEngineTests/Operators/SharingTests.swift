import Combine
import RunnelTesting
import Testing

struct SharingTests {
    static let transcripts: [Transcript] = [
        Transcript(
            "share connects after its subscriber is attached, and has no back-pressure", { $0.a.share() },
            "subscribe -> subscription, a subscribed",
            "request 1 -> a asked all",
            "a 1 -> got 1",
            "a 2; request 1 -> nothing",
            "a 3 -> got 3",
            "cancel -> a cancelled")
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

    @Test func shareRestartsOnceEveryoneHasCancelled() {
        let rig = OperatorRig()
        let shared = rig.a.share()
        let (first, second) = (shared.record(), shared.record())
        #expect(rig.takeEvents() == ["a subscribed", "a asked all"])
        first.cancel()
        #expect(rig.takeEvents() == [])
        second.cancel()
        #expect(rig.takeEvents() == ["a cancelled"])
        _ = events(of: shared)
        #expect(rig.takeEvents() == ["a subscribed", "a asked all", "a cancelled"])
    }

    @Test func theFirstSubscriberUsesUpASynchronousSource() {
        let shared = stream(1, 2).share()
        #expect(events(of: shared) == "1 2 |")
        #expect(events(of: shared) == "|")
    }

    @Test func shareIsEqualByIdentity() {
        let shared = Just(1).share()
        let (same, other) = (shared, Just(1).share())
        #expect(shared == same)
        #expect(shared != other)
    }

    @Test func multicastMakesOneSubjectWhenItIsFirstNeeded() {
        var made = 0
        let multicast = stream(1, 2).multicast {
            made += 1
            return PassthroughSubject<Int, Fault>()
        }
        #expect(made == 0)
        let (first, second) = (multicast.record(), multicast.record())
        #expect(first.values == [])
        _ = multicast.connect()
        #expect([first.values, second.values] == [[1, 2], [1, 2]])
        #expect(events(of: multicast) == "|")
        #expect(made == 1)
    }

    @Test func everyConnectionSubscribesAgainAndEndsSilently() {
        let rig = OperatorRig()
        let multicast = rig.a.multicast(subject: rig.passthrough)
        let recorder = multicast.record()
        let first = multicast.connect()
        _ = multicast.connect()
        #expect(rig.takeEvents() == ["a subscribed", "a asked all", "a subscribed", "a asked all", "a cancelled"])
        first.cancel()
        #expect(rig.takeEvents() == ["a cancelled"])
        #expect(recorder.completion == nil)
    }

    @Test func makeConnectableIsSilentUntilConnected() {
        let connectable = [1, 2].publisher.makeConnectable()
        let recorder = connectable.record()
        #expect(recorder.values == [])
        _ = connectable.connect()
        #expect(recorder.values == [1, 2])
    }
}
