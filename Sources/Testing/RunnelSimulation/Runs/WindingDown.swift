#if os(Linux)
/// What happens between the end of a simulation's body and its close.
///
/// Work that is ready runs, because it may have an actor, a queue or a lock that real-time tests share. The alarms then
/// join the ``Leftovers``, and time passes only for what cannot wait for a later test.
struct WindingDown {
    /// A thread that sleeps again after this many wake-ups is taken to do so for ever.
    private var wakeUpsLeft: Int = 100
    /// Enough for a timer that leads to a request, whose reply sets a timer.
    private var roundsLeft: Int = 3
    private(set) var hasGivenAlarmsToLeftovers: Bool = false
    /// An object to keep alive until all else has wound down. It is freed on the main queue.
    var objectToFreeLast: AnyObject?

    private(set) var isDone: Bool = false

    enum Step { case goOn, waitForRealThread, close }

    /// Call this whenever nothing is ready.
    mutating func step(_ run: SimulationRun) -> Step {
        let (threads, leftovers) = (simulator.threads, simulator.leftovers)
        isDone = false
        if !exchange(&hasGivenAlarmsToLeftovers, with: true) {
            leftovers.adopt(alarmsOf: run)
            run.agenda.settleWaits = []
            return .goOn
        }
        let isLeft = { (thread: SimulatedThread) in thread.owner === run || !thread.owner.isOpen }
        if !threads.blocked.isEmpty {
            let left = threads.blocked.values.filter(isLeft)
            if left.contains(where: { $0.isAway && $0.isMain }) { return .waitForRealThread }
            if wakeUpsLeft > 0, let time = left.compactMap({ Self.wakeUp(of: $0, in: run) }).min() {
                wakeUpsLeft -= 1
                simulator.clock.move(to: time)
                return .goOn
            }
            // The real main thread is about to run again, so no thread may go on standing in for it.
            if threads.withdraw(where: { isLeft($0) && $0.isMain }) { return .goOn }
        }
        isDone = !finishTimers(of: run) && !freeLastObject(by: run)
        return isDone ? .close : .goOn
    }

    /// Returns whether that has left something to run.
    private mutating func freeLastObject(by run: SimulationRun) -> Bool {
        guard let object = objectToFreeLast.take() else { return false }
        Job(.simulation, on: simulator.queues.main, owner: run, .closure { withExtendedLifetime(object) {} }).enqueue()
        return true
    }

    /// When `thread` may next go on, if it holds something that cannot be left held.
    private static func wakeUp(of thread: SimulatedThread, in run: SimulationRun) -> Span? {
        if thread.isMain { return thread.wait?.alarm?.time ?? simulator.leftovers.alarms.first?.time }
        return thread.owner === run && !run.settings.imitatesRealTime ? thread.wait?.alarm?.time : nil
    }

    /// Returns whether that has left something to run.
    private mutating func finishTimers(of run: SimulationRun) -> Bool {
        let (leftoverPolicy, leftovers) = (run.settings.leftoverPolicy, simulator.leftovers)
        guard leftoverPolicy != .wait, roundsLeft >= 0 else { return false }
        if leftoverPolicy == .waitUnlessMany {
            roundsLeft = -1
            return leftovers.addToBacklog(run).map(leftovers.passTime) ?? false
        }
        roundsLeft -= 1
        if roundsLeft >= 0, leftovers.passTime(for: run) { return true }
        roundsLeft = -1
        guard leftoverPolicy == .ringThenDrop else { return false }
        run.abandonRealWork()
        let hasWithdrawn = simulator.threads.withdraw { $0.firstRun == run.number && !$0.isAway }
        return leftovers.dropAlarms(of: run) || hasWithdrawn
    }
}
#endif
