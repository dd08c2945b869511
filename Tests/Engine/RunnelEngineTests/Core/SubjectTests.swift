import Combine
import RunnelTesting
import Testing

struct SubjectTests {
    static let transcripts: [Transcript] = [
        Transcript(
            "a subscriber with no demand misses the value", { $0.passthrough },
            "passthrough 1; request 1 -> nothing",
            "passthrough 2; passthrough 3 -> got 2",
            "passthrough finish -> finished"),
        Transcript(
            "a send from inside a callback nests", { $0.passthrough },
            "request all; inside passthrough 2",
            "passthrough 1 -> got 1, got 2, back"),
        Transcript(
            "demand drops before the callback, and extra is added after it", { $0.passthrough },
            "request 1; extra 1; inside passthrough 2",
            "passthrough 1 -> got 1, back",
            "passthrough 3 -> got 3"),
        Transcript(
            "the first completion wins, and a late subscriber gets it", { $0.passthrough },
            "passthrough fail; passthrough finish; passthrough 1",
            "subscribe -> subscription, failed boom"),
        Transcript(
            "the current value goes out inside the first request", { $0.current },
            "subscribe -> subscription",
            "current 5 -> nothing",
            "request 2 -> got 5",
            "current 5 -> got 5"),
        Transcript(
            "a subscriber that missed values gets the latest, once", { $0.current },
            "request 1",
            "current 1; current 2 -> nothing",
            "request 5 -> got 2",
            "request 1 -> nothing"),
        Transcript(
            "a late subscriber gets no current value", { $0.current },
            "current finish",
            "subscribe -> subscription, finished"),
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

    @Test func aSendReachesThosePresentWhenItBegan() {
        let subject = PassthroughSubject<Int, Never>()
        var late: [Recorder<Int, Never>] = []
        let token = subject.sink { _ in late.append(subject.record()) }
        subject.send(1)
        token.cancel()
        subject.send(2)
        #expect(late.map(\.values) == [[2]])
    }

    @Test func aSubscriberCancelledDuringASendIsSkipped() {
        let subject = PassthroughSubject<Int, Never>()
        var tokens: [AnyCancellable] = []
        var calls = 0
        tokens = (0..<3).map { _ in
            subject.sink { _ in
                calls += 1
                tokens = []
            }
        }
        subject.send(1)
        #expect(calls == 1)
        #expect(tokens.isEmpty)
    }

    @Test func valueChangesBeforeSubscribersHear() {
        let subject = CurrentValueSubject<Int, Never>(0)
        let recorder = subject.map { _ in subject.value }.record()
        subject.value = 1
        #expect(recorder.values == [0, 1])
    }

    @Test func aValueMissedDuringADeliveryIsNotLostToAnUnlimitedRequest() {
        let rig = OperatorRig()
        rig.subscribe(to: rig.current)
        rig.onNextValue = { [unowned rig] in
            rig.current.send(1)
            rig.subscription?.request(.unlimited)
        }
        rig.subscription?.request(.max(1))
        #expect(rig.takeEvents() == ["subscription", "got 0", "got 1"])
    }

    @Test func afterCompletionOnlyTheSetterChangesValue() {
        let subject = CurrentValueSubject<Int, Never>(0)
        subject.send(completion: .finished)
        subject.send(1)
        #expect(subject.value == 0)
        subject.value = 2
        #expect(subject.value == 2)
    }

    @Test func aPassthroughSubjectAsksUpstreamsOnceSomeoneHasRequested() {
        let rig = OperatorRig()
        let first = rig.a.subscribe(rig.passthrough)
        let recorder = rig.passthrough.record(demand: .none)
        #expect(rig.takeEvents() == ["a subscribed"])
        recorder.request(.max(1))
        let second = rig.b.subscribe(rig.passthrough)
        #expect(rig.takeEvents() == ["a asked all", "b subscribed", "b asked all"])
        first.cancel()
        second.cancel()
        #expect(rig.takeEvents() == ["a cancelled", "b cancelled"])
        #expect(recorder.completion == nil)
    }

    @Test func aCurrentValueSubjectAsksAtOnceAndCancelsUpstreamsWhenFreed() {
        let rig = OperatorRig()
        var subject: CurrentValueSubject<Int, Fault>? = CurrentValueSubject(0)
        rig.a.subscribe(AnySubscriber(receiveSubscription: { subject?.send(subscription: $0) }))
        #expect(rig.takeEvents() == ["a subscribed", "a asked all"])
        subject = nil
        #expect(rig.takeEvents() == ["a cancelled"])
    }

    @Test func subscribingASubjectForwardsValuesAndCompletion() {
        let subject = PassthroughSubject<Int, Fault>()
        let recorder = subject.record()
        _ = stream(1, 2).subscribe(subject)
        #expect(recorder.values == [1, 2])
        #expect(recorder.isFinished)
    }

    @Test func aLiveSubscriptionKeepsItsSubjectAlive() {
        var subject: PassthroughSubject<Int, Never>? = PassthroughSubject()
        let isAlive = { [weak subject] in subject != nil }
        let token = subject?.sink { _ in }
        subject = nil
        #expect(isAlive())
        token?.cancel()
        #expect(!isAlive())
    }
}
