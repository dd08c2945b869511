#if os(Linux)
import CRunnelSeam

/// The `XCTWaiter`s that are waiting on one thread, innermost last.
///
/// A waiter runs the run loop a tenth of a second at a time, and XCTest waits in the same way, for 30 days, for each
/// `async` test. If the model simulated each of those runs, a long sleep would cost many steps, and a stuck test would
/// never look stuck. But a waiter first sets a watchdog block on XCTest's own queue, and the model reads the real
/// timeout from that.
struct ExpectationWaits {
    struct Waiter {
        fileprivate let watchdog: Block
        fileprivate let queue: Pointer
        fileprivate let alarm: Alarm

        /// The deadline is `nil` for an `async` test, set-up or tear-down.
        var deadline: Span? { alarm.time.map { $0 - ExpectationWaits.watchdogsDelay } }
    }

    private static let queueLabel: String = "org.swift.XCTest.XCTWaiter"
    private static let watchdogsDelay: Span = .second / 4
    private static let timeoutOfAsyncTest: Span = 30 * 86_400 * .second

    /// The latest task that the test's own thread started. When XCTest begins to wait for an `async` test, it is that
    /// test's task.
    weak var newestTask: AnyObject?
    private var waiters: [Waiter] = []

    var isWaiting: Bool { !waiters.isEmpty }

    /// The innermost waiter, unless its time is up.
    var current: Waiter? { waiters.last.flatMap { $0.deadline ?? .max > simulator.clock.now ? $0 : nil } }

    /// Returns `false` if `block` is no watchdog.
    mutating func begin(ifWatchdog block: Pointer, on queue: Pointer, at time: Span?) -> Bool {
        guard SimulatedQueue.label(of: queue) == Self.queueLabel else { return false }
        let delay = time.map { $0 - simulator.clock.now - Self.watchdogsDelay } ?? 0
        let isForAsyncTest = abs(delay - Self.timeoutOfAsyncTest) < .second / 100
        if isForAsyncTest { simulator.owner.bodyTask = newestTask ?? simulator.owner.bodyTask }
        let job = Job(.simulation, running: block, on: queue)
        let alarm = Alarm.set(.timeout, for: isForAsyncTest ? nil : time, job.submit)
        waiters.append(Waiter(watchdog: Block(copying: block), queue: queue, alarm: alarm))
        return true
    }

    /// Returns whether `block` is the watchdog of an `async` part of a test.
    mutating func end(ifWatchdog block: Pointer) -> Bool {
        guard let waiter = waiters.last, waiter.watchdog.pointer == block else { return false }
        waiters.removeLast()
        waiter.alarm.take()
        return waiter.deadline == nil
    }

    /// For a thread that has been withdrawn.
    func cancelWatchdogs() {
        for waiter in waiters { waiter.alarm.take() }
    }

    /// For a thread that has been dismissed, whose waiters would otherwise go on waiting for real.
    mutating func timeOutAll() {
        for waiter in exchange(&waiters, with: []) { system_dispatch_sync(waiter.queue, waiter.watchdog.pointer) }
    }
}
#endif
