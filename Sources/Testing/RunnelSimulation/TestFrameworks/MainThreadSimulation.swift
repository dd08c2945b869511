#if os(Linux)
import CRunnelSeam
import Foundation

/// A simulation that the real main thread is in, as XCTest needs. Another thread supervises it.
///
/// If the simulation fails, the main thread's wait times out, and the rest of its code runs on real time.
final class MainThreadSimulation: @unchecked Sendable {
    /// How long the main thread may go on after a failure, before `cannotFinish` is called.
    private static let timeToFinish: Duration = .seconds(5)

    private let run: SimulationRun
    private let thread: SimulatedThread
    private let didFinish: Signal = Signal()

    /// Puts the calling thread in a new simulation. Both closures are called on another thread, and the main thread
    /// waits for `didClose`.
    init(
        _ settings: SimulationRun.Settings, didClose: @escaping @Sendable (SimulationRun) -> Void,
        cannotFinish: @escaping @Sendable () -> Void
    ) {
        run = SimulationRun(settings)
        thread = SimulatedThread(owner: run, role: .test)
        simulator.lock.takeForMainThread()
        simulator.runs.open(run)
        run.testThread = thread
        thread.place.takeMainThread()
        thread.leaveModel()

        ThreadPool.run { [self] in
            var supervisor = Supervisor(run)
            supervisor.didClose = { didClose(self.run) }
            supervisor.waitForPermit()
            supervisor.run()
            if run.failure != nil, thread.hasCrashed || !didFinish.wait(for: Self.timeToFinish) { cannotFinish() }
        }
        seam_enter(Unmanaged.passUnretained(thread).toOpaque())
    }

    /// Winds the simulation down, from the model. The thread is on real time afterwards.
    func endInModel() {
        run.end()
        seam_set_place(nil, false)
        thread.withdraw()
        simulator.permit.pass(for: simulator.scheduler.next())
        thread.sleepUntilResumed()
    }

    /// Ends the simulation from the user's code, if it has not ended.
    func finish() {
        seam_enter(nil)
        if thread.enterModel() { endInModel() }
        didFinish.signal()
    }
}
#endif
