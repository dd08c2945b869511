extension Publisher {
    /// Publishes the values of each interval as an array. An interval without values publishes nothing.
    ///
    /// The finish does not wait for the interval to end, and follows what remains; a failure discards that. Events
    /// arrive on the strategy's scheduler.
    @inlinable
    public func collect<S: Scheduler>(
        _ strategy: Publishers.TimeGroupingStrategy<S>, options: S.SchedulerOptions? = nil
    ) -> Publishers.CollectByTime<Self, S> {
        .init(upstream: self, strategy: strategy, options: options)
    }
}

extension Publishers {
    /// When `collect(_:options:)` publishes an array.
    public enum TimeGroupingStrategy<Context: Scheduler> {
        /// At the end of each interval.
        case byTime(Context, Context.SchedulerTimeType.Stride)

        /// At the end of each interval, and whenever this many values have gathered.
        case byTimeOrCount(Context, Context.SchedulerTimeType.Stride, Int)

        @inlinable var parts: (scheduler: Context, interval: Context.SchedulerTimeType.Stride, limit: Int?) {
            switch self {
            case .byTime(let scheduler, let interval): (scheduler, interval, nil)
            case .byTimeOrCount(let scheduler, let interval, let count): (scheduler, interval, count)
            }
        }
    }

    /// The publisher that `collect(_:options:)` returns.
    public struct CollectByTime<Upstream: Publisher, Context: Scheduler>: Publisher {
        /// The values that it publishes.
        public typealias Output = [Upstream.Output]

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// When to publish an array.
        public let strategy: TimeGroupingStrategy<Context>

        /// The options passed to the scheduler.
        public let options: Context.SchedulerOptions?

        /// Creates the publisher from its parts.
        @inlinable
        public init(upstream: Upstream, strategy: TimeGroupingStrategy<Context>, options: Context.SchedulerOptions?) {
            self.upstream = upstream
            self.strategy = strategy
            self.options = options
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            let (scheduler, interval, limit) = strategy.parts
            require(limit ?? 1 > 0, "collect cannot make arrays of \(limit ?? 0) values.")
            let stage = ScheduledStage("CollectByTime", subscriber, on: scheduler, options: options)
            let alarm = Alarm(for: stage)
            let slot = stage.addSlot(.child)
            let batch = Locked<Output>([])

            /// Queued under the batch's lock, so that the timer and the upstream cannot swap two batches.
            func enqueueBatch(ifAtLeast count: Int) -> Bool {
                batch.withLock { values in
                    guard values.count >= count else { return false }
                    stage.enqueue(.value(exchange(&values, with: [])))
                    return true
                }
            }

            stage.whenRequested { demand in slot.request(limit.map { demand * $0 } ?? .max(1)) }
            Diagnostics.monitor?.note(.limitedCollect, ifLimited: stage.subscription)
            let feeder = SlotSubscriber<Upstream.Output, Failure>(slot) { _ in
                stage.start()
                alarm.set(after: interval, repeats: true) {
                    if stage.subscription.demand != .none, enqueueBatch(ifAtLeast: 1) { stage.releaseEvent() }
                }
            } value: { value in
                batch.withLock { $0.append(value) }
                guard let limit else { return .max(1) }
                if enqueueBatch(ifAtLeast: limit) { stage.scheduler.schedule(stage.releaseOnSchedule) }
                return .none
            } completion: { completion in
                alarm.disable()
                if case .finished = completion, enqueueBatch(ifAtLeast: 1) {
                    stage.scheduler.schedule(stage.releaseOnSchedule)
                }
                stage.post(.completion(completion))
            }
            upstream.receive(subscriber: feeder)
        }
    }
}
