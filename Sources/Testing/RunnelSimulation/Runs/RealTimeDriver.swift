#if os(Linux)
import CRunnelSeam
import Dispatch
import Runnel

/// Keeps the leftovers going on real time while no simulation is open, for the real-time tests that share their objects.
///
/// It has a queue of its own, since such a test may be blocking the main thread for them.
enum RealTimeDriver {
    private struct State {
        var nextAlarm: DispatchTime?
        /// Whether a real thread could set some leftover going.
        var isListening: Bool = false
        var isPolling: Bool = false
        var hasAskedForMainThread: Bool = false
    }

    private static let interval: DispatchTimeInterval = .milliseconds(5)
    private static let queue: DispatchQueue = DispatchQueue(label: "Runnel.RealTimeDriver")
    private static let state: Locked<State> = Locked(State())

    /// Call this as the last open simulation closes.
    static func takeOver() {
        let delay = simulator.leftovers.nextTime.map { max($0 - simulator.clock.now, 0) }
        let isListening = !simulator.watches.isEmpty || !simulator.sources.isEmpty
        let needsMainThread = !simulator.queues.main.mainThreadOrder.isEmpty
        let (mustPoll, mustAsk) = state.withLock { state in
            (state.nextAlarm, state.isListening) = (delay.map { .now() + .nanoseconds(Int($0)) }, isListening)
            return (
                (delay != nil || isListening) && !exchange(&state.isPolling, with: true),
                needsMainThread && !exchange(&state.hasAskedForMainThread, with: true)
            )
        }
        if mustPoll { poll() }
        if mustAsk { DispatchQueue.main.async(execute: runOnMainThread) }
    }

    private static func poll() {
        queue.asyncAfter(deadline: .now() + interval) {
            let now = state.withLock { state in
                state.isPolling = state.nextAlarm != nil || state.isListening
                return state
            }
            guard now.isPolling else { return }
            let hasNews = now.isListening && (seam_has_outside_change() || !simulator.inbox.isEmpty)
            let isDue = now.nextAlarm.map { $0 <= .now() } ?? false
            if hasNews || isDue, simulator.lock.takeForOtherThread() { runWhatIsDue() }
            poll()
        }
    }

    @Sendable private static func runOnMainThread() {
        state.withLock { $0.hasAskedForMainThread = false }
        // If the main thread has the timeline, a simulation is open, and runs the main queue's jobs itself.
        guard !simulator.lock.isMainThreads else { return }
        simulator.lock.takeForMainThread()
        runWhatIsDue()
    }

    private static func runWhatIsDue() {
        let run = SimulationRun(.init(limits: Simulation.Limits(steps: 0), imitatesRealTime: true))
        simulator.runs.open(run)
        run.end()
        simulator.queues.main.letJobsThrough()
        var supervisor = Supervisor(run)
        supervisor.run()
    }
}
#endif
