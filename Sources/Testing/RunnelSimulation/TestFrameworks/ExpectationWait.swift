#if os(Linux)
import CRunnelSeam

/// An `XCTWaiter` that is waiting on this thread.
///
/// It runs the run loop a tenth of a second at a time, and XCTest waits in the same way, for 30 days, for each `async`
/// test. Taken at its word, a long sleep would cost many steps, and a stuck test would never look stuck. But a waiter
/// first sets a watchdog on XCTest's own queue, which shows how long it means to wait.
struct ExpectationWait {
    fileprivate static let queueLabel: String = "org.swift.XCTest.XCTWaiter"
    fileprivate static let watchdogsDelay: Span = .second / 4
    fileprivate static let timeoutOfAsyncTest: Span = 30 * 86_400 * .second

    /// It is `nil` for an `async` test, set-up or tear-down.
    let deadline: Span?
    fileprivate let watchdog: Block
    fileprivate let queue: Pointer
    fileprivate let alarm: Alarm
}

extension SimulatedThread {
    func beginExpectationWait(ifWatchdog block: Pointer, on queue: Pointer, at time: Span?) -> Bool {
        // It is set from inside a `sync`, which spares most callers the look at the label.
        guard queues.last?.kind == .custom, SimulatedQueue.label(of: queue) == ExpectationWait.queueLabel else {
            return false
        }
        let isForAsyncTest =
            time == simulator.clock.now + ExpectationWait.timeoutOfAsyncTest + ExpectationWait.watchdogsDelay
        let time = isForAsyncTest ? nil : time
        let alarm = simulator.submit(simulator.job(.simulation, running: block, on: queue), at: time)
        let deadline = time.map { $0 - ExpectationWait.watchdogsDelay }
        expectationWaits.append(
            ExpectationWait(deadline: deadline, watchdog: Block(copying: block), queue: queue, alarm: alarm))
        return true
    }

    func endExpectationWait(ifWatchdog block: Pointer) {
        guard let wait = expectationWaits.last, wait.watchdog.pointer == block else { return }
        expectationWaits.removeLast()
        simulator.alarms.take(wait.alarm)
        if role == .test, wait.deadline == nil { XCTestBridge.asyncPartDidEnd() }
    }

    /// Times out the waiters of a thread that has been dismissed, which would otherwise go on waiting for real.
    func abandonExpectationWaits() {
        for wait in exchange(&expectationWaits, with: []) { system_dispatch_sync(wait.queue, wait.watchdog.pointer) }
    }
}
#endif
