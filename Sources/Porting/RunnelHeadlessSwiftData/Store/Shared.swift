import Foundation
import RunnelPortRuntime

private let lock: NSRecursiveLock = NSRecursiveLock()
nonisolated(unsafe) private var lastNumber: Int = 0

/// Every public call takes this one lock. It is recursive because predicates and observers read models.
func locked<Result>(_ body: () throws -> Result) rethrows -> Result { try lock.withLock(body) }

/// A number that is greater than any before it, for use as a key or as a time. The caller must hold the lock.
func nextNumber() -> Int {
    lastNumber += 1
    return lastNumber
}

extension Array {
    /// The elements in an order that a device does not promise. They are reversed in the run that tries the other
    /// order.
    var unordered: [Element] { count > 1 && Choice.order.takesOtherWay() ? reversed() : self }
}
