#if os(Linux)
import CRunnelSeam
import Foundation

/// Clocks, sleeps, and `Thread`.
extension SimulatedThread {
    /// A thread that does nothing but read the clock this often is waiting for it to move.
    private static let readsInABusyWait: Int = 1_000_000

    /// Returns `nil` if the thread has left the simulation.
    func readClock() -> VirtualClock? {
        clockReadCount += 1
        if clockReadCount > Self.readsInABusyWait { sleep(until: simulator.clock.deadline(after: .second / 1_000)) }
        if role == .test { XCTestBridge.testThreadWillReadClock(self) }
        return isDismissed ? nil : simulator.clock
    }

    /// `Thread.sleep` sleeps again until this clock has passed its end. It gains a little with each sleep, so that
    /// rounding cannot ask for another.
    var sleepClock: Double { simulator.clock.uptime.inSeconds + Double(sleepCount) * 1e-6 }

    /// Returns `false` if the sleep has to be real.
    func sleep(seconds: Double) -> Bool {
        sleepCount += 1
        // A test's own server that pauses before it replies cannot wait for time that is waiting for the reply.
        if hasBeenAway, simulator.realWork.contains(where: { $0.patience == nil }) { return false }
        sleep(until: simulator.clock.deadline(after: Span(seconds: seconds)))
        return true
    }

    /// Makes a thread that is about to be created wait for its turn, and then run in the simulation.
    func adoptThread(main: inout seam_thread_function, context: inout Pointer?) {
        let thread = SimulatedThread(in: simulator, role: .dedicated)
        simulator.ready.append(Job(.thread, .resume(thread)))
        let run = { [main, context] in
            thread.sleepUntilResumed()
            thread.id = system_gettid()
            if thread.asUser({ _ = main(context) }) { thread.leave() }
        }
        context = Unmanaged.passRetained(ThreadMain(run)).toOpaque()
        main = { context in
            Unmanaged<ThreadMain>.fromOpaque(context!).takeRetainedValue().run()
            return nil
        }
    }

    // MARK: Foundation's per-thread values, such as `Thread.current`

    /// Whether they must be the main thread's, and not this one's.
    private var standsInForMainThread: Bool { role != .test && isMain }

    func specific(for key: pthread_key_t) -> Pointer?? {
        guard standsInForMainThread else { return nil }
        return .some(simulator.mainThreadSpecifics[key].map { Unmanaged.passUnretained($0).toOpaque() })
    }

    func setSpecific(_ value: Pointer?, for key: pthread_key_t) -> Bool {
        guard standsInForMainThread else { return false }
        let object: AnyObject? = value.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
        // The real function leaves the value that it replaces for its caller to release.
        _ = exchange(&simulator.mainThreadSpecifics[key], with: object).map(Unmanaged.passRetained)
        return true
    }
}

private final class ThreadMain {
    let run: () -> Void

    init(_ run: @escaping () -> Void) {
        self.run = run
    }
}
#endif
