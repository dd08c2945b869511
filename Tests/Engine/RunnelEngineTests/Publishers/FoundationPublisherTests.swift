import Combine
import Foundation
import RunnelTesting
import Testing

@Suite(.timeLimit(.minutes(10))) struct FoundationPublisherTests {
    private let center = NotificationCenter()
    private let name = Notification.Name("changed")

    @Test func notificationsWithoutDemandAreLost() {
        let recorder = center.publisher(for: name).map { $0.userInfo?["n"] as? Int }.record(demand: .none)
        center.post(name: name, object: nil, userInfo: ["n": 1])
        recorder.request(.max(2))
        center.post(name: name, object: nil, userInfo: ["n": 2])
        center.post(name: .init("unrelated"), object: nil, userInfo: ["n": 3])
        recorder.cancel()
        center.post(name: name, object: nil, userInfo: ["n": 4])
        #expect(recorder.values == [2])
    }

    @Test func theSenderIsMatchedByIdentityAndHeldUntilCancel() {
        var sender: NSObject? = NSObject()
        let isAlive = { [weak sender] in sender != nil }
        let recorder = center.publisher(for: name, object: sender).map(\.name).record()
        center.post(name: name, object: NSObject())
        center.post(name: name, object: sender)
        #expect(recorder.values == [name])
        #expect(center.publisher(for: name, object: sender) == center.publisher(for: name, object: sender))
        #expect(center.publisher(for: name, object: sender) != center.publisher(for: name))
        sender = nil
        #expect(isAlive())
        recorder.cancel()
        #expect(!isAlive())
    }

    @Test func onlyTheTimersInitialiserKeepsItsTolerance() {
        #expect(Timer.publish(every: 1, tolerance: 2, on: .main, in: .default).tolerance == nil)
        #expect(Timer.TimerPublisher(interval: 1, tolerance: 2, runLoop: .main, mode: .default).tolerance == 2)
    }

    #if !canImport(Darwin)
    @Test func aTimerTicksFromOneIntervalAfterItIsConnected() {
        withVirtualTime { time in
            let timer = Timer.publish(every: 2, on: .main, in: .default)
            let (first, second) = (timer.record(on: time), timer.record(demand: .max(1)))
            time.advance(by: .seconds(3))
            let connection = timer.connect()
            time.advance(by: .seconds(4))
            connection.cancel()
            time.advance(by: .seconds(4))
            #expect(first.times == [.seconds(5), .seconds(7)])
            #expect(second.values == Array(first.values.prefix(1)))
            #expect(first.completion == nil)
        }
    }
    #endif
}
