import Synchronization

/// The mechanism behind subjects, `@Published`, `Future` and timers: one stream of events, many subscribers.
///
/// It is running until a completion ends it. Its publisher and each open subscription hold it. Any thread may send,
/// and does so inside the gate. Sends are numbered, which is how a subscriber that joins or asks during a send gets
/// each value exactly once, without waiting for anyone else's delivery. It keeps no value; a ``ValueBroadcaster`` does.
@usableFromInline
class Broadcaster<Output, Failure: Error>: SubscriberList {
    @usableFromInline typealias Recipient = SubscriberBox<Output, Failure>

    @usableFromInline final let kind: BroadcastKind
    // Written inside the gate and under the lock, so either is enough for reading.
    @usableFromInline @exclusivity(unchecked) final var isFinished: Bool = false
    /// Gives a subscriber the completion.
    @exclusivity(unchecked) final var ending: ((Recipient) -> Void)?

    @usableFromInline final let upstreams: SubjectUpstreams?
    @usableFromInline final let lastNumber: Atomic<Int64> = Atomic(0)

    @inlinable
    init(_ kind: BroadcastKind, upstreams: SubjectUpstreams? = nil) {
        self.kind = kind
        self.upstreams = upstreams
    }

    override func serve(_ subscription: BroadcastSubscription) {
        catchUp(subscription)
        upstreams?.open()
    }

    /// The caller is inside the subscription's gate.
    func deliverMissedEvent(to subscription: BroadcastSubscription) {
        if lock.withLock({ markHandedOver(subscription) }) { deliverEnding(to: subscription) }
    }

    /// Sends a value that is forgotten afterwards.
    @inlinable @inline(__always)
    final func send(_ value: Output) {
        serially {
            if !isFinished { broadcast(value, number: nextNumber()) }
        }
    }

    @usableFromInline
    final func send(completion: Subscribers.Completion<Failure>) {
        let ending: (Recipient) -> Void = { $0.receive(completion: completion) }
        serially {
            guard !isFinished else { return }
            lock.withLock { (self.ending, isFinished) = (ending, true) }
            forEachSubscriber { subscription, subscriber in
                // The others have yet to get their subscription, and will find the completion when they catch up.
                if subscription.isHandedOver.load(ordering: .relaxed) { complete(subscription) { ending(subscriber) } }
            }
        }
    }

    /// Drops every subscriber without telling it. It serves a cancel, so it does not wait for the gate.
    final func removeAll() {
        var subscriptions: [BroadcastSubscription] = []
        lock.withLock { forEachNode { subscription, _ in subscriptions.append(subscription) } }
        for subscription in subscriptions { subscription.close() }
    }

    /// Only the gate's owner counts, so this needs no atomic addition.
    @inlinable
    final func nextNumber() -> Int64 {
        let number = lastNumber.load(ordering: .relaxed) &+ 1
        lastNumber.store(number, ordering: .relaxed)
        return number
    }

    @inlinable @inline(__always)
    final func broadcast(_ value: Output, number: Int64) {
        forEachSubscriber { subscription, subscriber in
            if _fastPath(number > subscription.directAfter.load(ordering: .acquiring)) {
                _ = subscriber.receive(value)
            } else {
                offer(value, number: number, to: subscription, subscriber)
            }
        }
    }
}
