#if os(Linux)
import CRunnelSeam

/// A timer source or a user-data source that was made in a simulation.
///
/// The real source keeps its suspension and cancellation, but is never armed and has no handlers. Events add up in
/// `pending` until the source is active, and at most one job is on its way to the handler.
final class SimulatedSource {
    private let object: Retained
    private let type: UnsafeRawPointer

    private var handlers: [seam_handler: Job.Work] = [:]
    private var isBarrier: Bool = false
    private var interval: Span?
    /// The alarm is kept after it has rung, since the next tick is counted from it.
    private var alarm: Alarm?
    private var pending: UInt = 0
    private var isCancelled: Bool = false
    private var isDelivering: Bool = false

    /// What the running handler is told.
    private(set) var data: UInt = 0

    init?(_ source: Pointer, of type: UnsafeRawPointer) {
        let types = [system_timer_type(), system_add_type(), system_or_type(), system_replace_type()]
        guard types.contains(Pointer(mutating: type)) else { return nil }
        object = Retained(source)
        self.type = type
    }

    /// Returns the handler that it replaces.
    func set(_ kind: seam_handler, to block: Pointer?) -> Job.Work? {
        defer { deliver() }
        if kind == .event { isBarrier = block.map(seam_is_barrier_item) ?? false }
        return exchange(&handlers[kind], with: block.map { .block(Block(copying: $0)) })
    }

    func setEventHandler(_ function: seam_function?) {
        let source = object.pointer
        handlers[.event] = function.map { function in .closure { function(system_dispatch_get_context(source)) } }
        // A sleep with a tolerance is a timer source.
        if let function, Library(holding: unsafeBitCast(function, to: Pointer.self)) == .swiftRuntime {
            simulator.tasks.currentTaskSleeps(until: alarm)
        }
    }

    func setTimer(at deadline: Span?, interval: UInt64) {
        self.interval = interval < Span.horizon ? max(Span(interval).snappedToRoundDelay(), 1) : nil
        pending = 0
        arm(at: deadline)
    }

    func merge(_ value: UInt) {
        switch Pointer(mutating: type) {
        case system_add_type(): pending &+= value
        case system_or_type(): pending |= value
        default: pending = value
        }
        deliver()
    }

    func cancel() {
        isCancelled = true
        alarm?.take()
        deliver()
    }

    /// Stops the source if the program has released its last reference, as a real source stops. Returns the handlers to
    /// release then.
    func stopIfReleased() -> [Job.Work] {
        guard seam_references(object.pointer) == 1 else { return [] }
        simulator.sources[object.pointer] = nil
        alarm?.take()
        return isCancelled ? [] : Array(exchange(&handlers, with: [:]).values)
    }

    private func arm(at deadline: Span?, rank: Int64? = nil) {
        alarm?.take()
        guard !isCancelled else { return }
        alarm = Alarm.set(.timer, for: deadline, rank: rank) { [weak self] in self?.merge(1) }
    }

    private var hasHandlerToCall: Bool {
        isCancelled ? !handlers.isEmpty : handlers[.registration] != nil || pending != 0 && handlers[.event] != nil
    }

    private var isActive: Bool { seam_suspensions(object.pointer) == 0 }

    private func deliver() {
        guard hasHandlerToCall, !exchange(&isDelivering, with: true) else { return }
        simulator.watches.add(object.pointer) {
            self.isActive
        } then: { [self] in
            let queue = seam_target(object.pointer).map { simulator.queues[$0] } ?? simulator.queues.defaultGlobal
            let job = Job(.source(interval: interval), on: queue, isBarrier: isBarrier, .closure(callHandler))
            job.completion = { [self] in
                isDelivering = false
                deliver()
            }
            job.submit()
        }
        simulator.watches.check(object.pointer)
    }

    /// Runs as the user's code, so the handlers that it takes are also released there.
    private func callHandler() {
        guard let (handler, spent) = SimulatedThread.withCurrent({ _ in takeHandler() }) else { return }
        withExtendedLifetime(spent) { handler?.perform() }
    }

    private func takeHandler() -> (Job.Work?, spent: [Job.Work]) {
        // The last reference may have gone outside, unseen.
        let released = stopIfReleased()
        guard isActive, hasHandlerToCall else { return (nil, released) }
        if isCancelled { return (handlers[.cancel], Array(exchange(&handlers, with: [:]).values)) }
        if let registration = handlers.removeValue(forKey: .registration) { return (registration, []) }
        data = exchange(&pending, with: 0)
        if let alarm, let interval, let (ticks, next) = alarm.nextTick(every: interval) {
            data = UInt(ticks)
            arm(at: next, rank: alarm.rank)
        }
        return (handlers[.event], [])
    }
}

extension Alarm {
    /// For a repeating timer whose alarm has rung: how many ticks have fallen due, and when the next does.
    func nextTick(every interval: Span) -> (count: Span, next: Span)? {
        let now = simulator.clock.now
        return time.map { min($0, now) }.map { time in
            let count = (now - time) / interval + 1
            return (count, time + count * interval)
        }
    }
}
#endif
