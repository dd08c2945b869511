#if os(Linux)
/// Something that the model does at a moment of virtual time.
final class Alarm {
    enum Kind {
        /// Submits a job. It is dropped when the body ends.
        case timer
        /// Ends a thread's wait. It still rings after the body ends, so that the thread lets go of what it holds.
        case timeout
        /// Rings after all else that is due at its moment, real work included.
        case last
    }

    let kind: Kind
    let cause: SimulationTrace.EventID?
    /// It runs none of the user's code. It is `nil` once the alarm has rung or been cancelled.
    @exclusivity(unchecked) fileprivate(set) var action: (() -> Void)?

    fileprivate init(_ kind: Kind, cause: SimulationTrace.EventID?, _ action: @escaping () -> Void) {
        self.kind = kind
        self.cause = cause
        self.action = action
    }
}

/// The pending alarms: earliest first, and in the order in which they were set. It calls nobody.
struct Alarms {
    private struct Slot {
        let time: Span
        let rank: UInt64
        let alarm: Alarm

        func precedes(_ other: Slot) -> Bool { time == other.time ? rank < other.rank : time < other.time }
    }

    /// A binary heap. A cancelled alarm stays until it reaches the top, or until such alarms are the majority.
    private var slots: [Slot] = []
    private var setCount: UInt64 = 0
    private var cancelledCount: Int = 0
    /// What a trace puts a new alarm down to.
    var cause: SimulationTrace.EventID?

    var first: (time: Span, alarm: Alarm)? {
        mutating get {
            while let top = slots.first, top.alarm.action == nil { removeTop() }
            return slots.first.map { ($0.time, $0.alarm) }
        }
    }

    /// An alarm for never rings only if it is taken.
    @discardableResult
    mutating func set(_ kind: Alarm.Kind, for time: Span?, _ action: @escaping () -> Void) -> Alarm {
        let alarm = Alarm(kind, cause: cause, action)
        setCount += 1
        if let time { insert(Slot(time: time, rank: kind == .last ? setCount | 1 << 63 : setCount, alarm: alarm)) }
        return alarm
    }

    /// Cancels `alarm`, and returns its action if it had not rung.
    @discardableResult
    mutating func take(_ alarm: Alarm?) -> (() -> Void)? {
        guard let action = alarm?.action.take() else { return nil }
        cancelledCount += 1
        if cancelledCount > 64, cancelledCount > slots.count / 2 { sweep() }
        return action
    }

    /// Cancels all but the timeouts, and returns their actions.
    mutating func takeTimers() -> [() -> Void] {
        defer { sweep() }
        return slots.compactMap { $0.alarm.kind == .timeout ? nil : $0.alarm.action.take() }
    }

    private mutating func sweep() {
        let live = slots.filter { $0.alarm.action != nil }
        (slots, cancelledCount) = ([], 0)
        for slot in live { insert(slot) }
    }

    private mutating func insert(_ slot: Slot) {
        var index = slots.count
        slots.append(slot)
        while index > 0, slot.precedes(slots[(index - 1) / 2]) {
            slots.swapAt(index, (index - 1) / 2)
            index = (index - 1) / 2
        }
    }

    private mutating func removeTop() {
        cancelledCount = max(cancelledCount - 1, 0)
        slots.swapAt(0, slots.count - 1)
        slots.removeLast()
        var index = 0
        while case var child = 2 * index + 1, child < slots.count {
            if child + 1 < slots.count, slots[child + 1].precedes(slots[child]) { child += 1 }
            guard slots[child].precedes(slots[index]) else { return }
            slots.swapAt(index, child)
            index = child
        }
    }
}
#endif
