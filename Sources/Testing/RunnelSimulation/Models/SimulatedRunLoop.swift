#if os(Linux)
import CRunnelSeam
import CoreFoundation
import Synchronization

/// One thread's run loop, with all its modes as one.
///
/// The main loop's work is jobs for the main thread, and running the loop lends that thread for a while. Any other loop
/// keeps its work until its own thread runs it.
final class SimulatedRunLoop {
    /// One call that runs the loop. Calls can nest, and end innermost first.
    final class Run {
        static let latestNumber: Atomic<Int> = Atomic(0)

        let number: Int = latestNumber.add(1, ordering: .relaxed).newValue
        unowned(unsafe) let thread: SimulatedThread
        /// Whether XCTest is waiting. It runs the loop a tenth of a second at a time until it is stopped, and the model
        /// makes that one long run.
        let isForExpectations: Bool
        let isInsideMainQueueJob: Bool
        var timeout: Alarm?
        var result: CFRunLoopRunResult?
        var hasHandledSource: Bool = false

        fileprivate init(on thread: SimulatedThread, isForExpectations: Bool) {
            self.thread = thread
            self.isForExpectations = isForExpectations
            isInsideMainQueueJob = thread.place.isInMainQueueJob
        }
    }

    let pointer: Pointer
    let isMain: Bool
    var timerCount: Int = 0
    /// The thread that last ran it.
    private(set) weak var thread: SimulatedThread?
    private(set) var runs: [Run] = []
    fileprivate var callouts: JobList = JobList()
    /// Holds the loop, so that another thread's loop cannot get the same address.
    private let object: CFRunLoop

    init(_ pointer: Pointer) {
        self.pointer = pointer
        object = Unmanaged.fromOpaque(pointer).takeUnretainedValue()
        isMain = pointer == system_CFRunLoopGetMain()
    }

    var hasNoWork: Bool { timerCount == 0 && callouts.isEmpty }
    var isRunningOutside: Bool { !isMain && CFRunLoopIsWaiting(object) }

    func submit(_ origin: Job.Origin, _ work: Job.Work) {
        guard !isMain else { return Job(origin, on: simulator.queues.main, work).submit() }
        callouts.append(Job(origin, work))
        simulator.watches.check(pointer)
    }

    /// As for real, a run that ends at its first source does not end for a timer or a performed block.
    func didHandleSource() {
        guard let run = runs.last else { return }
        run.hasHandledSource = true
        simulator.watches.check(pointer)
    }

    func stop() {
        for run in runs where run === runs.last || run.isForExpectations { run.result = .stopped }
        simulator.watches.check(pointer)
    }

    /// A real thread's stop arrives late, through the inbox, so it spares the runs that began after the one numbered
    /// `latest`. XCTest's runs are stopped regardless: XCTest may have just missed a fulfilment, and runs the loop
    /// again if it has to.
    func stopFromOutside(upTo latest: Int) {
        // While the real main thread is outside, the stop is meant for the real loop.
        guard !isMain || runs.first?.thread.role == .test else { return }
        let innermost = runs.last { $0.number <= latest }
        for run in runs where run === innermost || run.isForExpectations { run.result = .stopped }
        simulator.watches.check(pointer)
    }

    fileprivate func begin(_ run: Run) {
        thread = run.thread
        runs.append(run)
        guard isMain else {
            RunLoopTable.known[pointer] = true
            return
        }
        if run.isInsideMainQueueJob {
            simulator.queues.main.mainThreadOrder.runsInsideQueueJobs += 1
        } else {
            simulator.queues.main.mainThreadOrder.beginRun()
        }
    }

    func end(_ run: Run) {
        runs.removeAll { $0 === run }
        run.timeout?.take()
        if isMain, run.isInsideMainQueueJob { simulator.queues.main.mainThreadOrder.runsInsideQueueJobs -= 1 }
        // An outer run may have been waiting for this one to end.
        simulator.watches.check(pointer)
    }
}

extension SimulatedThread {
    func isEmpty(_ loop: SimulatedRunLoop, in mode: Pointer) -> Bool {
        !loop.isMain && loop.hasNoWork && !expectations.isWaiting && system__CFRunLoopFinished(loop.pointer, mode)
    }

