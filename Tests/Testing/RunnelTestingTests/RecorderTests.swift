import Foundation
import RunnelTesting
import Testing

@Suite struct RecorderTests {
    let scheduler = TestScheduler()
    let subject = PassthroughSubject<Int, Fault>()

    @Test func keepsEventsAndTheirTimes() {
        let recorder = subject.record(on: scheduler)
        subject.send(1)
        scheduler.advance(by: .seconds(2))
        subject.send(2)
        #expect(recorder.completion == nil)
        scheduler.advance(by: .seconds(1))
        subject.send(completion: .failure(.broken))

        #expect(recorder.values == [1, 2])
        #expect(recorder.times == [.zero, .seconds(2)])
        #expect(recorder.failure == .broken)
        #expect(recorder.completionTime == .seconds(3))
        #expect(!recorder.isFinished)
    }

    @Test func takesOnlyWhatItAsksFor() {
        let recorder = (1...3).publisher.record(demand: .max(1))
        #expect(recorder.values == [1])
        recorder.request(.max(2))
        #expect(recorder.values == [1, 2, 3])
        #expect(recorder.isFinished)
    }

    @Test func keepsDemandForALateSubscription() {
        let recorder = (1...9).publisher.subscribe(on: scheduler).record(demand: .none)
        recorder.request(.max(2))
        recorder.request(.none)
        scheduler.advance()
        #expect(recorder.values == [1, 2])
    }

    @Test func cancelsWhenFreed() {
        var isCancelled = false
        _ = subject.handleEvents(receiveCancel: { isCancelled = true }).record()
        #expect(isCancelled)
    }

    @Test func nextReturnsEachValueOnceFromAnyThread() async throws {
        let recorder = [1, nil, 3].publisher.receive(on: DispatchQueue(label: "worker")).record()
        let values = [try await recorder.next(), try await recorder.next(), try await recorder.next()]
        #expect(values == [1, nil, 3])
        #expect(try await recorder.waitForCompletion() == .finished)
    }

    @Test func aTimeoutSaysWhatDidArriveAndWhatIsStillDue() async {
        let recorder = subject.delay(for: 0.5, scheduler: scheduler).record(on: scheduler)
        subject.send(1)
        scheduler.advance(by: .milliseconds(500))
        subject.send(2)
        let failure = await failure { try await recorder.wait(timeout: .milliseconds(1)) { $0.count == 2 } }
        #expect(failure?.reason == .timedOut)
        let expected = """
            Timed out after 0.001 s waiting for values that meet the condition. Received 1 at 0.5 s. \
            Virtual time stands at 0.5 s, and its next work is due at 1 s.
            """
        #expect(failure?.description == expected)
    }

    @Test func aHopelessWaitEndsAtOnce() async {
        let finished = Empty<Int, Never>().record(on: scheduler)
        let failure = await failure { _ = try await finished.next() }
        #expect(failure?.description == "The stream ended before the next value. Received finished at 0 s.")

        let cancelled = subject.record()
        cancelled.cancel()
        #expect(await RunnelTestingTests.failure { try await cancelled.waitForCompletion() }?.reason == .streamEnded)

        await #expect(throws: Fault.broken) { try await Fail<Int, Fault>(error: .broken).record().next() }
    }

    @Test func aLongRecordingIsDescribedByItsEnd() {
        let description = (1...25).publisher.record(on: scheduler).description
        #expect(description.hasPrefix("Received 5 earlier values, 6 at 0 s, "))
        #expect(description.hasSuffix("25 at 0 s, finished at 0 s."))
    }

    @Test func cancellingTheTaskEndsAWait() async {
        let task = Task { try await waitUntil { false } }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
    }
}
