/// The upstream subscriptions of one ``Link``. Adding and removing take constant time, and nothing here calls out
/// except ``cancelAll()``, which runs on a table that has left the lock.
struct InletTable {
    private struct Slot {
        /// Tells the slot's current inlet from earlier ones.
        var generation: Int = 0
        var role: Inlet.Role = .child
        var subscription: (any Subscription)?
        var nextFree: Int?
    }

    private var slots: ContiguousArray<Slot> = []
    private var firstFree: Int?
    private(set) var count: Int = 0
    private(set) var hasFollowers: Bool = false

    mutating func insert(_ role: Inlet.Role) -> Inlet.Key {
        let index = firstFree ?? slots.count
        if index == slots.count { slots.append(Slot()) }
        firstFree = slots[index].nextFree
        slots[index].role = role
        count += 1
        hasFollowers = hasFollowers || role == .follower
        return Inlet.Key(index: index, generation: slots[index].generation)
    }

    func contains(_ key: Inlet.Key) -> Bool {
        slots.indices.contains(key.index) && slots[key.index].generation == key.generation
    }

    /// Returns the inlet's role, or `nil` if it has ended or already has a subscription.
    mutating func attach(_ subscription: any Subscription, to key: Inlet.Key) -> Inlet.Role? {
        guard contains(key), slots[key.index].subscription == nil else { return nil }
        slots[key.index].subscription = subscription
        return slots[key.index].role
    }

    func subscription(of key: Inlet.Key) -> (any Subscription)? {
        contains(key) ? slots[key.index].subscription : nil
    }

    func subscriptions(as role: Inlet.Role, except key: Inlet.Key? = nil) -> [any Subscription] {
        let skipped = key.flatMap { contains($0) ? $0.index : nil }
        return slots.indices.compactMap { $0 != skipped && slots[$0].role == role ? slots[$0].subscription : nil }
    }

    /// The table must contain `key`.
    mutating func remove(_ key: Inlet.Key) -> (any Subscription)? {
        slots[key.index].generation += 1
        slots[key.index].nextFree = exchange(&firstFree, with: key.index)
        count -= 1
        return slots[key.index].subscription.take()
    }

    func cancelAll() {
        guard count > 0 else { return }
        for slot in slots where slot.role != .control { slot.subscription?.cancel() }
        for slot in slots where slot.role == .control { slot.subscription?.cancel() }
    }
}
