import Dispatch

extension DispatchQueue: Scheduler {
    /// How a queue runs an action.
    public struct SchedulerOptions: @unchecked Sendable {
        /// The action's quality of service.
        public var qos: DispatchQoS

        /// The action's flags.
        public var flags: DispatchWorkItemFlags

        /// The group that the action joins. Only actions without a date join it.
        public var group: DispatchGroup?

        /// Creates options.
        public init(qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [], group: DispatchGroup? = nil) {
            self.qos = qos
            self.flags = flags
            self.group = group
        }
    }

    /// The current uptime.
    public var now: SchedulerTimeType { Timeline.current?.uptime ?? SchedulerTimeType(.now()) }

    /// Zero.
    public var minimumTolerance: SchedulerTimeType.Stride { 0 }

    /// Submits `action` to the queue. It never runs inline.
    public func schedule(options: SchedulerOptions?, _ action: @escaping () -> Void) {
        if let timeline = Timeline.current { return timeline.schedule(action) }
        let options = options ?? SchedulerOptions()
        async(group: options.group, qos: options.qos, flags: options.flags, execute: handOver(action))
    }

    /// Submits `action` to the queue at `date`.
    public func schedule(
        after date: SchedulerTimeType, tolerance: SchedulerTimeType.Stride, options: SchedulerOptions?,
        _ action: @escaping () -> Void
    ) {
        if let timeline = Timeline.current { return timeline.schedule(at: timeline.offset(of: date), action) }
        let options = options ?? SchedulerOptions()
        asyncAfter(deadline: date.dispatchTime, qos: options.qos, flags: options.flags, execute: handOver(action))
    }

    /// Submits `action` to the queue at `date` and then every `interval`, until the result is cancelled or freed.
    public func schedule(
        after date: SchedulerTimeType, interval: SchedulerTimeType.Stride, tolerance: SchedulerTimeType.Stride,
        options: SchedulerOptions?, _ action: @escaping () -> Void
    ) -> any Cancellable {
        if let timeline = Timeline.current {
            return timeline.schedule(at: timeline.offset(of: date), every: interval.nanoseconds, action)
        }
        return startTimer(at: date, every: interval, leeway: tolerance, options: options ?? SchedulerOptions(), action)
    }

    /// Starts a timer on real time, whatever timeline is current.
    func startTimer(
        at date: SchedulerTimeType, every interval: SchedulerTimeType.Stride, leeway: SchedulerTimeType.Stride = 0,
        options: SchedulerOptions = SchedulerOptions(), _ action: @escaping () -> Void
    ) -> AnyCancellable {
        let timer = DispatchSource.makeTimerSource(queue: self)
        // Dispatch traps on a negative span.
        timer.schedule(
            deadline: date.dispatchTime, repeating: max(interval, 0).timeInterval, leeway: max(leeway, 0).timeInterval)
        timer.setEventHandler(qos: options.qos, flags: options.flags, handler: action)
        timer.resume()
        return AnyCancellable { timer.cancel() }
    }
}
