import Runnel

extension TestScheduler {
    /// A clock on this scheduler's timeline, for `async` code.
    public var clock: VirtualClock { VirtualClock(scheduler: self) }

    /// Waits until at least `count` actions, timers or sleeping tasks are pending.
    ///
    /// A task reaches its `sleep` in its own time. Call this first, so that the time is moved after the sleep has
    /// begun.
    ///
    /// - Throws: ``TestFailure`` after `timeout` of real time.
    public func waitForPendingWork(count: Int = 1, timeout: Duration = .seconds(10)) async throws {
        try await Wait(timeout: timeout, scheduler: nil).until(isolation: nil) {
            pendingCount >= count
        } describing: {
            "\(count) pending on the scheduler, which has \(pendingCount)."
        }
    }
}

/// A clock that reads a ``TestScheduler``'s time, and wakes its sleepers when that scheduler is advanced.
///
/// A woken task carries on in its own time, so await its effect, with ``Recorder`` or
/// ``waitUntil(on:timeout:isolation:_:)``, before you check it or advance again.
public struct VirtualClock: Clock {
    /// A point in virtual time.
    public struct Instant: InstantProtocol {
        /// The time since the scheduler was made.
        public let elapsed: Swift.Duration

        /// This instant moved by `duration`.
        public func advanced(by duration: Swift.Duration) -> Instant { Instant(elapsed: elapsed + duration) }

        /// The signed duration from this instant to `other`.
        public func duration(to other: Instant) -> Swift.Duration { other.elapsed - elapsed }

        /// Whether `lhs` is the earlier instant.
        public static func < (lhs: Instant, rhs: Instant) -> Bool { lhs.elapsed < rhs.elapsed }
    }

    let scheduler: TestScheduler

    /// The current virtual time.
    public var now: Instant { Instant(elapsed: scheduler.elapsed) }

    /// One nanosecond.
    public var minimumResolution: Swift.Duration { .nanoseconds(1) }

    /// Suspends until the scheduler reaches `deadline`. If it already has, returns at once.
    ///
    /// - Throws: `CancellationError` if the task is cancelled first.
    public func sleep(until deadline: Instant, tolerance: Swift.Duration? = nil) async throws {
        try Task.checkCancellation()
        // A stream ends on cancellation too, so the task is resumed exactly once, whichever comes first.
        let (alarm, continuation) = AsyncStream<Void>.makeStream()
        guard let ticket = scheduler.enqueue(ifBefore: Agenda.Time(deadline.elapsed), { continuation.yield() }) else {
            return
        }
        continuation.onTermination = { [scheduler] _ in scheduler.cancel(ticket) }
        for await _ in alarm { break }
        try Task.checkCancellation()
    }
}
