/// The slots of one ``StageSubscription``, whose lock guards it. Adding and removing take constant time, and nothing
/// here calls out except ``cancelAll()``, which runs on a table that has left the lock.
struct UpstreamTable: ~Copyable {
    /// Subscriptions to call once the lock is released. There is usually one, which needs no allocation.
    struct Selection {
        fileprivate var first: SubscriptionObject?
        fileprivate var rest: ContiguousArray<SubscriptionObject>?

        func request(_ demand: Subscribers.Demand) {
            first?.request(demand)
            guard let rest else { return }
            for subscription in rest { subscription.request(demand) }
        }
    }

    struct Slot {
        /// Its key's serial number, or zero while it is free.
        var serial: Int = 0
        var subscription: SubscriptionObject?
        var nextFree: Int?
        var role: UpstreamSlot.Role = .child

        /// Returns the next free slot.
        mutating func occupy(as role: UpstreamSlot.Role, serial: Int) -> Int? {
            (self.role, self.serial) = (role, serial)
            return nextFree
        }

        mutating func attach(_ subscription: SubscriptionObject) -> UpstreamSlot.Role? {
            guard case nil = self.subscription else { return nil }
            self.subscription = subscription
            return role
        }

        mutating func vacate(nextFree: Int?) -> SubscriptionObject? {
            let subscription = subscription
            self = Slot(nextFree: nextFree)
            return subscription
        }
    }

    private var slots: SlotArray = SlotArray()
    private var firstFree: Int?
    private var lastSerial: Int = 0
    private(set) var count: Int = 0
    private(set) var newestFollower: UpstreamSlot.Key = .none

    var all: [SubscriptionObject] { (0..<slots.count).compactMap { slots[$0].subscription } }

    @inline(__always)
    mutating func insert(_ role: UpstreamSlot.Role) -> UpstreamSlot.Key {
        lastSerial += 1
        count += 1
        let key = UpstreamSlot.Key(index: firstFree ?? slots.append(), serial: lastSerial)
        firstFree = slots[key.index].occupy(as: role, serial: key.serial)
        if case .follower = role { newestFollower = key }
        return key
    }

    func contains(_ key: UpstreamSlot.Key) -> Bool {
        count > 0 && slots[key.index].serial == key.serial
    }

    /// Returns the slot's role, or `nil` if it has ended or already has a subscription.
    @inline(__always)
    mutating func attach(_ subscription: SubscriptionObject, to key: UpstreamSlot.Key) -> UpstreamSlot.Role? {
        contains(key) ? slots[key.index].attach(subscription) : nil
    }

    func subscription(of key: UpstreamSlot.Key) -> SubscriptionObject? {
        contains(key) ? slots[key.index].subscription : nil
    }

    func followers(except key: UpstreamSlot.Key?) -> Selection {
        newestFollower.isNone ? Selection() : select(.follower, skipping: key)
    }

    func select(_ role: UpstreamSlot.Role, skipping skipped: UpstreamSlot.Key? = nil) -> Selection {
        var selection = Selection()
        forEachSlot { slot in
            guard slot.role == role, slot.serial != skipped?.serial, let subscription = slot.subscription else {
                return
            }
            if selection.first == nil {
                selection.first = subscription
            } else {
                if selection.rest == nil { selection.rest = [] }
                selection.rest?.append(subscription)
            }
        }
        return selection
    }

    /// The table must contain `key`. A slot that failed stays in the count, so that another one finishing at the
    /// same moment cannot take itself for the last and hide the failure.
    @inline(__always)
    mutating func remove(_ key: UpstreamSlot.Key, hasFailed: Bool) -> SubscriptionObject? {
        if !hasFailed { count -= 1 }
        defer { firstFree = key.index }
        return slots[key.index].vacate(nextFree: firstFree)
    }

    /// A control is cancelled after the upstreams that it steers.
    func cancelAll() {
        guard count > 0 else { return }
        var hasControl = false
        forEachSlot { if case .control = $0.role { hasControl = true } else { $0.subscription?.cancel() } }
        if hasControl { forEachSlot { if case .control = $0.role { $0.subscription?.cancel() } } }
    }

    /// In a debug build, `for` takes ten times as long.
    @inline(__always)
    private func forEachSlot(_ visit: (Slot) -> Void) {
        var index = 0
        while index < slots.count {
            visit(slots[index])
            index += 1
        }
    }
}
