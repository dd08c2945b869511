/// Things that should happen once, such as an alert or a step to another screen.
///
/// An event goes to everyone who is subscribed when it is sent. If nobody is, it waits for the next subscriber, so an
/// event sent before the view appears is not lost. It is never replayed, so a view that is bound again does not show
/// the alert twice. Events arrive on the main actor, in order.
@MainActor
public final class OneShotEvents<Event>: Publisher {
    /// The event that is published.
    public typealias Output = Event
    /// Events never fail.
    public typealias Failure = Never

    private var waiting: Backlog<Event> = Backlog()
    private var outlets: [Outlet<Event, Never>] = []
    private let turns: Trampoline = Trampoline()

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
        OutletPublisher<Event, Never>.onMainActor { [self] outlet in
            outlets.append(outlet)
            deliver()
        }
        .receive(subscriber: subscriber)
    }

    private func deliver() {
        turns.run { [self] in
            // One event at a time, so that a subscriber that leaves does not take the rest with it.
            while true {
                outlets.removeAll(where: \.isClosed)
                guard !outlets.isEmpty, let event = waiting.popFirst() else { return }
                for outlet in outlets { outlet.send(event) }
            }
        }
    }
}
