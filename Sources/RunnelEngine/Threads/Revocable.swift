import Synchronization

/// A value that any thread may use until it is revoked. It is freed when the last use ends.
///
/// A use costs two atomic additions, where a lock and a copy would cost at least twice that.
@usableFromInline
struct Revocable<Value>: ~Copyable {
    /// Noncopyable and reached by pointer, so that the value is borrowed where it lies and never retained.
    @usableFromInline
    struct Box: ~Copyable {
        @usableFromInline let value: Value

        @inlinable
        init(_ value: Value) {
            self.value = value
        }

        @inlinable @inline(__always)
        borrowing func lend<Result>(to body: (Value) -> Result) -> Result {
            body(value)
        }
    }

    @usableFromInline let box: UnsafeMutablePointer<Box>
    /// The flags, and above them the number of uses in progress.
    @usableFromInline let state: Atomic<Int> = Atomic(0)

    @inlinable static var isRevoked: Int { 0b01 }
    @inlinable static var isFreed: Int { 0b10 }
    @inlinable static var oneUse: Int { 0b100 }

    @inlinable
    init(_ value: Value) {
        box = .allocate(capacity: 1)
        box.initialize(to: Box(value))
    }

    @inlinable
    deinit {
        if state.load(ordering: .acquiring) & Self.isFreed == 0 { box.deinitialize(count: 1) }
        box.deallocate()
    }

    /// Calls `body` with the value, unless that has been revoked.
    @inlinable @inline(__always) @discardableResult
    func use<Result>(_ body: (Value) -> Result) -> Result? {
        let isUsable = state.wrappingAdd(Self.oneUse, ordering: .acquiring).oldValue & Self.isRevoked == 0
        defer { endUse() }
        return isUsable ? box.pointee.lend(to: body) : nil
    }

    /// Bars further use. The first caller gets one last use of its own.
    @inlinable
    func revoke(_ lastUse: (Value) -> Void) {
        use { value in
            if state.bitwiseOr(Self.isRevoked, ordering: .relaxed).oldValue & Self.isRevoked == 0 { lastUse(value) }
        }
    }

    @inlinable @inline(__always)
    func endUse() {
        if state.wrappingSubtract(Self.oneUse, ordering: .acquiringAndReleasing).newValue == Self.isRevoked { free() }
    }

    /// A refused use can bring the count to zero a second time, hence the flag.
    @inlinable @inline(never)
    func free() {
        if state.bitwiseOr(Self.isFreed, ordering: .acquiringAndReleasing).oldValue & Self.isFreed == 0 {
            box.deinitialize(count: 1)
        }
    }
}
