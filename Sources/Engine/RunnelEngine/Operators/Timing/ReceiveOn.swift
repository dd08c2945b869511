extension Publisher {
    /// Delivers values and the completion on `scheduler`, in order, even if that is a concurrent queue.
    ///
    /// Each is scheduled, even when already there. The subscription, requests and cancels are not.
    @inlinable
    public func receive<S: Scheduler>(on scheduler: S, options: S.SchedulerOptions? = nil)
        -> Publishers.ReceiveOn<Self, S>
    {
        .init(upstream: self, scheduler: scheduler, options: options)
    }
}

extension Publishers {
    /// The publisher that `receive(on:options:)` returns.
    public struct ReceiveOn<Upstream: Publisher, Context: Scheduler>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The scheduler on which events arrive.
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
            let stage = ScheduledStage("ReceiveOn", subscriber, on: scheduler, options: options)
            stage.followEvents(of: upstream) { stage.post($0) }
        }
    }
}
