#if os(Linux)
import CRunnelSeam
import Foundation

/// How a thread has used the clocks.
struct ClockUse {
    /// How often the thread has read a clock since it last did anything else.
    var readCount: Int = 0
    var sleepCount: Int = 0
}

/// Clocks, sleeps, and `Thread`.
extension SimulatedThread {
    /// A thread that does nothing but read the clock this often is waiting for it to move.
    private static let readsInABusyWait: Int = 1_000_000
    private static let readsBeforeOthersRun: Int = 10_000
    /// After this many readings, the seam is granted as many more to answer without calling the model.
    private static let readsInALot: Int = 200

    /// Returns `nil` if the thread has left the simulation.
    func readClock() -> VirtualClock? {
        let clock = simulator.clock
        clockUse.readCount += 1
        if clock.imitatesRealTime, clockUse.readCount > Self.readsBeforeOthersRun {
            // Each reading moves the clocks, so the thread sleeps now and then for timers to ring and other work to
            // run.
            clockUse.readCount = Self.readsBeforeOthersRun / 2
            sleep(until: clock.deadline(after: .second / 1_000))
        } else if clockUse.readCount > Self.readsInABusyWait {
            clockUse.readCount = Self.readsInABusyWait
            sleep(until: clock.deadline(after: .second / 1_000))
        }
        if role == .test, !isDismissed { XCTestBridge.shared.testThreadWillReadClock() }
        guard !isDismissed else { return nil }
        if owner.polling.hasTakenTime, owner === simulator.runs.active,
            !owner.agenda.holdsTimeStill
        {
            let room = (simulator.scheduler.nextAlarm(in: owner)?.time ?? .max) - clock.now
            clock.move(to: clock.now + owner.polling.spendOnReading(upTo: room))
        }
        clock.countReading()
        return clock
    }

    func readTime(isWall: Bool) -> timespec? {
        guard let clock = readClock() else { return nil }
        let time = timespec(isWall ? clock.since1970 : clock.uptime)
        if (Self.readsInALot..<Self.readsInABusyWait).contains(clockUse.readCount),
            !XCTestBridge.shared.awaitsClockReading
        {
            clockUse.readCount += Self.readsInALot
            seam_grant_readings(clock.grantReadings(Span(Self.readsInALot)))
        }
        return time
    }

    /// `Thread.sleep` sleeps again until this clock has passed its end. It gains a little with each sleep, so that
    /// rounding cannot ask for another.
    func readSleepClock() -> Double? {
        readClock().map { $0.uptime.inSeconds + Double(clockUse.sleepCount) * 1e-6 }
    }

    /// Returns `false` if the sleep has to be real.
    func sleep(seconds: Double) -> Bool {
        clockUse.sleepCount += 1
        // A test's own server that pauses before it replies cannot wait for time that is waiting for the reply.
        if absence.hasBlockedForReal, simulator.runs.top?.agenda.holdsTimeStill == true {
            return false
        }
        sleep(until: simulator.clock.deadline(after: Span(seconds: seconds)))
        return true
    }

    /// Makes a thread that is about to be created wait for its turn, and then run in the simulation.
    func adoptThread(main: inout seam_thread_function, context: inout Pointer?) {
        let thread = SimulatedThread(owner: simulator.owner, role: .dedicated)
        Job(.thread, resuming: thread).submit()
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

    /// Whether those values must be the main thread's, and not this one's.
    private var standsInForMainThread: Bool { role != .test && isMain }

    func specific(for key: pthread_key_t) -> Pointer?? {
        guard standsInForMainThread else { return nil }
        return .some(simulator.threads.mainSpecifics[key].map { Unmanaged.passUnretained($0).toOpaque() })
    }

    func setSpecific(_ value: Pointer?, for key: pthread_key_t) -> Bool {
        guard standsInForMainThread else { return false }
        let object: AnyObject? = value.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
        // The real function leaves the value that it replaces for its caller to release.
        _ = exchange(&simulator.threads.mainSpecifics[key], with: object).map(Unmanaged.passRetained)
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
