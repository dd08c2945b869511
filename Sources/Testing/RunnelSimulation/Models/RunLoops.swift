#if os(Linux)
import CRunnelSeam
import CoreFoundation
import Foundation

/// One thread's run loop, with all its modes as one.
///
/// The main loop's timers and blocks are jobs on the main queue, and running it lets go of that queue for a while. Any
/// other loop keeps them until its own thread runs it.
final class SimulatedRunLoop {
    /// One call that runs the loop. Those on the main loop can nest, and end innermost first.
    final class Run {
        /// XCTest runs the loop in short spells until it is stopped. One long spell does the same with less work.
        let isForExpectations: Bool
        var result: CFRunLoopRunResult?
        var hasHandledWork: Bool = false

        init(isForExpectations: Bool) {
            self.isForExpectations = isForExpectations
        }
    }

    let pointer: Pointer
    var runs: [Run] = []
    var callouts: JobList = JobList()
    var timerCount: Int = 0
    /// Its thread has left the simulation.
    var isReal: Bool = false

    init(_ pointer: Pointer) {
        self.pointer = pointer
    }

    var isMain: Bool { pointer == system_CFRunLoopGetMain() }
    var isEmpty: Bool { timerCount == 0 && callouts.isEmpty }
}

/// The run loops and timers that a simulation has met.
struct RunLoopTable {
    fileprivate struct ScheduledTimer {
        let timer: Timer
        let loop: SimulatedRunLoop
        var alarm: Alarm?
    }

    fileprivate var loops: [Pointer: SimulatedRunLoop] = [:]
    fileprivate var timers: [Pointer: ScheduledTimer] = [:]
    fileprivate var main: SimulatedRunLoop?

    func takeCallouts() -> [Any] {
        loops.values.filter { !$0.callouts.isEmpty }.map { exchange(&$0.callouts, with: JobList()) }
    }
}

extension Simulator {
    /// Returns `nil` for a loop that runs outside.
    func runLoop(_ pointer: Pointer) -> SimulatedRunLoop? {
        if let loop = runLoops.loops[pointer] { return loop.isReal ? nil : loop }
        let loop = SimulatedRunLoop(pointer)
        runLoops.loops[pointer] = loop
        if loop.isMain { runLoops.main = loop }
        return loop
    }

    func submit(_ origin: Job.Origin, _ work: Job.Work, to loop: SimulatedRunLoop) {
        let job = Job(origin, on: loop.isMain ? mainQueue : nil, work)
        if let queue = job.queue { return queue.submit(job) }
        loop.callouts.append(job)
        watches.check(loop.pointer)
    }

    /// As for real, a run that ends at its first work does not end for a timer or a performed block.
    func mainQueueDidRun(_ job: Job) {
        guard let loop = runLoops.main, let run = loop.runs.last else { return }
        if case .timer = job.origin { return }
        run.hasHandledWork = run.hasHandledWork || job.origin != .runLoopBlock
        watches.check(loop.pointer)
    }

    func stop(_ loop: SimulatedRunLoop) {
        for run in loop.runs where run === loop.runs.last || run.isForExpectations { run.result = .stopped }
        watches.check(loop.pointer)
    }

    // MARK: Timers

    /// Returns `false` for a timer that is not Foundation's.
    func add(timer pointer: Pointer, to loop: SimulatedRunLoop) -> Bool {
        var context = CFRunLoopTimerContext()
        CFRunLoopTimerGetContext(Unmanaged<CFRunLoopTimer>.fromOpaque(pointer).takeUnretainedValue(), &context)
        guard let info = context.info, context.retain == nil else { return false }
        let timer = Unmanaged<Timer>.fromOpaque(info).takeUnretainedValue()
        guard timer.isValid, runLoops.timers[pointer] == nil else { return true }
        runLoops.timers[pointer] = RunLoopTable.ScheduledTimer(timer: timer, loop: loop)
        loop.timerCount += 1
        move(timer: pointer, to: timer.fireDate.timeIntervalSinceReferenceDate)
        return true
    }

    func move(timer pointer: Pointer, to date: TimeInterval) {
        arm(timer: pointer, at: clock.deadline(atDate: date))
    }

    func invalidate(timer pointer: Pointer) {
        guard let scheduled = runLoops.timers.removeValue(forKey: pointer) else { return }
        alarms.take(scheduled.alarm)
        scheduled.loop.timerCount -= 1
        watches.check(scheduled.loop.pointer)
    }

