// The sample of retrying in docs/rxswift.md.

import Foundation
import RunnelOperators
import RunnelTesting
import Testing

@MainActor
struct RetrySample {
    private struct Busy: Error {}

    @Test func aBusyServerIsAskedAgain() async throws {
        let scheduler = TestScheduler()
        let attempts = Locked(0)
        let request = Deferred {
            attempts.withLock { $0 += 1 }
            return attempts.withLock { $0 < 3 }
                ? Fail(error: Busy()).eraseToAnyPublisher() : TaskPublisher { "Dune" }.eraseToAnyPublisher()
        }

        let backoff = Backoff.exponential(from: .seconds(1), multiplier: 2, upTo: .seconds(30))
        let title = request.retry(3, backoff: backoff, scheduler: scheduler, when: { $0 is Busy })

        let recorder = title.receive(on: scheduler).record()
        scheduler.advance(by: .seconds(3))
        try await waitUntil(on: scheduler, timeout: .seconds(5)) { recorder.values == ["Dune"] }

        #expect(attempts.current == 3)
    }

    @Test func aBackoffOfYourOwn() throws {
        let scheduler = TestScheduler()
        let jittered = Backoff { retry in .seconds(retry) * Double.random(in: 0.5...1) }
        let recorder = Fail<Int, Busy>(error: Busy()).retry(2, backoff: jittered, scheduler: scheduler)
            .record(on: scheduler)
        try scheduler.run()
        let time = try #require(recorder.completionTime)
        #expect(time >= .milliseconds(1_500) && time <= .seconds(3))
    }
}
