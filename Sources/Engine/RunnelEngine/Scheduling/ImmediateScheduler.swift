/// A scheduler that runs every action at once, on the caller's thread, whatever the date.
public struct ImmediateScheduler: Scheduler {
    /// The one instant that this scheduler knows.
    public struct SchedulerTimeType: Strideable {
        /// A span of time that means nothing to the scheduler. Every unit gives zero.
        public struct Stride: NumericStride, ExpressibleByFloatLiteral, Codable, SchedulerTimeIntervalConvertible {
            /// The number that the span was made from.
            public var magnitude: Int

            /// A span that holds `value`.
            public init(_ value: Int) { magnitude = value }

            @usableFromInline
            init(magnitude: Int) { self.init(magnitude) }

            /// A span that holds `value`.
            public init(integerLiteral value: Int) { self.init(value) }

            /// A span that holds the whole part of `value`.
            public init(floatLiteral value: Double) { self.init(Int(value)) }

            /// A span that holds `source`, or nil if that does not fit an `Int`.
            public init?(exactly source: some BinaryInteger) {
                guard let value = Int(exactly: source) else { return nil }
                self.init(value)
            }

            /// Zero.
            public static func seconds(_ s: Int) -> Stride { 0 }

            /// Zero.
            public static func seconds(_ s: Double) -> Stride { 0 }

            /// Zero.
            public static func milliseconds(_ ms: Int) -> Stride { 0 }

            /// Zero.
            public static func microseconds(_ us: Int) -> Stride { 0 }

            /// Zero.
            public static func nanoseconds(_ ns: Int) -> Stride { 0 }
        }

        /// Zero, since all times are equal.
        public func distance(to other: SchedulerTimeType) -> Stride { 0 }

        /// This same time.
        public func advanced(by n: Stride) -> SchedulerTimeType { self }
    }

    /// This scheduler takes no options.
    public typealias SchedulerOptions = Never

    /// The only instance.
    public static var shared: ImmediateScheduler { ImmediateScheduler() }

    /// The current time, which never changes.
    public var now: SchedulerTimeType { SchedulerTimeType() }

    /// Zero.
    public var minimumTolerance: SchedulerTimeType.Stride { 0 }

    /// Runs `action` before returning.
    public func schedule(options: Never?, _ action: @escaping () -> Void) {
        action()
    }

    /// Runs `action` before returning, without waiting for `date`.
    public func schedule(
        after date: SchedulerTimeType, tolerance: SchedulerTimeType.Stride, options: Never?,
        _ action: @escaping () -> Void
    ) {
        action()
    }

    /// Runs `action` once, before returning. It does not repeat.
    @discardableResult
    public func schedule(
        after date: SchedulerTimeType, interval: SchedulerTimeType.Stride, tolerance: SchedulerTimeType.Stride,
        options: Never?, _ action: @escaping () -> Void
    ) -> any Cancellable {
        action()
        return Subscriptions.empty
    }
}
