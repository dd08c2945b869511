#if os(Linux)
import Foundation

/// Watches a simulation from outside, on real time, so that it never hangs.
///
/// It has the permit at the start and whenever nothing can run. It then waits for news from outside, or fails the
/// simulation. While another thread has the permit, it looks now and then at whether that thread is getting anywhere.
///
/// For `simulate`, it runs on the real main actor and blocks it. That keeps simulated main-actor code apart from the
/// real kind.
struct Supervisor {
    /// How long to leave a simulation alone that is waiting for the outside.
    private static let pause: TimeInterval = 0.0005
    private static let timeBetweenLooks: Duration = .milliseconds(25)
    private static let looksBeforeTakingPermit: Int = 4

    /// The simulation that this supervisor closes. It also watches any that begin inside that one.
    private let root: SimulationRun
    /// Called once the simulation is over, before a test's own thread goes on.
    var didClose: () -> Void = {}
    private var idleness: Idleness = Idleness()

    /// `run` must be open.
    init(_ run: SimulationRun) {
        root = run
    }

    /// Runs the simulation to its end, and blocks the calling thread throughout.
    mutating func run() {
        _ = run(waitingWhile: { true })
    }

    /// Runs the simulation to its end, and lets the main actor do other work while it waits for the outside.
    @MainActor
    mutating func runSharingMainActor() async {
        // A blocked job may have the main actor, or a lock that the other work needs.
        while !run(waitingWhile: { simulator.threads.blocked.values.contains { $0.owner.isOpen || $0.isMain } }) {
            await withCheckedContinuation { continuation in
                DispatchQueue.main.asyncAfter(deadline: .now() + Self.pause) { continuation.resume() }
            }
        }
    }

    private mutating func run(waitingWhile mustWait: () -> Bool) -> Bool {
        while !runUntilIdle() {
            guard mustWait() else { return false }
            Thread.sleep(forTimeInterval: Self.pause)
        }
        return true
    }

    /// Returns `true` if the simulation is over.
    private mutating func runUntilIdle() -> Bool {
        while true {
            var job = simulator.scheduler.next()
            if job != nil {
                simulator.permit.pass(for: job.take())
                waitForPermit()
            } else if simulator.runs.top === root, root.windingDown.isDone {
                if simulator.runs.closeTop(report: didClose) { return true }
            } else if !idleness.count(in: simulator.runs.top!) {
                return false
            }
        }
    }

    func waitForPermit() {
        let permit = simulator.permit
        var turn: (number: UInt64, processorTime: Span)?
        var (watchedLoan, looksAsleep): (RunPermit.Loan?, Int) = (nil, 0)
        while !permit.returned.wait(for: Self.timeBetweenLooks) {
            let (number, loan, borrower) = (permit.currentTurn, permit.currentLoan, permit.latestBorrower)
            guard let (watchedTurn, processorTimeAtStart) = turn, watchedTurn == number else {
                (turn, watchedLoan, looksAsleep) = ((number, borrower.processorTime), loan, 0)
                continue
            }
            looksAsleep = loan != nil && loan == watchedLoan && borrower.isAsleep ? looksAsleep + 1 : 0
            watchedLoan = loan
            let (isAsleep, busyTime) = (
                looksAsleep >= Self.looksBeforeTakingPermit, borrower.processorTime - processorTimeAtStart
            )
            guard isAsleep || busyTime > permit.longestTurn, let thread = permit.takeBack(in: number) else { continue }
            let run = simulator.runs.top!
            thread.markAway(in: run, isAsleep: isAsleep)
            if !isAsleep { thread.count(busyTime: busyTime, in: run) }
            return
        }
    }
}
#endif
