import Synchronization

/// Lets one thread at a time deliver events. Unlike a ``Lock``, it is held while user code runs.
///
/// The owner may enter again, so a send from inside a delivery nests. Another sender waits, unless that would close a
/// cycle of gates; see ``ParkingLot``. Work that must not wait, such as a request or a cancel, is left with the owner
/// as an errand.
@usableFromInline
struct Gate: ~Copyable, Sendable {
    /// Zero when free; otherwise the owner's thread and the two flags.
    @usableFromInline let word: Atomic<UInt>

    @inlinable static var hasWaiters: UInt { 0b01 }
    @inlinable static var hasErrand: UInt { 0b10 }
    @inlinable static func owner(in word: UInt) -> UInt { word & ~(hasWaiters | hasErrand) }

    @inlinable
    init() {
        word = Atomic(0)
    }

    @usableFromInline var isOwnedByCurrentThread: Bool {
        Gate.owner(in: word.load(ordering: .relaxed)) == currentThread()
    }

    /// Whether nobody is inside. If so, whoever enters next sees all that the caller has done.
    var isFree: Bool {
        word.compareExchange(expected: 0, desired: 0, ordering: .acquiringAndReleasing).exchanged
    }

    /// Runs `delivery` inside the gate, then `errand` outside it if one was left in the meantime.
    @inlinable @inline(__always)
    func pass<Result>(_ delivery: () -> Result, errand: () -> Void = {}) -> Result {
        let isOutermost = enter()
        let result = delivery()
        if isOutermost && leave() { errand() }
        return result
    }

    /// Runs `work` inside the gate if it is free, and otherwise leaves an errand. It never waits and never nests, so
    /// work that asks for itself again becomes a loop.
    @inlinable
    func whenFree(_ work: () -> Void) {
        while enterOrLeaveErrand() {
            work()
            if !leave() { return }
        }
    }

    /// Returns `true` if the caller became the owner and must leave, and `false` if it is nested.
    @inlinable @inline(__always)
    func enter() -> Bool {
        let thread = currentThread()
        let (entered, seen) = word.compareExchange(expected: 0, desired: thread, ordering: .acquiring)
        return entered || (Gate.owner(in: seen) != thread && waitToEnter(as: thread))
    }

    /// Frees the gate, and returns whether an errand was left.
    @inlinable @inline(__always)
    func leave() -> Bool {
        let last = word.exchange(0, ordering: .acquiringAndReleasing)
        if last & Gate.hasWaiters != 0 { wakeWaiters() }
        return last & Gate.hasErrand != 0
    }

    @usableFromInline
    func enterOrLeaveErrand() -> Bool {
        var seen: UInt = 0
        while true {
            let desired = seen == 0 ? currentThread() : seen | Gate.hasErrand
            let (done, original) = word.compareExchange(
                expected: seen, desired: desired, ordering: .acquiringAndReleasing)
            if done { return seen == 0 }
            seen = original
        }
    }

    @usableFromInline @inline(never)
    func waitToEnter(as owner: UInt) -> Bool {
        withUnsafePointer(to: self) { gate in
            while !word.compareExchange(expected: 0, desired: owner, ordering: .acquiring).exchanged {
                guard ParkingLot.wait(for: gate) else { return false }
            }
            return true
        }
    }

    @usableFromInline @inline(never)
    func wakeWaiters() {
        withUnsafePointer(to: self) { ParkingLot.wakeThreads(waitingFor: $0) }
    }
}
