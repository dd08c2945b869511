import Synchronization

// A subscriber that does not flow: joining, counting its demand, and catching up.
extension Broadcaster {
    /// Adds `subscriber`, which keeps `owner` alive until it ends.
    @inlinable
    func add(
        _ subscriber: AnySubscriber<Output, Failure>,
        to name: StaticString,
        emptyRequest: Listener.EmptyRequest = .traps,
        owner: AnyObject? = nil
    ) {
        let listener = Listener(name, emptyRequest: emptyRequest)
        let ending: Completion? = lock.withLock {
            if isFinished && manner != .single { return completion }
            listener.caughtUpTo = lastNumber.load(ordering: .relaxed)
            append(listener, subscriber: subscriber.box, owner: owner)
            return nil
        }
        if let ending { return subscriber.receiveOnly(completion: ending) }
        subscriber.receive(subscription: listener)
        if !listener.isIntroduced.load(ordering: .relaxed) { catchUp(listener, subscriber.box) }
    }

    /// Answers a request.
    @inlinable
    func serve(_ listener: Listener, _ subscriber: Recipient) {
        if manner == .ignoringDemand { listener.add(.unlimited) }
        catchUp(listener, subscriber)
        suppliers?.open()
    }

    /// Delivers a value that is being sent, if there is demand for it.
    @inlinable @inline(never)
    func offer(_ sent: Numbered, to listener: Listener, _ subscriber: Recipient) {
        guard listener.demand != .none else { return }
        listener.gate.pass {
            if sent.number > listener.caughtUpTo, listener.take() { deliver(sent, to: listener, subscriber) }
        } errand: {
            catchUp(listener, subscriber)
        }
    }

    /// Delivers the completion or the kept value, if the subscriber has missed it.
    @inlinable
    func catchUp(_ listener: Listener, _ subscriber: Recipient) {
        listener.gate.whenFree {
            guard listener.flowsAfter.load(ordering: .relaxed) == .max else { return }
            // Decided before the kept value is read. Demand that comes later leaves an errand, which reads it again.
            let missesNothing = listener.demand == .unlimited && manner != .single
            let (ending, kept) = lock.withLock {
                listener.isIntroduced.store(true, ordering: .relaxed)
                // Inside a `@Published` callback, the property's own thread still sees the old value.
                return (completion, stored != nil && gate.isOwnedByCurrentThread ? stored : latest)
            }
            if let ending { return complete(listener, subscriber, with: ending) }
            if let kept, kept.number > listener.newestDelivered, listener.take() {
                listener.caughtUpTo = max(listener.caughtUpTo, kept.number)
                deliver(kept, to: listener, subscriber)
            }
            if missesNothing && listener.isOpen {
                listener.flowsAfter.store(listener.caughtUpTo, ordering: .releasing)
            }
        }
    }

    @inlinable
    func deliver(_ sent: Numbered, to listener: Listener, _ subscriber: Recipient) {
        listener.newestDelivered = max(listener.newestDelivered, sent.number)
        let extra = subscriber.onValue(subscriber, sent.value)
        if manner == .single {
            complete(listener, subscriber, with: .finished)
        } else if extra != .none {
            listener.add(extra)
            catchUp(listener, subscriber)
        }
    }

    @inlinable
    func complete(_ listener: Listener, _ subscriber: Recipient, with completion: Completion) {
        guard listener.close() else { return }
        listener.gate.pass { subscriber.onCompletion(subscriber, completion) }
    }
}
