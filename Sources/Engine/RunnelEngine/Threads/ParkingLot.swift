import Foundation
import Synchronization

/// Where threads sleep until a ``Gate`` is free. It knows who waits for whom, so it can refuse a wait that would
/// deadlock.
enum ParkingLot {
    private struct Waiter {
        let gate: UnsafePointer<Gate>
        let wakeUp: DispatchSemaphore = DispatchSemaphore(value: 0)
    }

    private static let lock: NSLock = NSLock()
    nonisolated(unsafe) private static var waiters: [UInt: Waiter] = [:]

    /// Most owners leave within this many looks at the gate, which is far cheaper than sleeping.
    private static let looksBeforeSleeping: Int = 200

    /// Waits until `gate` is worth trying again.
    ///
    /// Returns `false` at once if the gate's owner is waiting, directly or not, for a gate that the caller owns. That
    /// owner cannot run before the caller leaves, so the caller may deliver as if it were nested.
    static func wait(for gate: UnsafePointer<Gate>) -> Bool {
        for _ in 0..<looksBeforeSleeping where gate.pointee.word.load(ordering: .relaxed) == 0 { return true }

        let thread = currentThread()
        let waiter = Waiter(gate: gate)
        lock.lock()
        let wouldDeadlock = leads(from: gate, to: thread)
        let sleeps = !wouldDeadlock && askToBeWoken(by: gate)
        if sleeps { waiters[thread] = waiter }
        lock.unlock()

        if sleeps { waiter.wakeUp.wait() }
        return !wouldDeadlock
    }

    static func wakeThreads(waitingFor gate: UnsafePointer<Gate>) {
        lock.lock()
        let woken = waiters.filter { $0.value.gate == gate }
        for thread in woken.keys { waiters[thread] = nil }
        lock.unlock()
        for waiter in woken.values { waiter.wakeUp.signal() }
    }

    /// Follows owners and the gates they wait for. It ends, because no wait that closes a cycle is ever recorded.
    private static func leads(from gate: UnsafePointer<Gate>, to thread: UInt) -> Bool {
        var gate = gate
        while true {
            let owner = Gate.owner(in: gate.pointee.word.load(ordering: .acquiring))
            if owner == thread { return true }
            guard let next = waiters[owner]?.gate else { return false }
            gate = next
        }
    }

    /// Returns `false` if the gate changed hands first.
    private static func askToBeWoken(by gate: UnsafePointer<Gate>) -> Bool {
        let seen = gate.pointee.word.load(ordering: .relaxed)
        guard seen != 0 else { return false }
        return gate.pointee.word.compareExchange(expected: seen, desired: seen | Gate.hasWaiters, ordering: .relaxed)
            .exchanged
    }
}
