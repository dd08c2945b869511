import Runnel

extension AnyPublisher where Output == Int, Failure == Never {
    /// Counts from zero, once every `period`. Unlike `Timer.publish`, it needs no run loop, and a test can pass its
    /// own scheduler.
    ///
    /// With a `period` of three ticks:
    ///
    ///     output  ---0--1--2--
    ///
    /// Each subscriber has a timer of its own, which starts when it subscribes and stops when it cancels. A number that
    /// falls due while it has no demand is skipped, so ticks never pile up. Values arrive on `scheduler`, without end.
    ///
    /// - Precondition: `period` is above zero.
    public static func interval<Context: Scheduler>(
        _ period: Context.SchedulerTimeType.Stride, scheduler: Context
    ) -> Self {
        require(period > .zero, "An interval needs a period above zero, not \(period).")
        return QueuedPublisher(keepingNewest: 0) { output in
            let count = Locked(0)
            let timer = scheduler.schedule(after: scheduler.now.advanced(by: period), interval: period) {
                output.send(count.withLock { exchange(&$0, with: $0 + 1) })
            }
            output.cancelWhenClosed(timer)
        }
        .eraseToAnyPublisher()
    }
}
