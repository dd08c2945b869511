#if os(Linux)
import CRunnelSeam
import CoreFoundation
import Foundation

/// The run loops that simulations have met, with their timers and sources.
///
/// A real thread can give a simulated loop a block or a timer, but cannot move a timer that is already on it.
final class RunLoopTable {
    private struct ScheduledTimer {
        let timer: CFRunLoopTimer
        let loop: SimulatedRunLoop
        var alarm: Alarm?
    }

    private struct AddedSource {
        let source: CFRunLoopSource
        let loop: SimulatedRunLoop
        var isSignalled: Bool = false
    }

    /// The loops that a simulated thread other than the main one has run.
    static let known: KnownObjects = KnownObjects(didChange: seam_set_has_run_loops)

    private let main: SimulatedRunLoop = SimulatedRunLoop(system_CFRunLoopGetMain())
    private var others: [Pointer: SimulatedRunLoop] = [:]
    private var timers: [Pointer: ScheduledTimer] = [:]
    private var sources: [Pointer: AddedSource] = [:]

    /// Returns `nil` for a loop that a real thread is running.
    subscript(pointer: Pointer) -> SimulatedRunLoop? {
        guard pointer != main.pointer else { return main }
        let loop = others[pointer] ?? SimulatedRunLoop(pointer)
        others[pointer] = loop
        return loop.isRunningOutside ? nil : loop
    }

    /// Takes a block or a timer that a real thread gives to a simulated thread's loop. Returns `false` for any other loop.
    static func addFromOutside(to pointer: Pointer, block: Pointer?, timer: Pointer?) -> Bool {
        guard known[pointer] else { return false }
        let (block, object) = (
            block.map(Block.init), timer.map { Unmanaged<CFRunLoopTimer>.fromOpaque($0).takeUnretainedValue() }
        )
        let delay = object.map { CFRunLoopTimerGetNextFireDate($0) - CFAbsoluteTimeGetCurrent() }
        return simulator.inbox.post(to: nil) {
            guard let loop = simulator.runLoops[pointer] else { return }
            if let block { loop.submit(.runLoopBlock, .block(block)) }
            guard let timer, let object, let delay else { return }
            CFRunLoopTimerSetNextFireDate(object, simulator.clock.date + delay)
            simulator.runLoops.add(timer: timer, to: loop)
        }
    }

    /// Passes on a real thread's stop, which is also how it ends a wait for an expectation that it has fulfilled.
    static func stopFromOutside(_ pointer: Pointer) {
        let isMain = pointer == system_CFRunLoopGetMain()
        guard let run = simulator.inbox.outermostRun, isMain || known[pointer] else { return }
        let latest = SimulatedRunLoop.Run.latestNumber.load(ordering: .relaxed)
        simulator.inbox.post(to: run) { simulator.runLoops[pointer]?.stopFromOutside(upTo: latest) }
    }

    func mainQueueDidRunJob() {
        main.didHandleSource()
    }

    func forgetRuns(of thread: SimulatedThread) {
        for loop in [main] + others.values {
            for run in loop.runs where run.thread === thread { loop.end(run) }
        }
        simulator.queues.main.letJobsThrough()
    }

    /// The loop of a pooled thread, or of one that has ended, has nobody left to run it.
    func forgetUnusedLoops() {
        guard !others.isEmpty else { return }
        let before = others.keys
        others = others.filter {
            $1.thread.map { simulator.threads.blocked[ObjectIdentifier($0)] } ?? nil != nil
        }
        for pointer in before where others[pointer] == nil { Self.known[pointer] = false }
        let isForgotten = { [others] (loop: SimulatedRunLoop) in !loop.isMain && others[loop.pointer] == nil }
        for (pointer, scheduled) in timers where isForgotten(scheduled.loop) { remove(timer: pointer) }
        sources = sources.filter { !isForgotten($1.loop) }
    }

    // MARK: Timers

    func add(timer pointer: Pointer, to loop: SimulatedRunLoop) {
        let timer = Unmanaged<CFRunLoopTimer>.fromOpaque(pointer).takeUnretainedValue()
        guard CFRunLoopTimerIsValid(timer), timers[pointer] == nil else { return }
        timers[pointer] = ScheduledTimer(timer: timer, loop: loop)
        loop.timerCount += 1
        move(timer: pointer, to: CFRunLoopTimerGetNextFireDate(timer))
    }

    func move(timer pointer: Pointer, to date: TimeInterval) {
        arm(timer: pointer, at: simulator.clock.deadline(atDate: date))
    }

