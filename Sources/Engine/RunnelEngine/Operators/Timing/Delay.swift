extension Publisher {
    /// Delivers each value, and the completion, `interval` after it came.
    ///
    /// With an `interval` of two ticks:
    ///
    ///     upstream  -a-b-|
    ///     output    ---a-b-|
    ///
    /// Events arrive on `scheduler`, in order.
    @inlinable
    public func delay<S: Scheduler>(
        for interval: S.SchedulerTimeType.Stride, tolerance: S.SchedulerTimeType.Stride? = nil, scheduler: S,
        options: S.SchedulerOptions? = nil
    ) -> Publishers.Delay<Self, S> {
        .init(
            upstream: self, interval: interval, tolerance: tolerance ?? scheduler.minimumTolerance,
            scheduler: scheduler, options: options)
    }
}

extension Publishers {
    /// The publisher that `delay(for:tolerance:scheduler:options:)` returns.
    public struct Delay<Upstream: Publisher, Context: Scheduler>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// How long each event is held.
        public let interval: Context.SchedulerTimeType.Stride

        /// How much later still an event may arrive.
        public let tolerance: Context.SchedulerTimeType.Stride

        /// The scheduler on which events arrive.
        public let scheduler: Context

        /// The options passed to the scheduler.
        public let options: Context.SchedulerOptions?

        /// Creates the publisher from its parts.
        @inlinable
        public init(
            upstream: Upstream, interval: Context.SchedulerTimeType.Stride, tolerance: Context.SchedulerTimeType.Stride,
            scheduler: Context, options: Context.SchedulerOptions? = nil
        ) {
            self.upstream = upstream
            self.interval = interval
            self.tolerance = tolerance
            self.scheduler = scheduler
            self.options = options
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let stage = ScheduledStage("Delay", subscriber, on: scheduler, options: options)
            stage.followEvents(of: upstream) { [interval, tolerance] event in
                stage.post(event, at: stage.scheduler.now.advanced(by: interval), tolerance: tolerance)
            }
        }
    }
}
