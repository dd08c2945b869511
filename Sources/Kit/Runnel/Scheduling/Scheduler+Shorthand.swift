// Disfavoured, so that an app's own `.main` for another kind of scheduler still wins.
extension Scheduler where Self == AnyScheduler {
    /// The main queue, wherever a scheduler is asked for: `debounce(for: .seconds(1), scheduler: .main)`.
    @_disfavoredOverload
    public static var main: AnyScheduler { AnyScheduler.main }
}

extension SchedulerTimeIntervalConvertible {
    /// `duration` in a scheduler's own terms, to the nanosecond.
    package static func converted(from duration: Duration) -> Self {
        converted(from: AnyScheduler.Stride(duration))
    }

    static func converted(from span: AnyScheduler.Stride) -> Self {
        // A 32-bit `Int` holds only two seconds' worth of nanoseconds.
        Int(exactly: span.nanoseconds).map(nanoseconds) ?? .seconds(Double(span.nanoseconds) / 1e9)
    }
}

extension Scheduler {
    /// Runs `action` after `delay`, unless the result is cancelled first. A scheduler can cancel only a repeating
    /// timer, so this one repeats daily, and the caller must cancel it once it has run.
    package func wait(_ delay: Duration, then action: @escaping () -> Void) -> any Cancellable {
        schedule(after: now.advanced(by: .seconds(delay / .seconds(1))), interval: .seconds(86_400), action)
    }
}
