/// The family of operators that deliver on a scheduler: a queue of events. Those that also wait add an ``Alarm``.
///
/// An event is queued from any thread, falls due when a scheduled action runs, and is delivered inside the gate once
/// there is demand. The action carries no event, and only lets the oldest one out, so events keep their order on a
/// concurrent queue. Actions hold the stage weakly, so a cancel frees everything at once, however far off they are.
@usableFromInline
final class ScheduledStage<Output, Failure: Error, Context: Scheduler>: Stage<Output, Failure> {
    @usableFromInline typealias Time = Context.SchedulerTimeType

    @usableFromInline
    enum Event {
        case value(Output)
        case completion(Completion)
    }

    @usableFromInline let scheduler: PinnedScheduler<Context>
    @usableFromInline let lock: Lock = Lock()

    // Guarded by the lock. An event is released only after it has left the queue.
    @usableFromInline @exclusivity(unchecked) var events: Queue<Event> = Queue()
    /// How many events at the head of the queue have had their turn on the scheduler.
    @usableFromInline @exclusivity(unchecked) var dueCount: Int = 0
    @usableFromInline @exclusivity(unchecked) var isStalled: Bool = false

    /// Set once, so that posting an event allocates nothing of its own.
    @usableFromInline @exclusivity(unchecked) var releaseOnSchedule: () -> Void = {}

    @inlinable
    init(
        _ name: StaticString, _ subscriber: some Subscriber<Output, Failure>, on scheduler: Context,
        options: Context.SchedulerOptions?
    ) {
        self.scheduler = PinnedScheduler(scheduler, options: options)
        super.init(name, subscriber)
        whenRequested { _ in }
        releaseOnSchedule = { [weak self] in
            guard let self else { return }
            self.serially { self.releaseEvent() }
        }
    }

    /// Sets what else happens on a request. Call it before the stage starts.
    @usableFromInline
    func whenRequested(_ handler: @escaping (Subscribers.Demand) -> Void) {
        subscription.handlers.request = { demand in
            if self.lock.withLock({ exchange(&self.isStalled, with: false) }) {
                self.schedule { $0.deliverDueEvents() }
            }
            if demand != .none { handler(demand) }
        }
    }

    /// Runs `action` inside the gate, on the scheduler, at `time` or else as soon as possible.
    @usableFromInline
    func schedule(at time: Time? = nil, tolerance: Time.Stride? = nil, _ action: @escaping (ScheduledStage) -> Void) {
        scheduler.schedule(at: time, tolerance: tolerance) { [weak self] in
            guard let self else { return }
            serially { action(self) }
        }
    }

    /// Subscribes to `upstream`, passing requests up and each event to `handler`.
    @inlinable
    func followEvents<P: Publisher>(of upstream: P, _ handler: @escaping (Event) -> Void)
    where P.Output == Output, P.Failure == Failure {
        if let monitor = Diagnostics.monitor { monitorQueue(with: monitor) }
        subscribe(to: upstream, through: addSlot(.follower)) { value in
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
        if case .value? = events.first, !subscription.takeDemand() {
            isStalled = true
            return nil
        }
        dueCount -= 1
        return events.popFirst()
    }
}
