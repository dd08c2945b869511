#if os(Linux)
import CRunnelSeam

/// A timer source or a user-data source that was made in the simulation.
///
/// The real source keeps its suspension and cancellation, but is never armed and has no handlers. Events add up in
/// `pending` until the source is active, and at most one job is on its way to the handler. Sources of files, sockets and
/// signals are not simulated, and call their handlers outside.
final class SimulatedSource {
    /// The user's references. With the last one the source stops, as a real one does.
    private var referenceCount: Int = 1
    private let object: Retained
    private let type: UnsafeRawPointer
    private unowned(unsafe) let simulator: Simulator

    private var handlers: [seam_handler: Job.Work] = [:]
    private var timer: (deadline: Span, interval: Span?)?
    private var alarm: Alarm?
    private var pending: UInt = 0
    private var isCancelled: Bool = false
    private var isDelivering: Bool = false

    /// What the running handler is told.
    private(set) var data: UInt = 0

    init?(_ source: Pointer, of type: UnsafeRawPointer, in simulator: Simulator) {
        let types = [system_timer_type(), system_add_type(), system_or_type(), system_replace_type()]
        guard types.contains(Pointer(mutating: type)) else { return nil }
        object = Retained(source)
        self.type = type
        self.simulator = simulator
    }

    /// Returns the handler that it replaces.
    func set(_ kind: seam_handler, to block: Pointer?) -> Job.Work? {
        defer { deliver() }
        return exchange(&handlers[kind], with: block.map { .block(Block(copying: $0)) })
    }

    func setEventHandler(_ function: seam_function?) {
        let source = object.pointer
        handlers[.event] = function.map { function in .closure { function(system_dispatch_get_context(source)) } }
        // A sleep with a tolerance is a timer source.
        if let function, Library(holding: unsafeBitCast(function, to: Pointer.self)) == .swiftRuntime {
            simulator.currentTaskSleeps(until: alarm)
        }
    }

    func setTimer(at when: UInt64, interval: UInt64) {
        let interval = interval < Span.horizon ? max(Span(interval).unrounded, 1) : nil
        pending = 0
        arm(at: simulator.clock.deadline(atDispatchTime: when), interval: interval)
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
        simulator.alarms.take(alarm)
        deliver()
    }

    /// Returns the handlers if that was the last reference.
    func countReference(_ change: Int) -> [Job.Work] {
        referenceCount += change
        guard referenceCount == 0 else { return [] }
        simulator.sources[object.pointer] = nil
        simulator.alarms.take(alarm)
        return isCancelled ? [] : Array(exchange(&handlers, with: [:]).values)
    }

    /// Lets a source that outlives the simulation be set again, or cancelled, for real.
    func makeReal() {
        simulator.alarms.take(alarm)
        guard !isCancelled else { return }
        if case .block(let block) = handlers[.event] {
            system_dispatch_source_set_event_handler(object.pointer, block.pointer)
        }
        if case .block(let block) = handlers[.cancel] {
            system_dispatch_source_set_cancel_handler(object.pointer, block.pointer)
        }
    }

    private func arm(at deadline: Span?, interval: Span?) {
        simulator.alarms.take(alarm)
        timer = deadline.map { ($0, interval) }
        guard !isCancelled else { return }
        alarm = simulator.alarms.set(.timer, for: deadline) { [weak self] in self?.merge(1) }
    }

    private var hasSomethingToSay: Bool {
        isCancelled ? !handlers.isEmpty : handlers[.registration] != nil || pending != 0 && handlers[.event] != nil
    }

    private var isActive: Bool { seam_suspensions(object.pointer) == 0 }

    private func deliver() {
        guard hasSomethingToSay, !exchange(&isDelivering, with: true) else { return }
        simulator.watches.add(object.pointer) {
            self.isActive
        } then: { [self] in
            let queue = simulator.queue(seam_target(object.pointer) ?? system_dispatch_get_global_queue(0, 0))
            let job = Job(.source(interval: timer?.interval), on: queue, .closure(callHandler))
            job.completion = { [self] in
                isDelivering = false
                deliver()
            }
            queue.submit(job)
        }
        simulator.watches.check(object.pointer)
    }

    /// Runs as the user's code, so the handlers that it takes are also released there.
    private func callHandler() {
        guard let (handler, spent) = SimulatedThread.withCurrent({ _ in takeHandler() }) else { return }
        withExtendedLifetime(spent) { handler?.perform() }
    }

    private func takeHandler() -> (Job.Work?, spent: [seam_handler: Job.Work]) {
        guard isActive, hasSomethingToSay else { return (nil, [:]) }
        if isCancelled { return (handlers[.cancel], exchange(&handlers, with: [:])) }
        if let registration = handlers.removeValue(forKey: .registration) { return (registration, [:]) }
        data = exchange(&pending, with: 0)
        if let (deadline, interval) = timer, let interval {
            let ticks = (simulator.clock.now - deadline) / interval + 1
            data = UInt(ticks)
            arm(at: deadline + ticks * interval, interval: interval)
        }
        return (handlers[.event], [:])
    }
}

extension SimulatedThread {
    /// Lets go of `value` as the user's code, since a `deinit` may run.
    func release<Value>(_ value: consuming Value) {
        var value: Value? = value
        _ = asUser { _ = value.take() }
    }
}
#endif
