import Foundation

/// Where sinks add up what they receive.
final class Box {
    var sum: Int = 0
}

/// The unit of cost: one call of a stored closure under a lock. It scales with the machine, so figures carry over.
///
/// Keep this exact form. A `let` closure or local variables halve it.
final class Yardstick {
    let lock: NSLock = NSLock()
    var closure: (Int) -> Void = { _ in }

    @inline(never)
    func store(_ closure: @escaping (Int) -> Void) {
        self.closure = closure
    }

    @inline(never)
    func op(_ value: Int) {
        lock.lock()
        closure(value)
        lock.unlock()
    }

    static func nanoseconds() throws -> Double {
        let (meter, yardstick, box) = (Meter(size: 1_000_000), Yardstick(), Box())
        yardstick.store { box.sum &+= $0 }
        meter.timeEach { yardstick.op($0) }
        try meter.check(box.sum, is: meter.sumOfNumbers)
        return meter.nanoseconds
    }
}
