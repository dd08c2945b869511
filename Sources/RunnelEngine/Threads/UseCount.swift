import Synchronization

/// Lets any thread use something, without a lock and without a copy, until it is revoked. Whoever ends the last use
/// after that frees it.
@usableFromInline
struct UseCount: ~Copyable {
    /// The flags, and above them the number of uses in progress.
    @usableFromInline let state: Atomic<Int> = Atomic(0)

    @inlinable static var isRevoked: Int { 0b01 }
    @inlinable static var isFreed: Int { 0b10 }
    @inlinable static var oneUse: Int { 0b100 }

    @inlinable init() {}

    /// Runs `body`, unless use has been revoked.
    @inlinable @inline(__always)
    func use(_ body: () -> Void, free: () -> Void) {
        if state.wrappingAdd(Self.oneUse, ordering: .acquiring).oldValue & Self.isRevoked == 0 { body() }
        let remaining = state.wrappingSubtract(Self.oneUse, ordering: .acquiringAndReleasing).newValue
        // A refused use can bring the count to zero a second time, hence the flag.
        if remaining == Self.isRevoked && raise(Self.isFreed) { free() }
    }

    /// Bars further use. Call it during a use; it returns `true` the first time only.
    @inlinable
    func revoke() -> Bool {
        raise(Self.isRevoked)
    }

    @inlinable
    func raise(_ flag: Int) -> Bool {
        state.bitwiseOr(flag, ordering: .acquiringAndReleasing).oldValue & flag == 0
    }
}
