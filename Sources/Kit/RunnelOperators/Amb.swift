import Runnel

extension Publisher {
    /// Follows whichever of two publishers is first to send anything, and cancels the other.
    ///
    ///     upstream  ---a-b-c|
    ///     other     --1---2|
    ///     output    --1---2|
    ///
    /// A finish or a failure wins as a value does. This publisher is subscribed to first, and `other` not at all if the
    /// race is over by then. Demand is passed on as `merge` does. Events arrive on their sender's thread, and if two
    /// threads send at once, exactly one side wins.
    public func amb(_ other: some Publisher<Output, Failure>) -> AnyPublisher<Output, Failure> {
        Deferred {
            let race = Race<Output, Failure>()
            return Publishers.Merge(race.entering(self), race.entering(other))
        }
        .eraseToAnyPublisher()
    }
}

/// Lets through the events of the first side to have one, and finishes the others.
///
/// - States: open, with the sides that have entered; or won.
/// - Owner: the sides' subscriptions, for one subscriber.
/// - Threads: any.
private struct Race<Output, Failure: Error> {
    private typealias Side = QueuedSubscription<Output, Failure>

    private let state: Locked<(sides: [Side], winner: ObjectIdentifier?)> = Locked(([], nil))

    func entering(_ publisher: some Publisher<Output, Failure>) -> QueuedPublisher<Output, Failure> {
        QueuedPublisher { side in
            let isOpen = state.withLock { state in
                if state.winner == nil { state.sides.append(side) }
                return state.winner == nil
            }
            guard isOpen else { return side.send(completion: .finished) }
            side.subscribe(
                to: publisher,
                receiveCompletion: { if wins(side) { side.send(completion: $0) } },
                receiveValue: { if wins(side) { side.send($0) } })
        }
    }

    private func wins(_ side: Side) -> Bool {
        let (winner, entered) = state.withLock { state in
            state.winner = state.winner ?? ObjectIdentifier(side)
            return (state.winner, exchange(&state.sides, with: []))
        }
        for loser in entered where loser !== side { loser.send(completion: .finished) }
        return winner == ObjectIdentifier(side)
    }
}
