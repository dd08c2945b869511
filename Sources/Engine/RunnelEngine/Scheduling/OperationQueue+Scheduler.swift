import Foundation

extension OperationQueue: Scheduler {
    /// A point in wall-clock time.
    public struct SchedulerTimeType: WallClockTime, Codable, Hashable, Sendable {
        /// A span of seconds.
        public struct Stride: SecondsStride, SchedulerTimeIntervalConvertible, ExpressibleByFloatLiteral, Codable,
            Sendable
        {
            /// The span in seconds.
            public var magnitude: TimeInterval

            /// The span in seconds.
            public var timeInterval: TimeInterval { magnitude }

            /// A span of seconds.
            public init(_ timeInterval: TimeInterval) { magnitude = timeInterval }
        }

        /// The time as a date.
        public var date: Date

        /// Wraps a date.
        public init(_ date: Date) { self.date = date }
    }

    /// There are no options to set.
    public struct SchedulerOptions: Sendable {}

    /// The current date.
    public var now: SchedulerTimeType { .now }

    /// Zero.
    public var minimumTolerance: SchedulerTimeType.Stride { 0 }

    /// Adds `action` to the queue as an operation.
    public func schedule(options: SchedulerOptions?, _ action: @escaping () -> Void) {
        if let timeline = Timeline.current { return timeline.schedule(action) }
        addOperation(handOver(action))
    }

    /// Adds `action` to the queue at once, as an operation that is not ready until `date`.
    public func schedule(
        after date: SchedulerTimeType, tolerance: SchedulerTimeType.Stride, options: SchedulerOptions?,
        _ action: @escaping () -> Void
    ) {
        if let timeline = Timeline.current { return timeline.schedule(at: timeline.offset(of: date.date), action) }
        DelayedOperation(until: date.date, action).add(to: self)
    }

    /// Adds an operation for `date`, and another after each has run, until the result is cancelled or freed.
    public func schedule(
        after date: SchedulerTimeType, interval: SchedulerTimeType.Stride, tolerance: SchedulerTimeType.Stride,
        options: SchedulerOptions?, _ action: @escaping () -> Void
    ) -> any Cancellable {
        let period = interval.magnitude.timerPeriod
        if let timeline = Timeline.current { return timeline.schedule(at: date.date, every: period, action) }
        let series = OperationSeries(on: self, every: period, action)
        series.addOperation(for: date.date)
        return AnyCancellable(series)
    }
}
