import Foundation

extension RunLoop: Scheduler {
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

    /// Runs `action` on a later pass of the run loop, in the default mode. Any thread may call this.
    public func schedule(options: SchedulerOptions?, _ action: @escaping () -> Void) {
        if let timeline = Timeline.current { return timeline.schedule(action) }
        if usesMainQueue(in: .default) { return DispatchQueue.main.schedule(action) }
        perform(handOver(action))
        // A block does not wake a sleeping run loop, but a timer does.
        _ = RunLoopTimer(on: self, at: Date()) {}
    }

    /// Runs `action` on the run loop at `date`, in the default mode.
    public func schedule(
        after date: SchedulerTimeType, tolerance: SchedulerTimeType.Stride, options: SchedulerOptions?,
        _ action: @escaping () -> Void
    ) {
        if let timeline = Timeline.current { return timeline.schedule(at: timeline.offset(of: date.date), action) }
        if usesMainQueue(in: .default) { return DispatchQueue.main.schedule(after: .init(when: date.date), action) }
        _ = RunLoopTimer(on: self, at: date.date, tolerance: tolerance.magnitude, action)
    }

    /// Runs `action` on the run loop at `date` and then every `interval`, until the result is cancelled or freed.
    public func schedule(
        after date: SchedulerTimeType, interval: SchedulerTimeType.Stride, tolerance: SchedulerTimeType.Stride,
        options: SchedulerOptions?, _ action: @escaping () -> Void
    ) -> any Cancellable {
        repeating(from: date.date, every: interval.magnitude, tolerance: tolerance.magnitude, in: .default, action)
    }
}

extension RunLoop {
    /// Calls `tick` with the date every `interval`, starting one interval from now.
    func repeating(
        every interval: TimeInterval, tolerance: TimeInterval?, in mode: Mode, _ tick: @escaping (Date) -> Void
    ) -> AnyCancellable {
        repeating(from: now.date + interval.timerPeriod, every: interval, tolerance: tolerance ?? 0, in: mode) {
            tick(SchedulerTimeType.now.date)
        }
    }

    private func repeating(
        from date: Date, every interval: TimeInterval, tolerance: TimeInterval, in mode: Mode,
        _ action: @escaping () -> Void
    ) -> AnyCancellable {
        let period = interval.timerPeriod
        if let timeline = Timeline.current { return timeline.schedule(at: date, every: period, action) }
        if usesMainQueue(in: mode) {
            return DispatchQueue.main.startTimer(
                at: .init(when: date), every: .seconds(period), leeway: .seconds(tolerance), action)
        }
        return AnyCancellable(RunLoopTimer(on: self, at: date, every: period, tolerance: tolerance, in: mode, action))
    }

    /// Under an `async` main and Swift Testing nobody runs the main run loop, so its timers would never fire. The main
    /// queue is served there, and a main run loop that does run serves it too, in these modes. A run loop that is
    /// nested in a block of the main queue does not, so the work waits until that block returns.
    private func usesMainQueue(in mode: Mode) -> Bool {
        self === RunLoop.main && (mode == .default || mode == .common)
    }
}
