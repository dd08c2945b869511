import Foundation
import Runnel

// Apple's Combine has no such hook.
#if !canImport(Darwin)
/// Runs `body` with every `DispatchQueue`, `RunLoop` and `OperationQueue` scheduler, and `Timer.publish`, on one
/// virtual timeline.
///
///     withVirtualTime { time in
///         let model = SearchViewModel()  // debounces on RunLoop.main
///         model.query = "dune"
///         time.advance(by: .milliseconds(500))
///     }
///
/// A subscription made inside `body` stays on the timeline, whichever thread its values come from. The work of all
/// queues runs on the thread that advances the time, and what is pending when `body` ends is dropped. A bare
/// `asyncAfter`, `Task.sleep` and `Date()` stay on real time.
///
/// Each call has a timeline of its own, so tests may run in parallel. `dispatchPrecondition` does not hold for a
/// background queue. The kit's bindings cross from another thread to the main actor on real time, so await such a
/// value. Run loops, operation queues and timers count in dates, so their deadlines are rounded to the microsecond.
///
/// - Parameters:
///   - startDate: The date at which the timeline starts, as timers and run loops report it.
///   - body: The test. It is given the scheduler that moves the time.
public func withVirtualTime<Result>(
    startingAt startDate: Date = Date(), _ body: (_ time: TestScheduler) throws -> Result
) rethrows -> Result {
    let time = TestScheduler()
    defer { time.cancelAll() }
    return try Timeline.enter(Timeline(driver: time, startDate: startDate)) { try body(time) }
}

/// Runs an `async` `body` on a virtual timeline, as the synchronous form does. The tasks that it starts, unless they
/// are detached, are on the timeline too.
public func withVirtualTime<Result>(
    startingAt startDate: Date = Date(), isolation: isolated (any Actor)? = #isolation,
    _ body: (_ time: TestScheduler) async throws -> Result
) async rethrows -> Result {
    let time = TestScheduler()
    defer { time.cancelAll() }
    return try await Timeline(driver: time, startDate: startDate).enter(isolation: isolation) { try await body(time) }
}

extension TestScheduler: TimelineDriver {
    /// The scheduler of the enclosing `withVirtualTime`.
    static var current: TestScheduler? { Timeline.current?.driver as? TestScheduler }

    package var elapsedNanoseconds: Int64 { now.sinceOrigin.nanoseconds }

    package func enqueue(atNanoseconds time: Int64, every period: Int64?, _ action: @escaping () -> Void) -> () -> Void
    {
        let ticket = enqueue(at: .init(nanoseconds: time), every: period.map { .init(nanoseconds: $0) }, action)
        return { self.cancel(ticket) }
    }
}
#else
extension TestScheduler {
    static var current: TestScheduler? { nil }
}
#endif
