import Synchronization

/// Guards a short change of state. No user code runs under it, `deinit`s included; see ``releaseHere(_:)``.
///
/// It is a ``DeliveryGate`` without an owner's identity: one word, with nothing to allocate or destroy.
@usableFromInline
struct Lock: ~Copyable, Sendable {
    @usableFromInline let gate: DeliveryGate

    /// Stands in for the owner's thread. No thread has this identity, so a lock never looks like part of a cycle.
    @inlinable static var anyone: UInt { ~0b11 }

    @inlinable
    init() {
        gate = DeliveryGate()
    }

    @inlinable @inline(__always)
    func withLock<Result>(_ body: () -> Result) -> Result {
        if !gate.word.compareExchange(expected: 0, desired: Lock.anyone, ordering: .acquiring).exchanged {
            _ = gate.waitToEnter(as: Lock.anyone)
        }
        let result = body()
        _ = gate.leave()
        return result
    }
}

/// Releases, here and no earlier, something that was taken out of guarded state. Its `deinit` may call back in.
@inlinable @inline(__always)
func releaseHere<Value>(_ value: consuming Value) {
    withExtendedLifetime(value) {}
}
