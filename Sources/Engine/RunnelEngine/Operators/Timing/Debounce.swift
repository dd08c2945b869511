extension Publisher {
    /// Publishes a value once the upstream has been quiet for `dueTime`.
    ///
    /// With a `dueTime` of three ticks:
    ///
    ///     upstream  -a-b-----c-|
    ///     output    ------b----|
    ///
    /// Completion does not wait, so `c` is dropped. So is a value that falls due while the subscriber has no demand.
    /// Events arrive on `scheduler`.
    @inlinable
    public func debounce<S: Scheduler>(
        for dueTime: S.SchedulerTimeType.Stride, scheduler: S, options: S.SchedulerOptions? = nil
    ) -> Publishers.Debounce<Self, S> {
        .init(upstream: self, dueTime: dueTime, scheduler: scheduler, options: options)
    }
}

extension Publishers {
    /// The publisher that `debounce(for:scheduler:options:)` returns.
    public struct Debounce<Upstream: Publisher, Context: Scheduler>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// How long the upstream must be quiet.
        public let dueTime: Context.SchedulerTimeType.Stride

        /// The scheduler on which events arrive.
        public let scheduler: Context

        /// The options passed to the scheduler.
        public let options: Context.SchedulerOptions?

        /// Creates the publisher from its parts.
        @inlinable
        public init(
            upstream: Upstream, dueTime: Context.SchedulerTimeType.Stride, scheduler: Context,
            options: Context.SchedulerOptions?
        ) {
            self.upstream = upstream
            self.dueTime = dueTime
            self.scheduler = scheduler
            self.options = options
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let stage = ScheduledStage("Debounce", subscriber, on: scheduler, options: options)
            let alarm = Alarm(for: stage)
            stage.subscribe(to: upstream, through: stage.addSlot(.child), asking: .unlimited) { [dueTime] value in
                alarm.set(after: dueTime) {
                    if stage.subscription.takeDemand() { stage.emit(value) }
                }
                return .none
            } completion: { completion in
                alarm.disable()
                stage.post(.completion(completion))
            }
        }
    }
}
