/// The mechanism behind operators that deliver on a scheduler: a queue of events, and one alarm.
///
/// A scheduled action carries no event; it lets the oldest one out. So events keep their order on a concurrent queue.
/// Actions hold the relay weakly, so a cancel frees everything at once, however far off they are.
@usableFromInline
final class Relay<Output, Failure: Error, Context: Scheduler>: Stage<Output, Failure> {
    @usableFromInline typealias Time = Context.SchedulerTimeType

    @usableFromInline
    enum Event {
        case value(Output)
        case completion(Completion)
    }

    private struct Alarm {
        /// Tells the alarm that is set from those that it replaced.
        var serial: Int = 0
        var action: (() -> Void)?
        var timer: (any Cancellable)?
    }

    @usableFromInline let scheduler: PinnedScheduler<Context>
    @usableFromInline let lock: Lock = Lock()
    @usableFromInline @exclusivity(unchecked) var events: Queue<Event> = Queue()
    /// How many events at the head of the queue have had their turn on the scheduler.
    @usableFromInline @exclusivity(unchecked) var dueCount: Int = 0
    @usableFromInline @exclusivity(unchecked) var isStalled: Bool = false
    @exclusivity(unchecked) private var alarm: Alarm = Alarm()
    @exclusivity(unchecked) private var isAlarmDisabled: Bool = false

    /// Made once, so that posting an event allocates nothing of its own.
    @usableFromInline @exclusivity(unchecked) var releaseOnSchedule: () -> Void = {}

    @inlinable
    init(
        _ name: StaticString,
        _ downstream: AnySubscriber<Output, Failure>,
        on scheduler: Context,
        options: Context.SchedulerOptions?
    ) {
        self.scheduler = PinnedScheduler(scheduler, options: options)
        super.init(name, downstream, emptyRequest: .allowed)
        link.handlers.close = { self.disableAlarm() }
        whenRequested { _ in }
        releaseOnSchedule = { [weak self] in
            guard let self else { return }
            self.serially { self.releaseEvent() }
        }
    }

    /// Sets what else happens on a request. Call it before the relay starts.
    @usableFromInline
    func whenRequested(_ handler: @escaping (Subscribers.Demand) -> Void) {
        link.handlers.request = { demand in
            if self.lock.withLock({ exchange(&self.isStalled, with: false) }) {
                self.schedule { $0.deliverDueEvents() }
            }
            if demand != .none { handler(demand) }
        }
    }

    /// Runs `action` inside the gate, on the scheduler, at `time` or else as soon as possible.
    @usableFromInline
    func schedule(at time: Time? = nil, tolerance: Time.Stride? = nil, _ action: @escaping (Relay) -> Void) {
        scheduler.schedule(at: time, tolerance: tolerance) { [weak self] in
            guard let self else { return }
            serially { action(self) }
        }
    }

    // MARK: Events

    /// Subscribes to `upstream`, passing requests up and each event to `handler`.
    @inlinable
    func followEvents<P: Publisher>(of upstream: P, _ handler: @escaping (Event) -> Void)
    where P.Output == Output, P.Failure == Failure {
        subscribe(to: upstream, through: Inlet(.follower, of: link)) { value in
            handler(.value(value))
            return .none
        } completion: { completion in
            handler(.completion(completion))
        }
    }

    /// Delivers `event` on the scheduler, at `time` or else as soon as possible.
    @inlinable
    func post(_ event: Event, at time: Time? = nil, tolerance: Time.Stride? = nil) {
        enqueue(event)
        scheduler.schedule(at: time, tolerance: tolerance, releaseOnSchedule)
    }

    /// Fixes the event's place in the order. It calls nobody, so the caller may hold a lock.
    @inlinable
    func enqueue(_ event: Event) {
        lock.withLock { events.append(event) }
    }

    /// Lets one more event out. Call it inside the gate, on the scheduler.
    @inlinable
    func releaseEvent() {
        lock.withLock { dueCount += 1 }
        deliverDueEvents()
    }

    @inlinable
    func deliverDueEvents() {
        while let event = lock.withLock({ nextDueEvent() }) {
            switch event {
            case .value(let value): emitRequestingExtra(value)
            case .completion(let completion): complete(completion)
            }
        }
    }

    @inlinable
    func nextDueEvent() -> Event? {
        guard dueCount > 0 else { return nil }
        if case .value? = events.first, !link.take() {
            isStalled = true
            return nil
        }
        dueCount -= 1
        return events.popFirst()
    }

    // MARK: Alarm

    /// Replaces the alarm with one that runs `action` inside the gate after `interval`.
    @usableFromInline
    func setAlarm(after interval: Time.Stride, repeats: Bool = false, _ action: @escaping () -> Void) {
        guard let replaced = lock.withLock({ isAlarmDisabled ? nil : replaceAlarm(with: action) }) else { return }
        let serial = replaced.serial + 1
        let timer = scheduler.schedule(every: interval) { [weak self] in self?.ring(serial, repeats: repeats) }
        let isStillSet = lock.withLock {
            if alarm.serial == serial { alarm.timer = timer }
            return alarm.serial == serial
        }
        if !isStillSet { timer.cancel() }
        replaced.timer?.cancel()
        letGo(replaced)
    }

    /// Stops the alarm for good.
    @usableFromInline
    func disableAlarm() {
        let stopped = lock.withLock {
            isAlarmDisabled = true
            return replaceAlarm(with: nil)
        }
        stopped.timer?.cancel()
        letGo(stopped)
    }

    private func ring(_ serial: Int, repeats: Bool) {
        serially {
            let rung: Alarm? = lock.withLock {
                guard alarm.serial == serial else { return nil }
                return repeats ? alarm : replaceAlarm(with: nil)
            }
            if !repeats { rung?.timer?.cancel() }
            rung?.action?()
        }
    }

    private func replaceAlarm(with action: (() -> Void)?) -> Alarm {
        let next = Alarm(serial: alarm.serial + 1, action: action)
        return exchange(&alarm, with: next)
    }
}
