/// Things that should happen once, such as an alert or a step to another screen.
///
/// An event goes to everyone who is subscribed. If nobody can take it, because there is no subscriber, none has demand
/// or the bound view has been freed, it waits for one who can. It is never replayed, so a view that is bound again does
/// not show the alert twice. Events arrive on the main actor, in order.
@MainActor
public final class OneShotEvents<Event>: Publisher {
    /// The event that is published.
    public typealias Output = Event
    /// Events never fail.
    public typealias Failure = Never

    private var waiting: FIFOQueue<Event> = FIFOQueue()
    private var subscriptions: SubscriptionList<Event, Never> = SubscriptionList()
    private let callbacks: CallbackQueue = CallbackQueue()
    /// The last subscription whose binding found its target freed.
    private weak var abandoned: QueuedSubscription<Event, Never>?

    /// Makes a source with no event waiting.
    public init() {}

    /// Delivers `event` now, or keeps it for the next subscriber.
    public func send(_ event: Event) {
        waiting.append(event)
        deliver()
    }

    /// Delivers an event that carries no value.
    public func send() where Event == Void {
        send(())
    }

    /// Attaches `subscriber`, which gets the events that are waiting and those sent later.
    public nonisolated func receive<S: Subscriber>(subscriber: S) where S.Input == Event, S.Failure == Never {
        QueuedPublisher<Event, Never>.onMainActor { [self] in attach($0) }.receive(subscriber: subscriber)
    }

    private func attach(_ subscription: QueuedSubscription<Event, Never>) {
        subscriptions.append(subscription)
        subscription.cancelWhenClosed(
            AnyCancellable.onMainActor { [weak self, weak subscription] in
                self?.subscriptions.noteClosed()
                if FreedTarget.isEndingBinding { self?.abandoned = subscription }
            }
        )
        subscription.onDemand { @Sendable [weak self] _ in MainActor.runSoonest { [weak self] in self?.deliver() } }
    }

    private func deliver() {
        callbacks.run { [self] in
            // One event at a time, so that a subscriber that leaves does not take the rest with it.
            while let event = waiting.first, subscriptions.all.contains(where: { $0.unmetDemand > 0 }) {
                var isTaken = false
                for subscription in subscriptions.all where !subscription.isClosed {
                    subscription.send(event)
                    if subscription !== abandoned { isTaken = true }
                }
                guard isTaken else { return }
                _ = waiting.popFirst()
            }
        }
    }
}
