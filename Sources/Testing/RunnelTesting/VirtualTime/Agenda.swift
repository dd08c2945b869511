import Runnel

/// A test scheduler's time and pending work, earliest first. It calls nobody.
struct Agenda {
    typealias Time = AnyScheduler.Stride
    typealias Action = () -> Void

    /// Identifies a piece of work, and ranks it among others that are due at the same time.
    typealias Ticket = Int64

    private struct Slot {
        let time: Time
        let ticket: Ticket

        func precedes(_ other: Slot) -> Bool {
            (time.nanoseconds, ticket) < (other.time.nanoseconds, other.ticket)
        }
    }

    /// A binary heap. The slot of cancelled work stays until it reaches the top.
    private var slots: [Slot] = []
    private var work: [Ticket: (period: Time?, action: Action)] = [:]
    private var ticketsIssued: Ticket = 0

    private(set) var now: Time = 0

    var count: Int { work.count }

    /// When the earliest work is due.
    var nextTime: Time? {
        mutating get {
            while let top = slots.first, work[top.ticket] == nil { removeTop() }
            return slots.first?.time
        }
    }

    /// Adds work for `time`, or for now if that has passed. Urgent work goes ahead of the rest at its time.
    mutating func add(at time: Time, every period: Time?, isUrgent: Bool, _ action: @escaping Action) -> Ticket {
        ticketsIssued += 1
        let ticket = isUrgent ? .min + ticketsIssued : ticketsIssued
        // Time could never get past a timer with no period, so it gets the 0.1 ms that Foundation would give it.
        work[ticket] = (period.map { $0 > 0 ? $0 : .microseconds(100) }, action)
        insert(Slot(time: max(time, now), ticket: ticket))
        return ticket
    }

    /// Returns the action, for the caller to release outside its lock.
    mutating func remove(_ ticket: Ticket) -> Action? {
        work.removeValue(forKey: ticket)?.action
    }

    /// Returns the actions, for the caller to release outside its lock.
    mutating func removeAll() -> [Action] {
        defer { (slots, work) = ([], [:]) }
        return work.values.map(\.action)
    }

    /// Moves time to the earliest work and returns it. If none is due by `deadline`, moves time there instead.
    mutating func next(by deadline: Time?) -> Action? {
        guard let time = nextTime, time <= deadline ?? time, let (period, action) = work[slots[0].ticket] else {
            now = max(now, deadline ?? now)
            return nil
        }
        let ticket = slots[0].ticket
        removeTop()
        now = time
        if let period, time + period > time {
            insert(Slot(time: time + period, ticket: ticket))
        } else {
            work[ticket] = nil
        }
        return action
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
