/// The slots of one ``StageSubscription``, whose lock guards it. Adding and removing take constant time, and nothing
/// here calls out except ``cancelAll()``, which runs on a table that has left the lock.
struct UpstreamTable {
    /// Subscriptions to call once the lock is released. There is usually one, which needs no allocation.
    struct Selection {
        fileprivate var first: SubscriptionObject?
        fileprivate var rest: ContiguousArray<SubscriptionObject> = []

        func request(_ demand: Subscribers.Demand) {
            first?.request(demand)
            for subscription in rest { subscription.request(demand) }
        }
    }

    private struct Slot {
        /// Tells the slot's current upstream from earlier ones.
        var generation: Int = 0
        var role: UpstreamSlot.Role = .child
        var subscription: SubscriptionObject?
        var nextFree: Int?
    }

    private var slots: ContiguousArray<Slot> = []
    private var firstFree: Int?
    private(set) var count: Int = 0
    private var hasFollowers: Bool = false

    var all: [SubscriptionObject] { slots.compactMap(\.subscription) }

    @inline(__always)
    mutating func insert(_ role: UpstreamSlot.Role) -> UpstreamSlot.Key {
        let index = firstFree ?? slots.count
        if index == slots.count { slots.append(Slot()) }
        firstFree = slots[index].nextFree
        slots[index].role = role
        count += 1
        hasFollowers = hasFollowers || role == .follower
        return UpstreamSlot.Key(index: index, generation: slots[index].generation)
    }

    func contains(_ key: UpstreamSlot.Key) -> Bool {
        slots.indices.contains(key.index) && slots[key.index].generation == key.generation
    }

    /// Returns the slot's role, or `nil` if it has ended or already has a subscription.
    @inline(__always)
    mutating func attach(_ subscription: SubscriptionObject, to key: UpstreamSlot.Key) -> UpstreamSlot.Role? {
        guard contains(key), slots[key.index].subscription == nil else { return nil }
        slots[key.index].subscription = subscription
        return slots[key.index].role
    }

    func subscription(of key: UpstreamSlot.Key) -> SubscriptionObject? {
        contains(key) ? slots[key.index].subscription : nil
    }

    func followers(except key: UpstreamSlot.Key?) -> Selection {
        hasFollowers ? select(.follower, skipping: key.flatMap { contains($0) ? $0.index : nil }) : Selection()
    }

    func select(_ role: UpstreamSlot.Role, skipping skipped: Int? = nil) -> Selection {
        var selection = Selection()
        for index in slots.indices where index != skipped && slots[index].role == role {
            guard let subscription = slots[index].subscription else { continue }
            if selection.first == nil { selection.first = subscription } else { selection.rest.append(subscription) }
        }
        return selection
    }

    /// The table must contain `key`. A slot that failed stays in the count, so that another one finishing at the
    /// same moment cannot take itself for the last and hide the failure.
    @inline(__always)
    mutating func remove(_ key: UpstreamSlot.Key, hasFailed: Bool) -> SubscriptionObject? {
        slots[key.index].generation += 1
        slots[key.index].nextFree = exchange(&firstFree, with: key.index)
        if !hasFailed { count -= 1 }
        return slots[key.index].subscription.take()
    }

    func cancelAll() {
        guard count > 0 else { return }
        for slot in slots where slot.role != .control { slot.subscription?.cancel() }
        for slot in slots where slot.role == .control { slot.subscription?.cancel() }
    }
}
