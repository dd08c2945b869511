/// A scheduler and its options, tied to the timeline, real or virtual, that a subscription was made under.
@usableFromInline
struct PinnedScheduler<Context: Scheduler> {
    @usableFromInline typealias Time = Context.SchedulerTimeType

    @usableFromInline let base: Context
    @usableFromInline let options: Context.SchedulerOptions?
    @usableFromInline let timeline: Timeline? = Timeline.current

    @usableFromInline
    init(_ base: Context, options: Context.SchedulerOptions?) {
        self.base = base
        self.options = options
    }

    @usableFromInline var now: Time { timeline.enter { base.now } }

    /// Runs `action` at `time`, or else as soon as possible.
    @inlinable
    func schedule(at time: Time? = nil, tolerance: Time.Stride? = nil, _ action: @escaping () -> Void) {
        timeline.enter {
            guard let time else { return base.schedule(options: options, action) }
            base.schedule(after: time, tolerance: tolerance ?? base.minimumTolerance, options: options, action)
        }
    }

    /// Only repeating work can be cancelled, so one-off timers use this too.
    func schedule(every interval: Time.Stride, _ action: @escaping () -> Void) -> any Cancellable {
        timeline.enter {
            base.schedule(
                after: base.now.advanced(by: interval), interval: interval, tolerance: base.minimumTolerance,
                options: options, action)
        }
    }
}