    private func arm(timer pointer: Pointer, at deadline: Span?) {
        guard let scheduled = runLoops.timers[pointer] else { return }
        alarms.take(scheduled.alarm)
        let timer = scheduled.timer
        let interval = timer.timeInterval > 0 ? Span(seconds: timer.timeInterval).map { max($0.unrounded, 1) } : nil
        runLoops.timers[pointer]?.alarm = alarms.set(.timer, for: deadline) { [self] in
            let alarm = runLoops.timers[pointer]?.alarm
            // Each is false once the timer has been moved or invalidated.
            let isDue = { SimulatedThread.withCurrent { _ in self.runLoops.timers[pointer]?.alarm === alarm } == true }
            let fire = {
                if isDue() { timer.fire() }
                guard isDue(), let deadline, let interval else { return }
                _ = SimulatedThread.withCurrent { _ in self.repeat(timer, pointer, from: deadline, every: interval) }
            }
            clock.reach(timer.fireDate.timeIntervalSinceReferenceDate)
            submit(.timer(interval: interval), .closure(fire), to: scheduled.loop)
        }
    }

    /// Ticks that were missed are skipped.
    private func `repeat`(_ timer: Timer, _ pointer: Pointer, from deadline: Span, every interval: Span) {
        let next = deadline + ((clock.now - deadline) / interval + 1) * interval
        timer.fireDate = Date(timeIntervalSinceReferenceDate: clock.date + (next - clock.now).inSeconds)
        arm(timer: pointer, at: next)
    }
}

extension SimulatedThread {
    func isEmpty(_ loop: SimulatedRunLoop, in mode: Pointer) -> Bool {
        !loop.isMain && loop.isEmpty && expectationWaits.isEmpty && system__CFRunLoopFinished(loop.pointer, mode)
    }

    /// Returns `nil` if the loop has to run for real.
    func runLoop(in mode: Pointer, seconds: Double, returnsAfterWork: Bool) -> CFRunLoopRunResult? {
        guard let loop = simulator.runLoop(isMain ? system_CFRunLoopGetMain() : system_CFRunLoopGetCurrent()) else {
            return nil
        }
        // A thread that only serves ports and sockets, as the one behind `Process` does, has to be a real one.
        if role == .dedicated, queues.isEmpty, loop.isEmpty, !system__CFRunLoopFinished(loop.pointer, mode) {
            loop.isReal = true
            leave()
            return nil
        }

        let endDate = simulator.clock.date + seconds
        var deadline = simulator.clock.deadline(after: Span(seconds: seconds))
        let expectations = expectationWaits.last.flatMap { $0.deadline ?? .max > simulator.clock.now ? $0 : nil }
        if let expectations { deadline = expectations.deadline }
        let kind: Wait = expectations.map { $0.deadline == nil ? .asyncTest : .expectations } ?? .runLoop

        let run = SimulatedRunLoop.Run(isForExpectations: expectations != nil)
        let timeout = simulator.alarms.set(.timeout, for: deadline) { [simulator] in
            run.result = run.result ?? .timedOut
            simulator.watches.check(loop.pointer)
        }
        loop.runs.append(run)
        if loop.isMain {
            runMain(loop, run, as: kind, returnsAfterWork: returnsAfterWork && expectations == nil)
        } else {
            runOwn(loop, run, as: kind)
        }
        guard !isDismissed else {
            abandonExpectationWaits()
            return .timedOut
        }
        loop.runs.removeLast()
        simulator.alarms.take(timeout)
        if run.result == .timedOut { simulator.clock.reach(endDate) }
        // An outer run may have been waiting for this one to end.
        simulator.watches.check(loop.pointer)
        return run.result ?? .handledSource
    }

    private func runMain(_ loop: SimulatedRunLoop, _ run: SimulatedRunLoop.Run, as kind: Wait, returnsAfterWork: Bool) {
        let main = simulator.mainQueue
        let isOver = { loop.runs.last === run && (run.result != nil || returnsAfterWork && run.hasHandledWork) }
        repeat {
            main.leave()
            simulator.watches.add(loop.pointer, until: isOver) {
                main.submit(Job(.wait(kind), on: main, .resume(self)))
            }
            block(on: kind)
        } while !isDismissed && !isOver()
    }

    /// The run also ends when the loop's last timer or block has gone.
    private func runOwn(_ loop: SimulatedRunLoop, _ run: SimulatedRunLoop.Run, as kind: Wait) {
        var hadWork = false
        while run.result == nil {
            hadWork = hadWork || !loop.isEmpty
            _ = wait(kind, for: loop.pointer, until: nil) { [hadWork] in
                run.result != nil || !loop.callouts.isEmpty || hadWork && loop.isEmpty && !run.isForExpectations
            }
            guard !isDismissed else { return }
            if let job = loop.callouts.popFirst() {
                hadWork = true
                let waits = exchange(&expectationWaits, with: [])
                guard self.run(job) else { return }
                expectationWaits = waits
            } else if run.result == nil {
                run.result = .finished
            }
        }
    }
}
#endif
