extension Publisher {
    /// Publishes at most one value for each `interval`: the newest since the last one if `latest`, and otherwise the
    /// oldest.
    ///
    /// With an `interval` of four ticks:
    ///
    ///     upstream         -a-bc-----d-|
    ///     latest: true     -a---c----d-|
    ///     latest: false    -a---b----d-|
    ///
    /// Completion waits for a pending value. A value that comes while the subscriber has no demand is dropped. Events
    /// arrive on `scheduler`.
    @inlinable
    public func throttle<S: Scheduler>(for interval: S.SchedulerTimeType.Stride, scheduler: S, latest: Bool)
        -> Publishers.Throttle<Self, S>
    {
        .init(upstream: self, interval: interval, scheduler: scheduler, latest: latest)
    }
}

extension Publishers {
    /// The publisher that `throttle(for:scheduler:latest:)` returns.
    public struct Throttle<Upstream: Publisher, Context: Scheduler>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// The shortest time between two values.
        public let interval: Context.SchedulerTimeType.Stride

        /// The scheduler on which events arrive.
        public let scheduler: Context

        /// Whether a newer value replaces one that is pending.
        public let latest: Bool

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, interval: Context.SchedulerTimeType.Stride, scheduler: Context, latest: Bool) {
            self.upstream = upstream
            self.interval = interval
            self.scheduler = scheduler
            self.latest = latest
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let stage = ScheduledStage("Throttle", subscriber, on: scheduler, options: nil)
            upstream.receive(subscriber: Throttler(stage, interval: interval, keepsLatest: latest).makeSubscriber())
        }
    }
}
