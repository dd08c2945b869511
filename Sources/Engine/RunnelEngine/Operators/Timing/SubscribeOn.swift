extension Publisher {
    /// Subscribes to the upstream, and passes it requests and the cancel, on `scheduler`.
    ///
    /// Values arrive on whichever thread the upstream sends them; see `receive(on:options:)`.
    @inlinable
    public func subscribe<S: Scheduler>(on scheduler: S, options: S.SchedulerOptions? = nil)
        -> Publishers.SubscribeOn<Self, S>
    {
        .init(upstream: self, scheduler: scheduler, options: options)
    }
}

extension Publishers {
    /// The publisher that `subscribe(on:options:)` returns.
    public struct SubscribeOn<Upstream: Publisher, Context: Scheduler>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The scheduler on which the upstream is called.
        public let scheduler: Context

        /// The options passed to the scheduler.
        public let options: Context.SchedulerOptions?

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, scheduler: Context, options: Context.SchedulerOptions?) {
            self.upstream = upstream
            self.scheduler = scheduler
            self.options = options
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let scheduler = PinnedScheduler(scheduler, options: options)
            let stage = Stage("SubscribeOn", subscriber)
            let feeder = stage.feeder(through: stage.addSlot(.follower)) { (value: Output) in
                stage.downstream.receive(value)
            } completion: { (completion: Subscribers.Completion<Failure>) in
                stage.complete(completion)
            }
            let attach: (any Subscription) -> Void = { [monitor = Diagnostics.monitor] in
                let subscription = monitor?.notingNestedRequests(to: $0) ?? $0
                feeder.receive(subscription: ScheduledSubscription(subscription, on: scheduler))
            }
            scheduler.schedule { [upstream] in
                upstream.receive(subscriber: ClosureSubscriber<Output, Failure>(attach, feeder.receive, feeder.receive))
            }
        }
    }
}

/// Makes its requests and its cancel on the scheduler.
@usableFromInline
final class ScheduledSubscription<Context: Scheduler>: Subscription {
    let base: any Subscription
    private let scheduler: PinnedScheduler<Context>

    @usableFromInline
    init(_ base: any Subscription, on scheduler: PinnedScheduler<Context>) {
        self.base = base
        self.scheduler = scheduler
    }

    @usableFromInline func request(_ demand: Subscribers.Demand) { scheduler.schedule { self.base.request(demand) } }
    @usableFromInline func cancel() { scheduler.schedule { self.base.cancel() } }
}
