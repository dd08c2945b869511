#if os(Linux)
/// The real time for which a simulation has had nothing to run, and what comes of it.
struct Idleness {
    /// A longer gap means that the machine or the main actor was busy, which is not held against the test.
    private static let longestGap: Duration = .milliseconds(25)

    /// The simulation, and the step at which it became idle.
    private var start: (run: UInt, step: Int) = (0, 0)
    private var latestLook: ContinuousClock.Instant?
    private var length: Duration = .zero
    /// The failure to report if letting other tests' leftovers run does not end the wait.
    private var stuck: SimulationFailure?

    /// Counts the time since the last call. Returns whether that has given the scheduler something new to look at.
    mutating func count(in run: SimulationRun) -> Bool {
        if start != (run.number, run.steps.count) { self = Idleness(start: (run.number, run.steps.count)) }
        let gap = min(latestLook?.duration(to: .now) ?? .zero, Self.longestGap)
        latestLook = .now
        length += gap

        let hasBusyThread = simulator.threads.away.map { $0.countBusyTime(in: run) }.contains(true)
        if run.settings.imitatesRealTime, !hasBusyThread, !run.agenda.holdsTimeStill {
            run.polling.add(realTime: Span(gap) ?? 0)
        }
        if finishRealWork(of: run, after: gap) { return true }

        let waitsForOutside = !run.agenda.realWork.isEmpty || simulator.threads.hasAwayThreads
        guard !hasBusyThread, length > (waitsForOutside ? run.limits.realTime : run.limits.grace) else { return false }
        if !waitsForOutside, stuck == nil {
            stuck = .stuck(run)
            run.agenda.endOfWaitForLeftovers = simulator.clock.now + Leftovers.longestPause
        } else {
            run.end(with: waitsForOutside ? .waitedTooLong(run) : stuck)
        }
        return true
    }

    private func finishRealWork(of run: SimulationRun, after gap: Duration) -> Bool {
        for work in run.agenda.realWork {
            work.waitLeft = work.waitLeft.map { $0 - gap }
            // The work is over, but a real thread has yet to tell the test, so time waits a little longer.
            if work.isOver?() == true { (work.isOver, work.waitLeft) = (nil, .milliseconds(50)) }
        }
        guard let expired = run.agenda.realWork.first(where: { $0.waitLeft ?? .zero < .zero }) else { return false }
        run.agenda.finish(expired)
        return true
    }
}
#endif
