import Synchronization

/// The subscribers of a ``Broadcaster``, in the order in which they came.
///
/// Senders walk the list inside the gate, with no lock and no reference counting. Joining and leaving take the lock
/// and never wait for the gate; a seat that leaves during a walk is kept alive until the walk is over.
@usableFromInline
class Roster {
    @usableFromInline
    class Seat {
        @usableFromInline final let next: Atomic<Unmanaged<Seat>?> = Atomic(nil)
        @exclusivity(unchecked) fileprivate final var previous: Unmanaged<Seat>?

        @inlinable init() {}
    }

    @usableFromInline final let gate: Gate = Gate()
    @usableFromInline final let lock: Lock = Lock()
    @usableFromInline final let first: Atomic<Unmanaged<Seat>?> = Atomic(nil)
    @exclusivity(unchecked) private var last: Unmanaged<Seat>?
    @exclusivity(unchecked) private var retired: [Seat] = []

    @inlinable init() {}

    /// Runs `body` inside the gate, where the seats may be walked.
    @inlinable @inline(__always)
    final func serially(_ body: () -> Void) {
        gate.pass(body) { freeRetiredSeats() }
    }

    @inlinable @inline(__always)
    final func forEachSeat(_ visit: (Seat) -> Void) {
        var cursor = first.load(ordering: .acquiring)
        while let seat = cursor {
            cursor = seat._withUnsafeGuaranteedRef { seat in
                visit(seat)
                return seat.next.load(ordering: .acquiring)
            }
        }
    }

    /// The caller holds the lock.
    @usableFromInline
    final func append(_ seat: Seat) {
        let added = Unmanaged.passRetained(seat)
        seat.previous = last
        setSeat(after: last, to: added)
        last = added
    }

    @usableFromInline
    final func remove(_ seat: Seat) {
        lock.withLock {
            // The seat keeps its own `next`, so a walk that stands on it can go on.
            let next = seat.next.load(ordering: .relaxed)
            setSeat(after: seat.previous, to: next)
            if let next { next.takeUnretainedValue().previous = seat.previous } else { last = seat.previous }
        }
        let removed = Unmanaged.passUnretained(seat).takeRetainedValue()
        if gate.isFree { return }
        lock.withLock { retired.append(removed) }
        freeRetiredSeats()
    }

    @usableFromInline
    final func freeRetiredSeats() {
        var freed: [[Seat]] = []
        gate.whenFree { freed.append(lock.withLock { exchange(&retired, with: []) }) }
        letGo(freed)
    }

    private func setSeat(after previous: Unmanaged<Seat>?, to seat: Unmanaged<Seat>?) {
        guard let previous else { return first.store(seat, ordering: .releasing) }
        previous.takeUnretainedValue().next.store(seat, ordering: .releasing)
    }
}
