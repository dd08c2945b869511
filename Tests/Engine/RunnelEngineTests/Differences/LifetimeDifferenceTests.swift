import Combine
import Foundation
import RunnelTesting
import Testing

/// One test for each row about subscribing and ending in the list of differences, in this folder's README.
@Suite(.deliberateDifference) struct LifetimeDifferenceTests {
    private final class Model {
        @Published var number = 0
    }

    private let rig = OperatorRig()

    @Test func subscribersHearInTheOrderInWhichTheyCame() {
        var heard: [Int] = []
        var tokens = (0..<20).map { number in rig.passthrough.assertNoFailure().sink { _ in heard.append(number) } }
        tokens.removeSubrange(5..<15)
        withExtendedLifetime(tokens) { rig.passthrough.send(0) }
        #expect(heard == [0, 1, 2, 3, 4, 15, 16, 17, 18, 19])
    }

    @Test func anEndedSubscriptionKeepsNothingAlive() throws {
        try withLeakCheck { leaks in
            let model = leaks.track(Model())
            rig.subscribe(to: rig.passthrough.tryMap { $0 + model.number }.collect())
            rig.passthrough.send(completion: .failure(.boom))
        }
        #expect(rig.subscription != nil)
    }

    @Test func aCancelBeforeTheSubscriptionArrivesCounts() {
        let delayed = rig.a.assertNoFailure().subscribe(on: rig.scheduler)
        delayed.sink { _ in }.cancel()
        delayed.assign(to: \.number, on: Model()).cancel()
        rig.scheduler.advance()
        #expect(rig.takeEvents() == ["a subscribed", "a subscribed", "a cancelled", "a cancelled"])
    }

    @Test func assignToAPropertyEndsWithItsOwnerThoughThePropertyHasSubscribers() {
        var model: Model? = Model()
        let recorder = model?.$number.record()
        rig.a.assertNoFailure().assign(to: &model!.$number)
        model = nil
        #expect(rig.takeEvents().last == "a cancelled")
        #expect(recorder?.values == [0])
    }

    @Test func autoconnectCountsEachSubscriberOnce() {
        let shared = rig.a.share()
        var inner: Recorder<Int, Fault>?
        rig.subscribe(to: shared.handleEvents(receiveSubscription: { _ in inner = shared.record() }))
        rig.subscription?.cancel()
        rig.subscription?.cancel()
        #expect(rig.takeEvents() == ["subscription", "a subscribed", "a asked all"])
        inner?.cancel()
        #expect(rig.takeEvents() == ["a cancelled"])

        // This subscriber cancels before `connect()` has returned.
        #expect(events(of: rig.b.prepend(1).share().first()) == "1 |")
        #expect(rig.takeEvents().last == "b cancelled")
    }

    #if !canImport(Darwin)
    @Test func autoconnectStopsATimerWithoutDetachingAnyoneElse() {
        withVirtualTime { time in
            let timer = Timer.publish(every: 1, on: .main, in: .default)
            let bystander = timer.record()
            timer.autoconnect().sink { _ in }.cancel()
            time.advance(by: .seconds(1))
            #expect(bystander.values.isEmpty)

            let newcomer = timer.autoconnect().record()
            time.advance(by: .seconds(1))
            #expect(bystander.values.count == 1)
            #expect(newcomer.values == bystander.values)
        }
    }

    @Test func aNewcomerTicksThoughAnEarlierConnectionEndsAfterItCame() {
        withVirtualTime { time in
            let timer = Timer.publish(every: 1, on: .main, in: .default).autoconnect()
            var newcomer: Recorder<Date, Never>?
            let leaver = AnySubscriber<Date, Never>(receiveSubscription: {
                $0.cancel()
                newcomer = timer.record()
            })
            timer.subscribe(leaver)
            time.advance(by: .seconds(2))
            #expect(newcomer?.values.count == 2)
        }
    }
    #endif

    @Test func aSubjectForgetsTheUpstreamsThatHaveEnded() {
        let source = PassthroughSubject<Int, Never>()
        let subject = PassthroughSubject<Int, Never>()
        let probes = (0..<1_000).map { _ in
            var probe: () -> Bool = { true }
            let feed = AnySubscriber<Int, Never>(receiveSubscription: { subscription in
                probe = { [weak object = subscription as AnyObject] in object != nil }
                subject.send(subscription: subscription)
                subscription.cancel()
            })
            source.prefix(1).subscribe(feed)
            return probe
        }
        withExtendedLifetime(subject) { #expect(probes.count { $0() } <= 1) }
    }

    @Test func anObserverOfNotificationsOutlivesADroppedSubscription() {
        let (center, name) = (NotificationCenter(), Notification.Name("changed"))
        rig.subscribe(to: center.publisher(for: name).map(\.name.rawValue).prefix(1))
        rig.subscription.take()?.request(.unlimited)
        center.post(name: name, object: nil)
        #expect(rig.takeEvents() == ["subscription", "got changed", "finished"])
    }

    @Test func everySubscriptionHasAName() {
        let publishers: [any Publisher] = [
            rig.a.delay(for: 1, scheduler: rig.scheduler),
            rig.a.prefix(untilOutputFrom: rig.b),
            Timer.publish(every: 1, on: .main, in: .default),
        ]
        let names = publishers.map { publisher in
            rig.subscribe(to: publisher)
            defer { rig.subscription?.cancel() }
            return rig.subscription.map { "\($0)" }
        }
        #expect(names == ["Delay", "PrefixUntilOutput", "Timer"])
    }
}
