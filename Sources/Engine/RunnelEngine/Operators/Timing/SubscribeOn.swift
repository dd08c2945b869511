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
            let stage = Stage("SubscribeOn", AnySubscriber(subscriber), emptyRequest: .allowed)
            let feeder = stage.feeder(through: Inlet(.follower, of: stage.link)) { (value: Output) in
                stage.downstream.receive(value)
            } completion: { (completion: Subscribers.Completion<Failure>) in
                stage.complete(completion)
            }
            scheduler.schedule { [upstream] in
                upstream.receive(subscriber: SubscribeOnStage(feeder, scheduler: scheduler))
            }
        }
    }
}

@usableFromInline
struct SubscribeOnStage<Downstream: Subscriber, Context: Scheduler>: PassThrough {
    @usableFromInline typealias Input = Downstream.Input
    @usableFromInline typealias Failure = Downstream.Failure

    @usableFromInline let downstream: Downstream
    @usableFromInline let scheduler: PinnedScheduler<Context>

    @inlinable
    init(_ downstream: Downstream, scheduler: PinnedScheduler<Context>) {
        self.downstream = downstream
        self.scheduler = scheduler
    }

    @usableFromInline
    func receive(subscription: any Subscription) {
        downstream.receive(subscription: ScheduledSubscription(base: subscription, scheduler: scheduler))
    }
}

private struct ScheduledSubscription<Context: Scheduler>: Subscription {
    let base: any Subscription
    let scheduler: PinnedScheduler<Context>

    var combineIdentifier: CombineIdentifier { base.combineIdentifier }

    func request(_ demand: Subscribers.Demand) { scheduler.schedule { base.request(demand) } }
    func cancel() { scheduler.schedule { base.cancel() } }
}
