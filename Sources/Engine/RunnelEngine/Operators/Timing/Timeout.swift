extension Publisher {
    /// Ends the stream if `interval` passes without a value: with `customError` if there is one, and otherwise by
    /// *finishing*.
    ///
    /// The wait starts on subscription, and again at the first request and at each value. Events arrive on
    /// `scheduler`.
    @inlinable
    public func timeout<S: Scheduler>(
        _ interval: S.SchedulerTimeType.Stride, scheduler: S, options: S.SchedulerOptions? = nil,
        customError: (() -> Failure)? = nil
    ) -> Publishers.Timeout<Self, S> {
        .init(upstream: self, interval: interval, scheduler: scheduler, options: options, customError: customError)
    }
}

extension Publishers {
    /// The publisher that `timeout(_:scheduler:options:customError:)` returns.
    public struct Timeout<Upstream: Publisher, Context: Scheduler>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// How long it waits for a value.
        public let interval: Context.SchedulerTimeType.Stride

        /// The scheduler on which events arrive.
        public let scheduler: Context

        /// The options passed to the scheduler.
        public let options: Context.SchedulerOptions?

        /// Makes the error to fail with. Without it, the stream finishes.
        public let customError: (() -> Upstream.Failure)?

        /// Creates the publisher from its parts.
        @inlinable
        public init(
            upstream: Upstream, interval: Context.SchedulerTimeType.Stride, scheduler: Context,
            options: Context.SchedulerOptions?, customError: (() -> Upstream.Failure)?
        ) {
            self.upstream = upstream
            self.interval = interval
            self.scheduler = scheduler
            self.options = options
            self.customError = customError
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let stage = ScheduledStage("Timeout", subscriber, on: scheduler, options: options)
            let alarm = Alarm(for: stage)
            if let monitor = Diagnostics.monitor {
                monitor.note(.immediateTimeout, if: scheduler is ImmediateScheduler)
                stage.monitorExcess(with: monitor)
            }
            let hasRequested = Locked(false)
            let restart: () -> Void = { [interval, customError] in
                alarm.set(after: interval) { stage.complete(customError.map { .failure($0()) } ?? .finished) }
            }
            stage.whenRequested { _ in
                if !hasRequested.withLock({ exchange(&$0, with: true) }) { restart() }
            }
            let feeder = SlotSubscriber<Output, Failure>(stage.addSlot(.follower)) { _ in
                stage.start()
                if !hasRequested.withLock({ $0 }) { restart() }
            } value: { value in
                stage.post(.value(value))
                restart()
                return .none
            } completion: { completion in
                alarm.disable()
                stage.post(.completion(completion))
            }
            upstream.receive(subscriber: feeder)
        }
    }
}
