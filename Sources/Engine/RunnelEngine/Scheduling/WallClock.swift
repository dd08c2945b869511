import Foundation

/// A time that is a date, as those of `RunLoop` and `OperationQueue` are.
@usableFromInline
protocol WallClockTime: Strideable where Stride: SecondsStride {
    var date: Date { get }

    init(_ date: Date)
}

extension WallClockTime {
    static var now: Self { Self(Timeline.current?.date ?? Date()) }

    /// The signed span from this time to `other`.
    public func distance(to other: Self) -> Stride { Stride(other.date.timeIntervalSince(date)) }

    /// This time moved by `n`.
    public func advanced(by n: Stride) -> Self { Self(date + n.magnitude) }
}

extension DispatchQueue.SchedulerTimeType {
    /// The uptime at which the real clock will read `date`.
    init(when date: Date) {
        let wait = Stride.seconds(date.timeIntervalSinceNow)
        self = Self(.now()).advanced(by: wait)
    }
}

extension TimeInterval {
    /// This span as the period of a timer. Foundation's timers take anything not above zero as 0.1 ms.
    var timerPeriod: TimeInterval { self > 0 ? self : 0.0001 }
}
