extension Publisher {
    /// Publishes, in place of each value, the time since the one before it or since subscription.
    @inlinable
    public func measureInterval<S: Scheduler>(using scheduler: S, options: S.SchedulerOptions? = nil)
        -> Publishers.MeasureInterval<Self, S>
    {
        .init(upstream: self, scheduler: scheduler)
    }
}

extension Publishers {
    /// The publisher that `measureInterval(using:options:)` returns.
    public struct MeasureInterval<Upstream: Publisher, Context: Scheduler>: Publisher {
        /// The values that it publishes.
        public typealias Output = Context.SchedulerTimeType.Stride

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The scheduler whose time it reads.
        public let scheduler: Context

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, scheduler: Context) {
            self.upstream = upstream
            self.scheduler = scheduler
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let clock = PinnedScheduler(scheduler, options: nil)
            let last = SerialState(clock.now)
            let stage = Stage("MeasureInterval", subscriber)
            stage.follow(upstream) { _ in
                let now = clock.now
                stage.emitRequestingExtra(exchange(&last.value, with: now).distance(to: now))
                return .none
            }
        }
    }
}
