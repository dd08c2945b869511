/// The array inside an ``UpstreamTable``. Unlike the standard library's, it is no object, is never shared and is not
/// generic, which matters most in a debug build.
///
/// It does not check an index. That is sound because it never shrinks, a key's index is one that it gave out, and an
/// empty table reads no slot.
struct SlotArray: ~Copyable {
    private var start: UnsafeMutablePointer<UpstreamTable.Slot>?
    private var capacity: Int = 0
    private(set) var count: Int = 0

    deinit {
        guard let start else { return }
        // `deinitialize(count:)` is generic.
        var index = 0
        while index < count {
            start[index].subscription = nil
            index += 1
        }
        UnsafeRawPointer(start).deallocate()
    }

    subscript(index: Int) -> UpstreamTable.Slot {
        unsafeAddress { UnsafePointer(start! + index) }
        unsafeMutableAddress { start! + index }
    }

    /// Adds a free slot, and returns its index.
    mutating func append() -> Int {
        if count == capacity { grow() }
        (start! + count).initialize(to: UpstreamTable.Slot())
        count += 1
        return count - 1
    }

    private mutating func grow() {
        // At first, room for the widest `combineLatest`.
        capacity = count == 0 ? 4 : 2 * count
        let room = UnsafeMutablePointer<UpstreamTable.Slot>.allocate(capacity: capacity)
        if let start {
            room.moveInitialize(from: start, count: count)
            start.deallocate()
        }
        start = room
    }
}
