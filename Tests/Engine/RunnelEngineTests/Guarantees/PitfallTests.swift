import Combine
import Foundation
import RunnelTesting
import Testing

/// Faults that users of other implementations have met. Those that need threads are in ThreadStressTests, and those
/// that Apple's Combine shares are in Differences.
@Suite(.timeLimit(.minutes(10))) struct PitfallTests {
    private final class Model: ObservableObject {
        @Published var number = 7
    }

    private final class Bare: ObservableObject {}

    @Test func theMainRunLoopRunsWorkThoughNobodySpinsIt() async throws {
        let recorder = Just(1).receive(on: RunLoop.main).delay(for: .milliseconds(1), scheduler: RunLoop.main).record()
        #expect(try await recorder.next(timeout: .patience) == 1)
    }

    @Test func aTimerOnTheMainRunLoopFiresThoughNobodySpinsIt() async throws {
        let recorder = Timer.publish(every: 0.001, on: .main, in: .common).autoconnect().prefix(2).count().record()
        #expect(try await recorder.next(timeout: .patience) == 2)
    }

    @Test func prefixFinishesStraightAfterItsLastValue() {
        let subject = PassthroughSubject<Int, Never>()
        let recorder = subject.prefix(1).record()
        subject.send(1)
        #expect(recorder.values == [1])
        #expect(recorder.isFinished)
    }

    @Test func throttleLetsAPublishedPropertysInitialValueThrough() {
        let (model, scheduler) = (Model(), TestScheduler())
        let recorder = model.$number.throttle(for: 1, scheduler: scheduler, latest: true).record()
        scheduler.advance()
        #expect(recorder.values == [7])
    }

    @Test func anObjectWithNoPublishedPropertyStillSignals() {
        let (object, other) = (Bare(), Bare())
        let recorder = object.objectWillChange.record()
        object.objectWillChange.send()
        other.objectWillChange.send()
        #expect(recorder.values.count == 1)
    }

    @Test func eventsSentRightAfterSubscribingThroughReceiveOnArrive() async throws {
        let subject = PassthroughSubject<Int, Fault>()
        let recorder = subject.receive(on: DispatchQueue(label: "receiver")).record()
        subject.send(1)
        subject.send(completion: .failure(.boom))
        _ = try await recorder.waitForCompletion()
        #expect(recorder.values == [1])
        #expect(recorder.failure == .boom)
    }

    @Test(.deliberateDifference) func debounceOnTheImmediateSchedulerEmitsAtOnce() {
        #expect(events(of: stream(1, 2).debounce(for: 1, scheduler: ImmediateScheduler.shared)) == "1 2 |")
    }

    @Test func breakingOutOfALoopOverValuesCancelsUpstream() async {
        var cancels = 0
        for await _ in (1...).publisher.handleEvents(receiveCancel: { cancels += 1 }).values { break }
        #expect(cancels == 1)
    }
}
