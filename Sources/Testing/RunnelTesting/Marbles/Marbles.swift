import Runnel

/// Makes sources from marble strings, and checks publishers against them.
///
///     let marbles = Marbles()
///     let keys = try marbles.hot("-a-b-----c-|")
///     try marbles.expect(keys.debounce(for: 3, scheduler: marbles.scheduler), "------b----|")
///
/// | Symbol | Meaning |
/// |---|---|
/// | `-` | A tick in which nothing happens. |
/// | `a`, `1`, … | A value. |
/// | A vertical bar, `#` | The finish, a failure. |
/// | `(ab)` | Several events in one tick. |
/// | `^`, `!` | In a subscription diagram, its start and its end. |
///
/// Each symbol or group takes one tick, and spaces take none. Tick zero is the time of the call that is given the
/// string. A string that breaks these rules throws ``TestFailure`` with the place.
public struct Marbles: Sendable {
    /// The scheduler that plays the sources. Pass it to the operators under test.
    public let scheduler: TestScheduler

    private let tickLength: AnyScheduler.Stride

    /// Creates marbles whose ticks last `tick`. With the default, an operator's `for: 3` means three ticks.
    ///
    /// Without a `scheduler` they use that of the enclosing `withVirtualTime`, or else a new one.
    public init(tick: Duration = .seconds(1), on scheduler: TestScheduler? = nil) {
        require(tick >= .nanoseconds(1), "A tick must last at least a nanosecond, but is \(tick).")
        self.scheduler = scheduler ?? .current ?? TestScheduler()
        tickLength = AnyScheduler.Stride(tick)
    }

    /// A source that plays `diagram` from its start for each subscriber, and keeps values until they are asked for.
    ///
    /// - Parameters:
    ///   - diagram: The events.
    ///   - values: What each symbol stands for. Without it, each stands for itself as a `String`.
    ///   - failure: What `#` stands for. Without it, the source cannot fail.
    public func cold<Output, Failure: Error>(
        _ diagram: String, values: [Character: Output] = [Character: String](), failure: Failure? = Never?.none
    ) throws -> MarbleSource<Output, Failure> {
        let script = try Script(diagram, values: values, failure: failure)
        let source = QueuedPublisher<Output, Failure> { subscription in
            let tickets = play(script, value: subscription.send, completion: subscription.send(completion:))
            subscription.cancelWhenClosed(AnyCancellable { tickets.forEach(scheduler.cancel) })
        }
        return MarbleSource(source, scheduler: scheduler, tickLength: tickLength)
    }

    /// A source that plays `diagram` once, starting now. As with a subject, whoever has no demand misses a value.
    ///
    /// The parameters are those of ``cold(_:values:failure:)``.
    public func hot<Output, Failure: Error>(
        _ diagram: String, values: [Character: Output] = [Character: String](), failure: Failure? = Never?.none
    ) throws -> MarbleSource<Output, Failure> {
        let subject = PassthroughSubject<Output, Failure>()
        let script = try Script(diagram, values: values, failure: failure)
        play(script, value: subject.send, completion: subject.send(completion:))
        return MarbleSource(subject, scheduler: scheduler, tickLength: tickLength)
    }

    /// Subscribes to `publisher`, runs the scheduler until it is idle, and checks the events against `diagram`.
    ///
    /// - Parameters:
    ///   - publisher: The publisher under test.
    ///   - diagram: The events to expect.
    ///   - values: What each symbol stands for. A symbol that is not here stands for any value that prints as it.
    ///   - failure: What `#` stands for. Without it, any failure will do.
    ///   - subscription: When to subscribe and when to cancel. Each comes first in its tick. A publisher that never
    ///     goes quiet needs a `!`.
    /// - Throws: ``TestFailure``, with both diagrams drawn, if the events differ.
    public func expect<Source: Publisher>(
        _ publisher: Source, _ diagram: String, values: [Character: Source.Output] = [:],
        failure: (any Error & Equatable)? = nil, subscription: String = "^"
    ) throws where Source.Output: Equatable {
        let expected = try Diagram(diagram, of: .events)
        let start = scheduler.now.sinceOrigin
        let tape = try record(publisher, during: Diagram(subscription, of: .subscription))

        let legend = Legend(values: values, failure: failure)
        var actual = zip(tape.values, tape.times).map { legend.observe($0, at: .init($1) - start) }
        if let (completion, time) = tape.end { actual.append(legend.observe(completion, at: .init(time) - start)) }
        try Comparison(expected: expected, actual: actual, tickLength: tickLength).verify("The events differ")
    }

    private func record<Source: Publisher>(
        _ publisher: Source, during lifetime: Diagram
    ) throws -> Tape<Source.Output, Source.Failure>.Contents {
        let tape = Tape<Source.Output, Source.Failure>(scheduler: scheduler)
        defer { tape.cancel() }
        tape.request(.unlimited)
        for marble in lifetime.marbles {
            scheduler.enqueue(at: time(of: marble.tick), isUrgent: true) {
                marble.symbol == Diagram.subscribe ? publisher.subscribe(tape) : tape.cancel()
            }
        }
        try scheduler.run()
        return tape.read(\.self)
    }

    @discardableResult
    private func play<Output, Failure>(
        _ script: Script<Output, Failure>, value: @escaping (Output) -> Void,
        completion: @escaping (Subscribers.Completion<Failure>) -> Void
    ) -> [Agenda.Ticket] {
        var tickets = script.values.map { tick, output in scheduler.enqueue(at: time(of: tick)) { value(output) } }
        if let (tick, end) = script.end { tickets.append(scheduler.enqueue(at: time(of: tick)) { completion(end) }) }
        return tickets
    }

    private func time(of tick: Int) -> AnyScheduler.Stride {
        scheduler.now.sinceOrigin + tickLength * .seconds(tick)
    }
}
