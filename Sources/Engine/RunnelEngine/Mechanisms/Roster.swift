import Synchronization

/// The subscribers of a ``Broadcaster``, in the order in which they came.
///
/// Senders walk the list inside the gate, with no lock and no reference counting. Joining and leaving take the lock
/// and never wait for the gate; a seat that is given up during a walk is kept until the walk is over.
@usableFromInline
class Roster {
    @usableFromInline typealias Place = UnsafeMutablePointer<Seat>

    /// Noncopyable and reached by pointer, so that what it holds is borrowed where it lies and never retained.
    @usableFromInline
    struct Seat: ~Copyable {
        @usableFromInline let listener: Listener
        /// A `SubscriberBox` of the broadcaster's types.
        @usableFromInline let subscriber: AnyObject
        /// The subject, which lives as long as it has subscribers.
        fileprivate let owner: AnyObject?
        @usableFromInline let next: Atomic<Place?> = Atomic(nil)
        fileprivate let previous: Atomic<Place?>

        @inlinable @inline(__always)
        borrowing func lend(to visit: (Listener, AnyObject) -> Void) {
            visit(listener, subscriber)
        }
    }

    /// Hears each request. It stands in for a virtual method, which the compiler would not specialise.
    final let requested: (Roster, Listener, _ subscriber: AnyObject) -> Void

    @usableFromInline final let gate: Gate = Gate()
    @usableFromInline final let lock: Lock = Lock()
    @usableFromInline final let first: Atomic<Place?> = Atomic(nil)
    @exclusivity(unchecked) private var last: Place?
    @exclusivity(unchecked) private var retired: [Place] = []

    @usableFromInline
    init(requested: @escaping (Roster, Listener, AnyObject) -> Void) {
        self.requested = requested
    }

    /// Runs `body` inside the gate, where the seats may be walked.
    @inlinable @inline(__always)
    final func serially(_ body: () -> Void) {
        gate.pass(body) { freeRetiredSeats() }
    }

    @inlinable @inline(__always)
    final func forEachSeat(_ visit: (Listener, _ subscriber: AnyObject) -> Void) {
        var cursor = first.load(ordering: .acquiring)
        while let place = cursor {
            place.pointee.lend(to: visit)
            cursor = place.pointee.next.load(ordering: .acquiring)
        }
    }

    /// The caller holds the lock.
    @usableFromInline
    final func append(_ listener: Listener, subscriber: AnyObject, owner: AnyObject?) {
        let place = Place.allocate(capacity: 1)
        place.initialize(to: Seat(listener: listener, subscriber: subscriber, owner: owner, previous: Atomic(last)))
        listener.membership = Listener.Membership(roster: self, place: place, subscriber: subscriber)
        setPlace(after: last, to: place)
        last = place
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
