import Synchronization

/// The mechanism behind subjects, `@Published`, `Future` and timers: one stream of events, many subscribers.
///
/// It is running until a completion ends it. Its publisher and each open subscription hold it. Any thread may send,
/// and does so inside the gate. Sends are numbered, which is how a subscriber that joins or asks during a send gets
/// each value exactly once, without waiting for anyone else's delivery.
@usableFromInline
final class Broadcaster<Output, Failure: Error>: SubscriberList {
    @usableFromInline typealias Completion = Subscribers.Completion<Failure>
    @usableFromInline typealias Recipient = SubscriberBox<Output, Failure>

    @usableFromInline
    struct Numbered {
        @usableFromInline let value: Output
        @usableFromInline let number: Int64

        @inlinable
        init(_ value: Output, _ number: Int64) {
            self.value = value
            self.number = number
        }
    }

    @usableFromInline
    enum Mode {
        case plain
        /// One request of any size lets every value through.
        case ignoringDemand
        /// Each subscriber finishes after its first value.
        case single
    }

    @usableFromInline let mode: Mode
    @usableFromInline let upstreams: SubjectUpstreams?
    @usableFromInline let lastNumber: Atomic<Int64> = Atomic(0)

    // Written inside the gate and under the lock, so either is enough for reading. Old values are released later.
    @usableFromInline @exclusivity(unchecked) var completion: Completion?
    @usableFromInline @exclusivity(unchecked) var isFinished: Bool = false
    /// What a subscriber that is behind gets when it asks.
    @usableFromInline @exclusivity(unchecked) var latest: Numbered?
    /// For `@Published`: what the property reads, which trails `latest` while subscribers are being told.
    @usableFromInline @exclusivity(unchecked) var stored: Numbered?

    /// Call it from an inlinable initialiser. A property's default value is never specialised.
    @inlinable
    init(_ mode: Mode = .plain, upstreams: SubjectUpstreams? = nil) {
        self.mode = mode
        self.upstreams = upstreams
        super.init(requested: Broadcaster.requestHandler)
    }

    /// The value of a broadcaster that was given a first one.
    @inlinable var value: Output { lock.withLock { stored ?? latest! }.value }

    /// Sends a value that is forgotten afterwards.
    @inlinable @inline(__always)
    func send(_ value: Output) {
        serially {
            if !isFinished { broadcast(Numbered(value, nextNumber())) }
        }
    }

    /// Sends a value that is kept for subscribers that ask later.
    @inlinable
    func sendAndKeep(_ value: Output) {
        serially {
            if !isFinished { broadcast(keep(value)) }
        }
    }

    /// Sends a value, and only then stores it.
    @inlinable
    func sendThenStore(_ value: Output) {
        serially {
            let sent = keep(value)
            broadcast(sent)
            // A write from inside a callback has replaced `latest`, and is overwritten in turn.
            releaseHere(lock.withLock { (exchange(&stored, with: sent), exchange(&latest, with: sent)) })
        }
    }

    @usableFromInline
    func send(completion: Completion) {
        serially {
            guard !isFinished else { return }
            lock.withLock { (self.completion, isFinished) = (completion, true) }
            forEachSubscriber { subscription, subscriber in
                // The others have yet to get their subscription, and will find the completion when they catch up.
                if subscription.isHandedOver.load(ordering: .relaxed) {
                    complete(subscription, subscriber, with: completion)
                }
            }
        }
    }

    /// Drops every subscriber without telling it. It serves a cancel, so it does not wait for the gate.
    func removeAll() {
        var subscriptions: [BroadcastSubscription] = []
        lock.withLock { forEachNode { subscription, _ in subscriptions.append(subscription) } }
        for subscription in subscriptions { subscription.close() }
    }

    @inlinable
    func keep(_ value: Output) -> Numbered {
        let (kept, replaced) = lock.withLock {
            let kept = Numbered(value, nextNumber())
            return (kept, exchange(&latest, with: kept))
        }
        releaseHere(replaced)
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
    func broadcast(_ sent: Numbered) {
        forEachSubscriber { subscription, subscriber in
            if sent.number > subscription.directAfter.load(ordering: .acquiring) {
                _ = subscriber.onValue(subscriber, sent.value)
            } else {
                offer(sent, to: subscription, subscriber)
            }
        }
    }
}
