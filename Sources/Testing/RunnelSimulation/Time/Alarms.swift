#if os(Linux)
import RunnelTesting

/// Something that the model does at a moment of virtual time.
final class Alarm {
    enum Kind {
        /// Submits a job.
        case timer
        /// Ends a thread's wait.
        case timeout
        /// Rings after all else that is due at its moment, real work included.
        case last
    }

    nonisolated(unsafe) private static var setCount: Int64 = 0

    let kind: Kind
    /// Of two alarms for one moment, the lower rank rings first.
    let rank: Int64
    let cause: SimulationTrace.EventID?
    /// An alarm whose time is `nil` never rings, but its action can still be taken.
    @exclusivity(unchecked) fileprivate(set) var time: Span?
    /// These two are `nil` once the alarm has rung or been cancelled. The action runs none of the user's code.
    @exclusivity(unchecked) private(set) var owner: SimulationRun?
    @exclusivity(unchecked) private var action: (() -> Void)?

    private init(_ kind: Kind, rank: Int64, time: Span?, owner: SimulationRun, _ action: @escaping () -> Void) {
        self.kind = kind
        self.rank = rank
        self.time = time
        self.owner = owner
        self.action = action
        cause = owner.observations.cause
    }

    /// Alarms rank in the order in which they were set. A timer's ticks all keep the `rank` of its first.
    @discardableResult
    static func set(
        _ kind: Kind, for time: Span?, rank: Int64? = nil, owner: SimulationRun = simulator.owner,
        _ action: @escaping () -> Void
    ) -> Alarm {
        setCount += 1
        let rank = rank ?? (kind == .last ? setCount | 1 << 62 : setCount)
        let alarm = Alarm(kind, rank: rank, time: time, owner: owner, action)
        if time != nil {
            owner.agenda.alarmCount += 1
            owner.agenda.alarms.insert(alarm)
        }
        return alarm
    }

    var isPending: Bool { owner != nil }
    var isDue: Bool { time ?? .max <= simulator.clock.now }

    /// Cancels the alarm, and returns its action if it had not rung.
    @discardableResult
    func take() -> (() -> Void)? {
        guard let owner = owner.take() else { return nil }
        if time != nil {
            owner.agenda.alarmCount -= 1
            owner.agenda.alarms.countCancellation()
        }
        return action.take()
    }
}

/// Pending alarms, earliest first. It only stores them, and runs no action.
final class Alarms {
    /// A cancelled alarm stays until it comes first, or until such alarms are the majority.
    @exclusivity(unchecked) private var heap: TimeHeap<Alarm> = TimeHeap()
    @exclusivity(unchecked) private var cancelledCount: Int = 0
    @exclusivity(unchecked) private(set) var count: Int = 0

    var first: Alarm? {
        while count > 0 {
            let alarm = heap.entries[0].element
            if alarm.isPending { return alarm }
            cancelledCount = max(cancelledCount - 1, 0)
            removeFirst()
        }
        return nil
    }

    /// In no useful order.
    var pending: [Alarm] { heap.entries.map(\.element).filter(\.isPending) }

    func moveFirst(to other: Alarms) {
        guard let alarm = first else { return }
        removeFirst()
        other.insert(alarm)
    }

    func moveAll(to other: Alarms) {
        guard count > 0 else { return }
        let alarms = pending
        (heap, count, cancelledCount) = (TimeHeap(), 0, 0)
        for alarm in alarms { other.insert(alarm) }
    }

    func postpone(by span: Span) {
        guard count > 0, span != 0 else { return }
        for alarm in pending { alarm.time! += span }
        moveAll(to: self)
    }

    fileprivate func insert(_ alarm: Alarm) {
        count += 1
        heap.insert(alarm, time: alarm.time!, rank: alarm.rank)
    }

    fileprivate func countCancellation() {
        cancelledCount += 1
        if cancelledCount > 64, cancelledCount > count / 2 { moveAll(to: self) }
    }

    private func removeFirst() {
        count -= 1
        heap.removeFirst()
    }
}
#endif
