/// The mechanism behind operators that watch a stream without changing it. Each event is reported, then passed on.
@usableFromInline
final class Spy<Output, Failure: Error>: Subscription, CustomStringConvertible {
    @usableFromInline
    enum Event {
        case subscription(any Subscription)
        case request(Subscribers.Demand)
        /// Demand that the subscriber returned for a value.
        case extra(Subscribers.Demand)
        case value(Output)
        case completion(Subscribers.Completion<Failure>)
        case cancel
    }

    /// A struct for the reason that `Link.Handlers` is one.
    @usableFromInline
    struct Reporter {
        @usableFromInline let report: (Event) -> Void
    }

    /// Without a name, the spy describes itself as its upstream does.
    private let name: StaticString?
    private let reportsAfterEnd: Bool
    @usableFromInline let lock: Lock = Lock()
    @usableFromInline @exclusivity(unchecked) var reporter: Reporter?
    @exclusivity(unchecked) private var upstream: UpstreamState = .waiting

    @usableFromInline
    init(_ name: StaticString?, reportsAfterEnd: Bool = false, report: @escaping (Event) -> Void) {
        self.name = name
        self.reportsAfterEnd = reportsAfterEnd
        reporter = Reporter(report: report)
    }

    @usableFromInline var description: String {
        name?.description ?? lock.withLock { upstream.subscription }.map { "\($0)" } ?? "Empty"
    }

    @inlinable
    func tell(_ event: Event) {
        lock.withLock { reporter }?.report(event)
    }

    @usableFromInline
    func attach(_ subscription: any Subscription) -> Bool {
        tell(.subscription(subscription))
        let object = SubscriptionObject.holding(subscription)
        let isAccepted = lock.withLock { upstream.attach(object) }
        if !isAccepted { subscription.cancel() }
        return isAccepted
    }

    @usableFromInline
    func request(_ demand: Subscribers.Demand) {
        tell(.request(demand))
        lock.withLock { upstream.subscription }?.request(demand)
    }

    @usableFromInline
    func cancel() {
        end(with: .cancel)?.cancel()
    }

    /// Reports the last event, and returns the upstream's subscription if that was still held.
    @usableFromInline
    func end(with event: Event) -> SubscriptionObject? {
        let (reporter, subscription) = lock.withLock {
            (reportsAfterEnd ? self.reporter : self.reporter.take(), upstream.close())
        }
        reporter?.report(event)
        return subscription
    }

    /// The subscriber that shows the spy what passes to `downstream`.
    @usableFromInline
    struct Tap<Downstream: Subscriber>: Subscriber where Downstream.Input == Output, Downstream.Failure == Failure {
        @usableFromInline let spy: Spy
        @usableFromInline let downstream: Downstream

        @inlinable
        init(_ spy: Spy, _ downstream: Downstream) {
            self.spy = spy
            self.downstream = downstream
        }

        @inlinable var combineIdentifier: CombineIdentifier { CombineIdentifier(spy) }

        @inlinable
        func receive(subscription: any Subscription) {
            if spy.attach(subscription) { downstream.receive(subscription: spy) }
        }

        @inlinable
        func receive(_ input: Output) -> Subscribers.Demand {
            spy.tell(.value(input))
            let extra = downstream.receive(input)
            if extra != .none { spy.tell(.extra(extra)) }
            return extra
        }

        @inlinable
        func receive(completion: Subscribers.Completion<Failure>) {
            _ = spy.end(with: .completion(completion))
            downstream.receive(completion: completion)
        }
    }
}
