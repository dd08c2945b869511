import Synchronization

/// The subscribers of a ``Broadcaster``, in the order in which they came.
///
/// Senders walk the list inside the gate, with no lock and no reference counting. Joining and leaving take the lock
/// and never wait for the gate; a seat that is given up during a walk is kept until the walk is over.
@usableFromInline
class Roster {
    @usableFromInline typealias Place = UnsafeMutablePointer<Seat>

    /// Noncopyable and reached by pointer, so that its member is borrowed where it lies and never retained.
    @usableFromInline
    struct Seat: ~Copyable {
        @usableFromInline let member: AnyObject
        @usableFromInline let next: Atomic<Place?> = Atomic(nil)
        fileprivate let previous: Atomic<Place?>

        @inlinable @inline(__always)
        borrowing func lendMember(to visit: (AnyObject) -> Void) {
            visit(member)
        }
    }

    @usableFromInline final let gate: Gate = Gate()
    @usableFromInline final let lock: Lock = Lock()
    @usableFromInline final let first: Atomic<Place?> = Atomic(nil)
    @exclusivity(unchecked) private var last: Place?
    @exclusivity(unchecked) private var retired: [Place] = []

    @inlinable init() {}

    /// Runs `body` inside the gate, where the seats may be walked.
    @inlinable @inline(__always)
    final func serially(_ body: () -> Void) {
        gate.pass(body) { freeRetiredSeats() }
    }

    @inlinable @inline(__always)
    final func forEachMember(_ visit: (AnyObject) -> Void) {
        var cursor = first.load(ordering: .acquiring)
        while let place = cursor {
            place.pointee.lendMember(to: visit)
            cursor = place.pointee.next.load(ordering: .acquiring)
        }
    }

    /// The caller holds the lock.
    @usableFromInline
    final func append(_ member: AnyObject) -> Place {
        let place = Place.allocate(capacity: 1)
        place.initialize(to: Seat(member: member, previous: Atomic(last)))
        setPlace(after: last, to: place)
        last = place
        return place
    }

    @usableFromInline
    final func remove(at place: Place) {
        lock.withLock {
            // The seat keeps its own `next`, so a walk that stands on it can go on.
            let previous = place.pointee.previous.load(ordering: .relaxed)
            let next = place.pointee.next.load(ordering: .relaxed)
            setPlace(after: previous, to: next)
            if let next { next.pointee.previous.store(previous, ordering: .relaxed) } else { last = previous }
        }
        if gate.isFree { return free(place) }
        lock.withLock { retired.append(place) }
        freeRetiredSeats()
    }

    @usableFromInline
    final func freeRetiredSeats() {
        var unreachable: [Place] = []
        gate.whenFree { unreachable += lock.withLock { exchange(&retired, with: []) } }
        unreachable.forEach(free)
    }

    private func free(_ place: Place) {
        place.deinitialize(count: 1)
        place.deallocate()
    }

    private func setPlace(after previous: Place?, to place: Place?) {
        guard let previous else { return first.store(place, ordering: .releasing) }
        previous.pointee.next.store(place, ordering: .releasing)
    }
}
