import Synchronization

/// The subscribers of a ``Broadcaster``, in the order in which they came. It is that class's half that is not generic.
///
/// Senders walk the list inside the gate, with no lock and no reference counting. Joining and leaving take the lock
/// and never wait for the gate. A node is listed, then retired if a walk is under way, then freed. The pointers are
/// sound because a node is freed only once it is unlisted and the gate has since been seen free.
@usableFromInline
class SubscriberList {
    @usableFromInline typealias Pointer = UnsafeMutablePointer<Node>

    /// Noncopyable and reached by pointer, so that what it holds is borrowed where it lies and never retained.
    @usableFromInline
    struct Node: ~Copyable {
        @usableFromInline let subscription: BroadcastSubscription
        /// A `SubscriberBox` of the broadcaster's types.
        @usableFromInline let subscriber: AnyObject
        /// The subject, which lives as long as it has subscribers.
        fileprivate let owner: AnyObject?
        @usableFromInline let next: Atomic<Pointer?> = Atomic(nil)
        fileprivate let previous: Atomic<Pointer?>

        @inlinable @inline(__always)
        borrowing func lend(to visit: (BroadcastSubscription, AnyObject) -> Void) {
            visit(subscription, subscriber)
        }
    }

    /// Hears each request. It stands in for a virtual method, which the compiler would not specialise.
    final let requested: (SubscriberList, BroadcastSubscription, _ subscriber: AnyObject) -> Void

    @usableFromInline final let gate: DeliveryGate = DeliveryGate()
    @usableFromInline final let lock: Lock = Lock()
    @usableFromInline final let first: Atomic<Pointer?> = Atomic(nil)
    private var last: Pointer?
    private var retired: [Pointer] = []

    @usableFromInline
    init(requested: @escaping (SubscriberList, BroadcastSubscription, AnyObject) -> Void) {
        self.requested = requested
    }

    /// Runs `body` inside the gate.
    @inlinable @inline(__always)
    final func serially(_ body: () -> Void) {
        gate.pass(body) { freeRetiredNodes() }
    }

    /// The caller is inside the gate, or holds the lock.
    @inlinable @inline(__always)
    final func forEachNode(_ visit: (BroadcastSubscription, _ subscriber: AnyObject) -> Void) {
        var cursor = first.load(ordering: .acquiring)
        while let node = cursor {
            node.pointee.lend(to: visit)
            cursor = node.pointee.next.load(ordering: .acquiring)
        }
    }

    /// The caller holds the lock.
    @usableFromInline
    final func append(_ subscription: BroadcastSubscription, subscriber: AnyObject, owner: AnyObject?) {
        let node = Pointer.allocate(capacity: 1)
        node.initialize(
            to: Node(subscription: subscription, subscriber: subscriber, owner: owner, previous: Atomic(last)))
        subscription.membership = BroadcastSubscription.Membership(list: self, node: node, subscriber: subscriber)
        setNext(after: last, to: node)
        last = node
    }

    @usableFromInline
    final func remove(at node: Pointer) {
        lock.withLock {
            // The node keeps its own `next`, so a walk that stands on it can go on.
            let previous = node.pointee.previous.load(ordering: .relaxed)
            let next = node.pointee.next.load(ordering: .relaxed)
            setNext(after: previous, to: next)
            if let next { next.pointee.previous.store(previous, ordering: .relaxed) } else { last = previous }
        }
        if gate.isFree { return free(node) }
        lock.withLock { retired.append(node) }
        freeRetiredNodes()
    }

    @usableFromInline
    final func freeRetiredNodes() {
        var unreachable: [Pointer] = []
        gate.whenFree { unreachable += lock.withLock { exchange(&retired, with: []) } }
        unreachable.forEach(free)
    }

    private func free(_ node: Pointer) {
        node.deinitialize(count: 1)
        node.deallocate()
    }

    private func setNext(after previous: Pointer?, to node: Pointer?) {
        guard let previous else { return first.store(node, ordering: .releasing) }
        previous.pointee.next.store(node, ordering: .releasing)
    }
}

// The downcasts are sound because only a broadcaster adds to its list, and only boxes of its own types.
extension Broadcaster {
    @inlinable static var requestHandler: (SubscriberList, BroadcastSubscription, AnyObject) -> Void {
        { unsafeDowncast($0, to: Broadcaster.self).serve($1, unsafeDowncast($2, to: Recipient.self)) }
    }

    @inlinable @inline(__always)
    func forEachSubscriber(_ visit: (BroadcastSubscription, Recipient) -> Void) {
        forEachNode { visit($0, unsafeDowncast($1, to: Recipient.self)) }
    }
}
