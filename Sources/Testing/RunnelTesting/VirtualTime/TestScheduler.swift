import Runnel

/// A scheduler whose time moves only when a test moves it.
///
///     let scheduler = TestScheduler()
///     let model = SearchViewModel(scheduler: AnyScheduler(scheduler))
///     model.query = "dune"
///     scheduler.advance(by: .milliseconds(300))
///
/// Any thread may schedule work. The work runs inside ``advance(by:)``, ``advance(to:)`` and ``run(limit:)``, on their
/// caller's thread: earliest first, and at equal times in the order it was scheduled.
public final class TestScheduler: Scheduler, Sendable {
    /// A point in virtual time.
    public typealias SchedulerTimeType = AnyScheduler.SchedulerTimeType

    /// This scheduler takes no options.
    public typealias SchedulerOptions = Never

    /// How many actions may arise and run at one instant before time is taken to be stuck.
    private static let stallLimit: Int = 1_000_000

    private let agenda: Locked<Agenda> = Locked(Agenda())

    /// Creates a scheduler at time zero.
    public init() {}

    /// The virtual time that has passed.
    public var elapsed: Duration { now.sinceOrigin.duration }

    /// How many actions, timers and sleeping tasks are waiting for their time.
    public var pendingCount: Int { agenda.withLock { $0.count } }

    // MARK: Moving time

    /// Moves time on by `step`, running the work that falls due, and any that this work adds, along the way.
    ///
    /// With no step, it runs the work that is due now.
    ///
    /// - Precondition: `step` is not negative, and the work does not add more work for the same instant without end.
    public func advance(by step: Duration = .zero) {
        require(step >= .zero, "Time cannot go back, but the step is \(step).")
        runWork(until: now.sinceOrigin + Agenda.Time(step))
    }

    /// Moves time on until ``elapsed`` is `time`, running the work that falls due along the way.
    ///
    /// - Precondition: `time` has not passed.
    public func advance(to time: Duration) {
        require(time >= elapsed, "Time cannot go back from \(elapsed) to \(time).")
        runWork(until: Agenda.Time(time))
    }

    /// Moves time on until no work is left.
    ///
    /// - Parameter limit: How many actions may run, beyond those that are pending now.
    /// - Throws: ``TestFailure`` if there is still work after that, as there is while a timer repeats.
    public func run(limit: Int = 100_000) throws {
        var count = -pendingCount
        while count < limit, let action = agenda.withLock({ $0.next(by: nil) }) {
            action()
            count += 1
        }
        guard pendingCount > 0 else { return }
        throw TestFailure(
            .neverIdle,
            """
            The scheduler is still busy at \(now.sinceOrigin), past its limit of \(limit) actions. A timer may be \
            repeating without end: cancel it, or use advance(by:).
            """)
    }

    private func runWork(until deadline: Agenda.Time) {
        var instant: Agenda.Time?
        var allowance = 0
        while case (let action?, let time, let count) = agenda.withLock({ ($0.next(by: deadline), $0.now, $0.count) }) {
            allowance = time == instant ? allowance - 1 : count + Self.stallLimit
            instant = time
            require(allowance > 0, "Time is stuck at \(time): an action keeps scheduling more for that instant.")
            action()
        }
    }

    // MARK: Scheduler

    /// The current virtual time.
    public var now: SchedulerTimeType { SchedulerTimeType(sinceOrigin: agenda.withLock { $0.now }) }

    /// Zero. Work runs exactly on time, whatever tolerance it allows.
    public var minimumTolerance: AnyScheduler.Stride { 0 }

    /// Queues `action` for the current time. It runs at the next advance, never inline.
    public func schedule(options: Never?, _ action: @escaping () -> Void) {
        enqueue(at: 0, action)
    }

    /// Queues `action` for `date`, or for the current time if that has passed.
    public func schedule(
        after date: SchedulerTimeType, tolerance: AnyScheduler.Stride, options: Never?, _ action: @escaping () -> Void
    ) {
        enqueue(at: date.sinceOrigin, action)
    }

    /// Queues `action` for `date` and then every `interval`, until the result is cancelled or freed.
    public func schedule(
        after date: SchedulerTimeType, interval: AnyScheduler.Stride, tolerance: AnyScheduler.Stride, options: Never?,
        _ action: @escaping () -> Void
    ) -> any Cancellable {
        let ticket = enqueue(at: date.sinceOrigin, every: interval, action)
        return AnyCancellable { [weak self] in self?.cancel(ticket) }
    }

    // MARK: For the rest of the module

    /// When the earliest pending work is due.
    var nextTime: Agenda.Time? { agenda.withLock { $0.nextTime } }

    @discardableResult
    func enqueue(
        at time: Agenda.Time, every period: Agenda.Time? = nil, isUrgent: Bool = false,
        _ action: @escaping () -> Void
    ) -> Agenda.Ticket {
        agenda.withLock { $0.add(at: time, every: period, isUrgent: isUrgent, action) }
    }

    /// Queues `action` for `time`, unless that has been reached.
    func enqueue(ifBefore time: Agenda.Time, _ action: @escaping () -> Void) -> Agenda.Ticket? {
        agenda.withLock { $0.now < time ? $0.add(at: time, every: nil, isUrgent: false, action) : nil }
    }

    func cancel(_ ticket: Agenda.Ticket) {
        _ = agenda.withLock { $0.remove(ticket) }
    }

    func cancelAll() {
        _ = agenda.withLock { $0.removeAll() }
    }
}
