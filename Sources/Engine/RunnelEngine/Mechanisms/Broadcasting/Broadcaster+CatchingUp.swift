import Synchronization

// A subscriber that is not yet direct: joining, counting its demand, and catching up.
extension Broadcaster {
    /// Adds `subscriber`, which keeps `owner` alive until it ends.
    @inlinable
    final func add<S: Subscriber>(_ subscriber: S, owner: AnyObject? = nil)
    where S.Input == Output, S.Failure == Failure {
        guard let subscription = enrol(AnySubscriber(subscriber).box, owner: owner) else { return }
        subscriber.receive(subscription: subscription)
        if !subscription.isHandedOver.load(ordering: .relaxed) { catchUp(subscription) }
    }

    /// Lists `subscriber`. If the stream has ended, it completes the subscriber instead, and returns `nil`.
    @usableFromInline
    final func enrol(_ subscriber: consuming Recipient, owner: AnyObject?) -> BroadcastSubscription? {
        let subscription = BroadcastSubscription(kind, in: self)
        if Diagnostics.isOn { subscriber = monitoring(subscriber, of: subscription) }
        subscription.makeNode(subscriber: consume subscriber, owner: owner)
        lock.lock()
        let isListed = kind.isFuture ? true : !isFinished
        if isListed {
            subscription.caughtUpTo = lastNumber.load(ordering: .relaxed)
            append(subscription)
        }
        lock.unlock()
        if isListed { return subscription }
        if let latecomer = self.subscriber(of: subscription) {
            subscription.dropNode()
            latecomer.receive(subscription: Subscriptions.empty)
            ending?(latecomer)
        }
        return nil
    }

    /// Delivers a value that is being sent, if there is demand for it.
    @usableFromInline
    final func offer(_ value: Output, number: Int64, to subscription: BroadcastSubscription, _ subscriber: Recipient) {
        guard subscription.demand != .none else { return }
        subscription.gate.pass {
            if number > subscription.caughtUpTo, subscription.takeDemand() {
                deliver(value, number: number, to: subscription, subscriber)
            }
        } pendingWork: {
            catchUp(subscription)
        }
    }

    /// Delivers the completion or the kept value, if the subscriber has missed it.
    @usableFromInline
    final func catchUp(_ subscription: BroadcastSubscription) {
        subscription.gate.whenFree {
            guard subscription.directAfter.load(ordering: .relaxed) == .max else { return }
            // Decided before the kept value is read. Demand that comes later marks pending work, which reads it again.
            let isUnlimited = subscription.demand == .unlimited
            deliverMissedEvent(to: subscription)
            if isUnlimited, !kind.isFuture, subscription.isOpen {
                subscription.directAfter.store(subscription.caughtUpTo, ordering: .releasing)
            }
        }
    }

    /// Notes that the subscriber has its subscription, and returns whether the stream has ended. The caller holds the
    /// lock.
    final func markHandedOver(_ subscription: BroadcastSubscription) -> Bool {
        subscription.isHandedOver.store(true, ordering: .relaxed)
        return isFinished
    }

    final func deliverEnding(to subscription: BroadcastSubscription) {
        guard let subscriber = lock.withLock({ subscriber(of: subscription) }) else { return }
        complete(subscription) { ending?(subscriber) }
    }

    final func deliver(
        _ value: Output, number: Int64, to subscription: BroadcastSubscription, _ subscriber: Recipient
    ) {
        if number > subscription.newestDelivered { subscription.newestDelivered = number }
        let extra = subscriber.receive(value)
        if kind.isFuture {
            finish(subscription, subscriber)
        } else if extra != .none {
            subscription.add(extra)
            catchUp(subscription)
        }
    }

    @inline(never)
    private func finish(_ subscription: BroadcastSubscription, _ subscriber: Recipient) {
        complete(subscription) { subscriber.receive(completion: .finished) }
    }

    final func complete(_ subscription: BroadcastSubscription, delivery: () -> Void) {
        if subscription.close() { subscription.gate.pass(delivery) }
    }
}
