#if os(Linux)
import CRunnelSeam
import Foundation

/// The simulations that are open. One that begins inside another goes on top, and the other's alarms stand still.
final class RunStack {
    private struct Entry {
        let run: SimulationRun
        /// This is `nil` for a run that its own supervisor closes.
        let didClose: (() -> Void)?
        var start: Span
        /// The calendar to go back to, after a run that named its date.
        var calendar: VirtualClock.Calendar?
        /// Runs that wait to begin inside this one.
        var waiters: [() -> Void] = []
    }

    private var entries: [Entry] = []
    @exclusivity(unchecked) private(set) var top: SimulationRun?
    /// The top run, until its body ends.
    @exclusivity(unchecked) private(set) var active: SimulationRun?

    var isTopSupervised: Bool { entries.last?.didClose == nil }

    func run(numbered number: UInt) -> SimulationRun? {
        top?.number == number ? top : entries.first { $0.run.number == number }?.run
    }

    /// Whether another simulation is open on top of the running work's own. That work must then wait before it begins
    /// one.
    var isOwnerCovered: Bool { simulator.owner.isOpen && simulator.owner !== top }

    func whenOwnerIsOnTop(_ action: @escaping () -> Void) {
        guard isOwnerCovered, let index = entries.firstIndex(where: { $0.run === simulator.owner }) else {
            return action()
        }
        entries[index].waiters.append(action)
    }

    /// With `didClose`, the run closes by itself, under the supervisor of the one below.
    func open(_ run: SimulationRun, didClose: (() -> Void)? = nil) {
        let clock = simulator.clock
        if entries.isEmpty { clock.catchUpWithRealTime() }
        if let shift = clock.restartIfFarAhead() { rewind(by: shift) }
        entries.append(
            Entry(
                run: run, didClose: didClose, start: clock.now, calendar: run.settings.date.map { _ in clock.calendar })
        )
        // A schedule has to start at a date that its token can name, whether or not its clocks then stay exact.
        let (inputs, imitatesRealTime) = (run.settings.inputs, run.settings.imitatesRealTime)
        clock.begin(at: run.settings.date, imitatingRealTime: imitatesRealTime && inputs == nil)
        clock.imitatesRealTime = imitatesRealTime
        if let inputs, inputs.date == nil { inputs.date = Date(timeIntervalSinceReferenceDate: clock.date) }
        (run.phase, run.start, simulator.owner) = (.running, clock.now, run)
        run.observations.watchesEverything = run.limits.warningsAreFatal
        simulator.inbox.open(run.number)
        simulator.leftovers.renewAllowances(for: run)
        activeRunDidChange()
    }

    /// Closes the top run, which has wound down. Returns `false` if there is news from outside to deal with first.
    func closeTop(report: () -> Void = {}) -> Bool {
        guard let run = top, simulator.inbox.close(run.number) else { return false }
        let (entry, clock) = (entries.removeLast(), simulator.clock)
        (run.phase, run.bodyTask) = (.closed, nil)
        activeRunDidChange()
        simulator.threads.letGoOfAwayThreads()
        simulator.runLoops.forgetUnusedLoops()
        simulator.queues.sweep()
        if let calendar = entry.calendar { clock.calendar = calendar }
        simulator.owner = top
        run.reportWarnings()

        if let outer = top {
            outer.postpone(by: clock.now - entry.start)
            clock.imitatesRealTime = outer.settings.imitatesRealTime
            simulator.leftovers.renewAllowances(for: outer)
            entry.didClose?()
            for waiter in exchange(&entries[entries.count - 1].waiters, with: []) { waiter() }
        } else {
            clock.noteRealTime()
            RealTimeDriver.takeOver()
        }
        report()
        let testThread = run.testThread.take()
        if entries.isEmpty { simulator.lock.release() }
        testThread?.dismiss()
        return true
    }

    func activeRunDidChange() {
        top = entries.last?.run
        active = top?.phase == .running ? top : nil
        simulator.scheduler.activeRunDidChange()
        seam_set_repeating(top?.settings.inputs != nil)
        if let top { simulator.permit.longestTurn = top.longestTurn }
    }

    private func rewind(by shift: Span) {
        simulator.leftovers.rewind(by: shift)
        for index in entries.indices {
            entries[index].run.postpone(by: -shift)
            entries[index].start -= shift
            entries[index].calendar = nil
        }
    }
}
#endif
