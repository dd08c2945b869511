#if os(Linux)
import Foundation
import Synchronization

/// The right to run in a simulation, and to touch the model.
///
/// The holder passes it by waking the next holder. While it runs the user's code it only has the permit on loan, since
/// that code may block where the seam cannot see, or never end. The supervisor can then take the permit back.
final class RunPermit: @unchecked Sendable {
    /// Names one stretch of the user's code.
    typealias Loan = UInt64

    /// Wakes the supervisor.
    let returned: Signal = Signal()

    /// The current loan, or zero while there is none.
    private let loan: Atomic<Loan> = Atomic(0)
    private let turnCount: Atomic<UInt64> = Atomic(0)
    private let longestTurnStorage: Atomic<Span> = Atomic(0)
    private let borrowerID: Atomic<Int32> = Atomic(0)
    @exclusivity(unchecked) private var loanCount: Loan = 0
    /// Only the permit's holder may read this.
    @exclusivity(unchecked) private(set) unowned(unsafe) var borrower: SimulatedThread?

    var currentLoan: Loan? {
        let loan = loan.load(ordering: .acquiring)
        return loan == 0 ? nil : loan
    }

    /// Names a job, or the part of one that follows a wait. A turn has a loan for each call that the model takes.
    var currentTurn: UInt64 { turnCount.load(ordering: .relaxed) }

    var latestBorrower: KernelThread { KernelThread(id: borrowerID.load(ordering: .relaxed)) }

    /// How much processor time a turn may take before other work runs beside it.
    var longestTurn: Span {
        get { longestTurnStorage.load(ordering: .relaxed) }
        set { longestTurnStorage.store(newValue, ordering: .relaxed) }
    }

    func beginTurn() {
        turnCount.store(currentTurn + 1, ordering: .relaxed)
    }

    func lend(to thread: SimulatedThread) -> Loan {
        loanCount += 1
        borrower = thread
        borrowerID.store(thread.id, ordering: .relaxed)
        let number = loanCount
        loan.store(number, ordering: .releasing)
        return number
    }

    /// The borrower and the supervisor may both try. The one that succeeds has the permit.
    func end(_ number: Loan) -> Bool {
        loan.compareExchange(expected: number, desired: 0, ordering: .acquiring).exchanged
    }

    /// Takes the permit from the thread whose turn it is, which may be going in and out of the model.
    func takeBack(in turn: UInt64) -> SimulatedThread? {
        for _ in 0..<1_000 {
            guard let loan = currentLoan, currentTurn == turn, end(loan) else { continue }
            return borrower
        }
        return nil
    }

    /// Gives the permit up: to the thread that `job` resumes, to a pooled one that starts it, or to the supervisor.
    func pass(for job: Job?) {
        guard let job else { return returned.signal() }
        if let thread = job.thread { return thread.wakeUp.signal() }
        nonisolated(unsafe) var first: Job? = job
        ThreadPool.run { SimulatedThread.runJobs(from: first.take()) }
    }
}
#endif
