import Synchronization

/// Guards a short change of state. No user code runs under it, `deinit`s included; see ``releaseHere(_:)``.
///
/// It is one byte, and costs one atomic operation. It keeps no list of waiters, whom unlocking would need a second one
/// to wake: a thread that finds it taken looks again, and naps if the holder is slow.
@usableFromInline
struct Lock: ~Copyable, Sendable {
    @usableFromInline let isTaken: Atomic<Bool>

    @inlinable
    init() {
        isTaken = Atomic(false)
    }

    @inlinable @inline(__always)
    func withLock<Result>(_ body: () -> Result) -> Result {
        lock()
        let result = body()
        unlock()
        return result
    }

    /// For hot paths. In a debug build, ``withLock(_:)`` costs several times as much.
    @inlinable @inline(__always)
    func lock() {
        if isTaken.exchange(true, ordering: .acquiring) { waitToTake() }
    }

    @inlinable @inline(__always)
    func unlock() {
        // The optimiser moves a retain past any store, atomic or not, and the next holder could then free what this one
        // has read. It stops at a fence. The store still releases, since ThreadSanitizer does not follow fences.
        atomicMemoryFence(ordering: .releasing)
        isTaken.store(false, ordering: .releasing)
    }

    @usableFromInline @inline(never)
    func waitToTake() {
        repeat {
            if !spin(until: { !isTaken.load(ordering: .relaxed) }) { nap() }
        } while isTaken.exchange(true, ordering: .acquiring)
    }
}

/// Returns whether `isFree` held within a few looks. Most owners leave that soon, and sleeping costs far more.
func spin(until isFree: () -> Bool) -> Bool {
    (0..<200).contains { _ in isFree() }
}

/// Releases, here and no earlier, something that was taken out of guarded state. Its `deinit` may call back in.
@inlinable @inline(__always)
func releaseHere<Value>(_ value: consuming Value) {
    _fixLifetime(value)
}