    /// Returns `nil` if the loop has to run for real.
    func runLoop(in mode: Pointer, seconds: Double, returnsAfterSource: Bool) -> CFRunLoopRunResult? {
        let clock = simulator.clock
        guard let loop = simulator.runLoops[isMain ? system_CFRunLoopGetMain() : system_CFRunLoopGetCurrent()] else {
            return nil
        }
        let endDate = clock.date + seconds
        let waiter = expectations.current
        let deadline = waiter.map(\.deadline) ?? clock.deadline(after: Span(seconds: seconds))
        let reason: Wait = waiter.map { $0.deadline == nil ? .asyncTest : .expectations } ?? .runLoop
        if deadline == clock.now { owner.polling.countYield() }

        let run = SimulatedRunLoop.Run(on: self, isForExpectations: waiter != nil)
        run.timeout = Alarm.set(.timeout, for: deadline) {
            run.result = run.result ?? .timedOut
            simulator.watches.check(loop.pointer)
        }
        let isOver = { run.result != nil || returnsAfterSource && waiter == nil && run.hasHandledSource }
        loop.begin(run)
        if loop.isMain {
            lendMainThread(as: reason) { loop.runs.last === run && isOver() }
        } else {
            runOwn(loop, in: mode, run, as: reason, until: isOver)
        }
        guard !isDismissed else {
            expectations.timeOutAll()
            return .timedOut
        }
        loop.end(run)
        if run.result == .timedOut { clock.reach(endDate) }
        return run.result ?? .handledSource
    }

    private func lendMainThread(as reason: Wait, until isOver: @escaping () -> Bool) {
        let (main, owner) = (simulator.queues.main, owner)
        // Another simulation's job may have to be left behind with its thread, so that goes to a thread of the pool.
        let mayRunJobs = place.queues.count == 1 && owner?.chooser == nil
        // Looking is a system call, so it waits until something real may be under way.
        let hasRealWork = { [self] in
            role == .test && simulator.queues.main.mainThreadOrder.runsInsideQueueJobs == 0
                && owner.map { !$0.agenda.realWork.isEmpty || $0.polling.hasTakenTime } == true && RealMainQueue.hasWork
        }
        let mustResume = { isOver() || hasRealWork() }
        repeat {
            place.lendMainThread()
            var isResuming = false
            while true {
                let watch = simulator.watches.add(system_CFRunLoopGetMain(), until: mustResume) {
                    isResuming = true
                    Job(.wait(reason), on: main, resuming: self).submit()
                }
                simulator.watches.check(system_CFRunLoopGetMain())
                let job = block(on: CurrentWait(reason: reason, watch: watch)) {
                    mayRunJobs && !isResuming && $0.queue === main && $0.thread == nil && $0.owner === owner
                }
                guard let job, runNested(job) else { break }
            }
            guard !isDismissed else { return }
            place.didGetMainThreadBack()
            if hasRealWork() {
                place.isInMainQueueJob = true
                guard asUser(RealMainQueue.drain) else { return }
                place.isInMainQueueJob = false
                simulator.runLoops.mainQueueDidRunJob()
            }
        } while !isOver()
    }

    /// Runs a job of the loop, apart from the wait that is running the loop. Returns `false` if it was dismissed.
    private func runNested(_ job: Job) -> Bool {
        let (waits, chain) = (exchange(&expectations, with: ExpectationWaits()), chain)
        // The waiting code has lent out its place on the main queue, so the nested job starts with no queues.
        let outerPlace = job.queue == nil ? nil : exchange(&place, with: ThreadPlace())
        defer { (expectations, self.chain) = (waits, chain) }
        guard run(job) else { return false }
        if let outerPlace { place = outerPlace }
        return true
    }

    /// The run also ends when the loop has nothing left to wait for.
    private func runOwn(
        _ loop: SimulatedRunLoop, in mode: Pointer, _ run: SimulatedRunLoop.Run, as reason: Wait,
        until isOver: @escaping () -> Bool
    ) {
        while !isOver() {
            _ = wait(reason, for: loop.pointer, until: nil) {
                isOver() || !loop.callouts.isEmpty || self.isEmpty(loop, in: mode)
            }
            guard !isDismissed else { return }
            guard !loop.callouts.isEmpty else {
                run.result = isOver() ? run.result : .finished
                return
            }
            // As for real, a stop takes effect after the work that was already there.
            for _ in 0..<loop.callouts.count {
                guard loop.callouts.popFirst().map(runNested) ?? true else { return }
            }
        }
    }
}
#endif
