import Synchronization

/// The mechanism behind subjects, `@Published`, `Future` and timers: one sender, many subscribers.
///
/// Sends are numbered. That is how a subscriber that joins or asks during a send gets each value exactly once, without
/// waiting for anyone else's delivery.
@usableFromInline
final class Broadcaster<Output, Failure: Error>: Roster {
    @usableFromInline typealias Completion = Subscribers.Completion<Failure>
    @usableFromInline typealias Numbered = (value: Output, number: Int64)

    @usableFromInline
    enum Manner {
        case plain
        /// One request of any size lets every value through.
        case ignoringDemand
        /// Each subscriber finishes after its first value.
        case single
    }

    @usableFromInline let manner: Manner
    @usableFromInline let lastNumber: Atomic<Int64> = Atomic(0)

    // Written inside the gate and under the lock, so either is enough for reading.
    @usableFromInline @exclusivity(unchecked) var completion: Completion?
    @usableFromInline @exclusivity(unchecked) var isFinished: Bool = false

    // Guarded by the lock.
    /// What a subscriber that is behind gets when it asks.
    @usableFromInline @exclusivity(unchecked) var latest: Numbered?
    /// For `@Published`: what the property reads, which trails `latest` while subscribers are being told.
    @usableFromInline @exclusivity(unchecked) var stored: Numbered?

    @inlinable
    init(_ manner: Manner = .plain) {
        self.manner = manner
    }

    // MARK: Sending

    /// Sends a value that is forgotten afterwards.
    @inlinable @inline(__always)
    func send(_ value: Output) {
        serially {
            if !isFinished { offer((value, nextNumber())) }
        }
    }

    /// Sends a value that is kept for subscribers that ask later.
    @inlinable
    func sendAndKeep(_ value: Output) {
        serially {
            if !isFinished { offer(keep(value)) }
        }
    }

    /// Sends a value, and only then stores it.
    @inlinable
    func sendThenStore(_ value: Output) {
        serially {
            let sent = keep(value)
            offer(sent)
            // A write from inside a callback has replaced `latest`, and is overwritten in turn.
            letGo(lock.withLock { (exchange(&stored, with: sent), exchange(&latest, with: sent)) })
        }
    }

    @usableFromInline
    func send(completion: Completion) {
        serially {
            guard !isFinished else { return }
            lock.withLock { (self.completion, isFinished) = (completion, true) }
            forEachListener { listener in
                // The others have yet to get their subscription, and will find the completion when they catch up.
                if listener.isIntroduced.load(ordering: .relaxed) { listener.complete(completion) }
            }
        }
    }

    /// Drops every subscriber without telling it.
    func removeAll() {
        serially { forEachListener { $0.link.close() } }
    }

    @inlinable
    func keep(_ value: Output) -> Numbered {
        let (kept, replaced) = lock.withLock {
            let kept = (value, nextNumber())
            return (kept, exchange(&latest, with: kept))
        }
        letGo(replaced)
        return kept
    }

    /// Only the gate's owner counts, so this needs no atomic addition.
    @inlinable
    func nextNumber() -> Int64 {
        let number = lastNumber.load(ordering: .relaxed) &+ 1
        lastNumber.store(number, ordering: .relaxed)
        return number
    }

    @inlinable @inline(__always)
    func offer(_ sent: Numbered) {
        forEachListener { listener in
            if sent.number > listener.flowsAfter.load(ordering: .acquiring) {
                _ = listener.subscriber.receive(sent.value)
            } else {
                listener.offer(sent)
            }
        }
    }

    @inlinable @inline(__always)
    func forEachListener(_ visit: (Listener<Output, Failure>) -> Void) {
        forEachMember { visit(unsafeDowncast($0, to: Listener<Output, Failure>.self)) }
    }

    // MARK: Subscribing

    /// Adds `subscriber`, which keeps `owner` alive until it ends.
    @inlinable
    func add(
        _ subscriber: AnySubscriber<Output, Failure>,
        to name: StaticString,
        emptyRequest: Link.EmptyRequest = .traps,
        owner: AnyObject? = nil,
        suppliers: Suppliers? = nil
    ) {
        let link = Link(name, emptyRequest: emptyRequest)
        let listener = Listener(subscriber, link: link, broadcaster: self, owner: owner, suppliers: suppliers)
        link.handlers.request = { listener.requested($0) }
        link.handlers.close = { listener.leave() }

        let ending: Completion? = lock.withLock {
            if isFinished && manner != .single { return completion }
            listener.caughtUpTo = lastNumber.load(ordering: .relaxed)
            listener.place = append(listener)
            return nil
        }
        if let ending {
            link.close()
            return subscriber.receiveOnly(completion: ending)
        }
        subscriber.receive(subscription: link)
        if !listener.isIntroduced.load(ordering: .relaxed) { listener.catchUp() }
    }
}
