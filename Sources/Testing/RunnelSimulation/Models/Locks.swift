#if os(Linux)
import CRunnelSeam
import Foundation
import Runnel

/// A lock that knows who has it: `NSLock` and its kin, a pthread mutex or read-write lock, or Swift's `Mutex`.
struct SystemLock {
    /// Stands for the holder of a lock that readers have, since such a lock does not record its readers.
    fileprivate static let readers: Int32 = -1

    let address: Pointer
    let kind: seam_lock_kind

    /// The kernel's number for the thread that is in the way, or zero.
    fileprivate var holder: Int32 {
        switch kind {
        case .mutex: seam_mutex_owner(mutex)
        case .futex: seam_futex_owner(address)
        case .reading: seam_rwlock_writer(address)
        case .writing: seam_rwlock_has_readers(address) ? Self.readers : seam_rwlock_writer(address)
        }
    }

    /// Whether taking the lock twice on one thread deadlocks. Any other kind lets its holder in again, or reports the
    /// mistake.
    fileprivate var blocksItsHolder: Bool { kind == .mutex && seam_mutex_is_plain(mutex) }

    /// Unlocks a lock whose holder a failure has left behind for ever. A singleton's lock would otherwise fail every
    /// later schedule too.
    fileprivate func freeIfAbandoned() {
        guard simulator.threads.isWithdrawn(holder) else { return }
        if kind == .mutex { seam_free_mutex(mutex) }
        if kind == .futex { seam_free_futex(address) }
    }

    private var mutex: UnsafeMutablePointer<pthread_mutex_t> { address.assumingMemoryBound(to: pthread_mutex_t.self) }
}

/// Locks and condition variables, which are also `NSCondition` and an operation's `waitUntilFinished`.
extension SimulatedThread {
    var awaitedLock: (address: Pointer, holder: SimulatedThread?)? {
        wantedLock.map { lock in (lock.address, simulator.threads.blocked.values.first { $0.id == lock.holder }) }
    }

    /// Waits for as long as the lock is with a simulated thread. A real thread will let go by itself.
    /// Returns `false` if the deadline came first.
    func wait(for lock: SystemLock, until time: timespec?) -> Bool {
        let deadline = time.flatMap(simulator.clock.deadline)
        wantedLock = lock
        defer { wantedLock = nil }
        lock.freeIfAbandoned()
        while case let holder = lock.holder, mustWait(for: holder, of: lock) {
            let isFree = wait(.lock, for: nil, until: deadline) { lock.holder != holder }
            if isDismissed { return time == nil }
            if !isFree { return false }
        }
        return true
    }

    private func mustWait(for holder: Int32, of lock: SystemLock) -> Bool {
        switch holder {
        case 0: false
        case id: lock.blocksItsHolder
        case SystemLock.readers: !simulator.threads.blocked.isEmpty
        default: simulator.threads.controls(holder)
        }
    }

    /// Unlocks the mutex and waits. Returns whether it was signalled.
    func wait(
        forCondition condition: Pointer, unlocking mutex: UnsafeMutablePointer<pthread_mutex_t>, until time: timespec?
    ) -> Bool {
        let waiter = Conditions.addWaiter(for: condition, on: self)
        pthread_mutex_unlock(mutex)
        _ = wait(.condition, for: condition, until: time.flatMap(simulator.clock.deadline)) {
            !Conditions.isWaiting(waiter)
        }
        return !Conditions.remove(waiter)
    }
}

/// The simulated threads that wait on a condition variable. Any thread may signal one.
enum Conditions {
    final class Waiter {
        fileprivate let condition: Pointer
        fileprivate let thread: ObjectIdentifier

        fileprivate init(condition: Pointer, thread: SimulatedThread) {
            self.condition = condition
            self.thread = ObjectIdentifier(thread)
        }
    }

    private static let waiters: Locked<[Waiter]> = Locked([])

    static func addWaiter(for condition: Pointer, on thread: SimulatedThread) -> Waiter {
        let waiter = Waiter(condition: condition, thread: thread)
        waiters.withLock { $0.append(waiter) }
        seam_count_condition_waiters(1)
        return waiter
    }

    static func isWaiting(_ waiter: Waiter) -> Bool {
        waiters.withLock { $0.contains { $0 === waiter } }
    }

    /// Returns whether `waiter` was still waiting.
    static func remove(_ waiter: Waiter) -> Bool {
        remove(upTo: 1) { $0 === waiter }
    }

    /// Returns whether it woke a thread.
    static func signal(_ condition: Pointer, wakesAll: Bool) -> Bool {
        remove(upTo: wakesAll ? .max : 1) { $0.condition == condition }
    }

    static func forget(_ thread: SimulatedThread) {
        _ = remove(upTo: .max) { $0.thread == ObjectIdentifier(thread) }
    }

    private static func remove(upTo limit: Int, where matches: (Waiter) -> Bool) -> Bool {
        var count = 0
        waiters.withLock {
            $0.removeAll { waiter in
                guard count < limit, matches(waiter) else { return false }
                count += 1
                return true
            }
        }
        seam_count_condition_waiters(-count)
        return count > 0
    }
}
#endif