    @discardableResult
    func remove(timer pointer: Pointer) -> CFRunLoopTimer? {
        guard let scheduled = timers.removeValue(forKey: pointer) else { return nil }
        scheduled.alarm?.take()
        scheduled.loop.timerCount -= 1
        simulator.watches.check(scheduled.loop.pointer)
        return scheduled.timer
    }

    /// Returns the timers, for the caller to invalidate.
    func removeTimers(of run: SimulationRun) -> [CFRunLoopTimer] {
        timers.filter { $1.alarm?.owner === run }.keys.compactMap(remove)
    }

    private func arm(timer pointer: Pointer, at deadline: Span?, rank: Int64? = nil) {
        guard let scheduled = timers[pointer] else { return }
        scheduled.alarm?.take()
        let (timer, loop) = (scheduled.timer, scheduled.loop)
        let seconds = CFRunLoopTimerGetInterval(timer)
        let interval = seconds > 0 ? Span(seconds: seconds).map { max($0.snappedToRoundDelay(), 1) } : nil
        timers[pointer]?.alarm = Alarm.set(.timer, for: deadline, rank: rank) { [self] in
            guard let alarm = timers[pointer]?.alarm else { return }
            simulator.clock.reach(CFRunLoopTimerGetNextFireDate(timer))
            loop.submit(.timer(interval: interval), .closure { self.fire(timer, for: alarm, every: interval) })
        }
    }

    /// Runs as the user's code. Ticks that were missed are skipped.
    private func fire(_ timer: CFRunLoopTimer, for alarm: Alarm, every interval: Span?) {
        let pointer = Unmanaged.passUnretained(timer).toOpaque()
        // This is false once the timer has been moved or removed.
        let isDue = { SimulatedThread.withCurrent { _ in self.timers[pointer]?.alarm === alarm } == true }
        guard isDue() else { return }
        if CFRunLoopTimerIsValid(timer) { TimerCallout.call(timer) }
        guard isDue() else { return }
        guard CFRunLoopTimerIsValid(timer),
            let next = SimulatedThread.withCurrent({ _ in interval.flatMap(alarm.nextTick)?.next }) ?? nil
        else { return CFRunLoopTimerInvalidate(timer) }
        SimulatedThread.withCurrent { _ in
            CFRunLoopTimerSetNextFireDate(timer, simulator.clock.date + (next - simulator.clock.now).inSeconds)
            arm(timer: pointer, at: next, rank: alarm.rank)
        }
    }

    // MARK: Sources that the program signals itself

    func setLoop(ofSource pointer: Pointer, to loop: SimulatedRunLoop?) {
        let source = Unmanaged<CFRunLoopSource>.fromOpaque(pointer).takeUnretainedValue()
        if let old = sources.removeValue(forKey: pointer) { simulator.watches.check(old.loop.pointer) }
        sources[pointer] = loop.map { AddedSource(source: source, loop: $0) }
    }

    /// Returns `false` if the source is on no simulated loop.
    func signal(source pointer: Pointer) -> Bool {
        guard let added = sources[pointer], !added.loop.isRunningOutside else { return false }
        guard !added.isSignalled else { return true }
        sources[pointer]?.isSignalled = true
        added.loop.submit(
            .runLoopSource,
            .closure { [self] in
                guard SimulatedThread.withCurrent({ _ in sources[pointer]?.isSignalled = false }) ?? nil != nil,
                    CFRunLoopSourceIsValid(added.source)
                else { return }
                var context = CFRunLoopSourceContext()
                CFRunLoopSourceGetContext(added.source, &context)
                if context.version == 0 { context.perform?(context.info) }
                SimulatedThread.withCurrent { _ in added.loop.didHandleSource() }
            })
        return true
    }
}

/// The function that a timer calls. CoreFoundation does not give it out, so its place is learnt from a timer of our own.
enum TimerCallout {
    static let offset: Int? = {
        let callout: CFRunLoopTimerCallBack = { _, _ in }
        guard let timer = CFRunLoopTimerCreate(nil, 0, 0, 0, 0, callout, nil) else { return nil }
        let address = Unmanaged.passUnretained(timer).toOpaque()
        return withExtendedLifetime(timer) {
            stride(from: 0, to: system_malloc_usable_size(address), by: MemoryLayout<UInt>.size).first {
                address.load(fromByteOffset: $0, as: UInt.self) == unsafeBitCast(callout, to: UInt.self)
            }
        }
    }()

    static func call(_ timer: CFRunLoopTimer) {
        var context = CFRunLoopTimerContext()
        CFRunLoopTimerGetContext(timer, &context)
        let address = Unmanaged.passUnretained(timer).toOpaque()
        seam_timer_callout(address, offset!)?(address, context.info)
    }
}
#endif
