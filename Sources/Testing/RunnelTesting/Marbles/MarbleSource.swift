import Runnel

/// A publisher made from a marble string by ``Marbles``. It notes when each of its subscriptions starts and ends.
public struct MarbleSource<Output, Failure: Error>: Publisher {
    private let events: AnyPublisher<Output, Failure>
    private let scheduler: TestScheduler
    private let start: AnyScheduler.SchedulerTimeType
    private let tickLength: AnyScheduler.Stride
    private let lifetimes: Locked<[[Occurrence]]> = Locked([])

    init(_ events: some Publisher<Output, Failure>, scheduler: TestScheduler, tickLength: AnyScheduler.Stride) {
        self.events = events.eraseToAnyPublisher()
        self.scheduler = scheduler
        self.tickLength = tickLength
        start = scheduler.now
    }

    /// Attaches `subscriber`.
    public func receive(subscriber: some Subscriber<Output, Failure>) {
        let beginning = mark(Diagram.subscribe)
        let index = lifetimes.withLock {
            $0.append([beginning])
            return $0.count - 1
        }
        func end() {
            let ending = mark(Diagram.unsubscribe)
            lifetimes.withLock { if $0[index].count == 1 { $0[index].append(ending) } }
        }
        events.handleEvents(receiveCompletion: { _ in end() }, receiveCancel: end).subscribe(subscriber)
    }

    /// Checks the subscriptions so far, one diagram for each in the order they were made.
    ///
    /// `^` is the start, and `!` the cancel or the completion. Tick zero is when the source was made. With no diagram,
    /// it checks that nobody subscribed.
    ///
    /// - Throws: ``TestFailure``, with both diagrams drawn, for the first subscription that differs.
    public func expectSubscriptions(_ diagrams: String...) throws {
        let expected = try diagrams.map { try Diagram($0, of: .subscription) }
        let actual = lifetimes.current
        for index in 0..<Swift.max(expected.count, actual.count) {
            try Comparison(
                expected: expected.dropFirst(index).first ?? Diagram(), actual: actual.dropFirst(index).first ?? [],
                tickLength: tickLength
            ).verify("Subscription \(index + 1) differs")
        }
    }

    private func mark(_ symbol: Character) -> Occurrence {
        Occurrence(time: start.distance(to: scheduler.now), symbols: [symbol])
    }
}
