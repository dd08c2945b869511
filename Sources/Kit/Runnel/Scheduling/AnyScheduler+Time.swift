extension AnyScheduler {
    /// A point in a scheduler's time.
    public struct SchedulerTimeType: Strideable, Hashable, Sendable {
        package let sinceOrigin: Stride

        package init(sinceOrigin: Stride) {
            self.sinceOrigin = sinceOrigin
        }

        /// The signed span from this time to `other`.
        public func distance(to other: Self) -> AnyScheduler.Stride { other.sinceOrigin - sinceOrigin }

        /// This time moved by `span`.
        public func advanced(by span: AnyScheduler.Stride) -> Self { Self(sinceOrigin: sinceOrigin + span) }
    }

    /// A span of time, exact to the nanosecond. Literals mean seconds.
    ///
    /// Arithmetic stops at about 292 years either way, so a span that stands for "never" is safe to add to.
    public struct Stride: SchedulerTimeIntervalConvertible, SignedNumeric, Comparable, Hashable,
        ExpressibleByFloatLiteral, CustomStringConvertible, Sendable
    {
        package let nanoseconds: Int64

        package init(nanoseconds: Int64) {
            self.nanoseconds = nanoseconds
        }

        /// Takes the exact result of a calculation, or the end of the range on the side where `estimate` lies.
        private init(_ result: (partialValue: Int64, overflow: Bool), estimate: Double) {
            self.init(nanoseconds: result.overflow ? (estimate < 0 ? .min : .max) : result.partialValue)
        }

        private init(_ count: Int64, unit: Int64) {
            self.init(count.multipliedReportingOverflow(by: unit), estimate: Double(count) * Double(unit))
        }

        /// Converts a duration, dropping any part of a nanosecond.
        public init(_ duration: Duration) {
            let (seconds, attoseconds) = duration.components
            self = Self(seconds, unit: 1_000_000_000) + Self(nanoseconds: attoseconds / 1_000_000_000)
        }

        /// A span of whole seconds.
        public init(integerLiteral seconds: Int) { self = .seconds(seconds) }

        /// A span of seconds.
        public init(floatLiteral seconds: Double) { self = .seconds(seconds) }

        /// A span of whole seconds, or nil if that is out of range.
        public init?(exactly seconds: some BinaryInteger) {
            guard let seconds = Int64(exactly: seconds), seconds.magnitude <= Int64.max / 1_000_000_000 else {
                return nil
            }
            self.init(seconds, unit: 1_000_000_000)
        }

        /// The span as a duration.
        public var duration: Duration { .nanoseconds(nanoseconds) }

        /// The span without its sign.
        public var magnitude: Self { nanoseconds < 0 ? 0 - self : self }

        /// The span in seconds, such as "0.3 s".
        public var description: String {
            let (whole, fraction) = nanoseconds.quotientAndRemainder(dividingBy: 1_000_000_000)
            return fraction == 0 ? "\(whole) s" : "\(Double(nanoseconds) / 1e9) s"
        }

        /// A span of whole seconds.
        public static func seconds(_ count: Int) -> Self { Self(Int64(count), unit: 1_000_000_000) }

        /// A span of seconds.
        public static func seconds(_ count: Double) -> Self {
            Self(nanoseconds: Int64(exactly: (count * 1e9).rounded()) ?? (count < 0 ? .min : .max))
        }

        /// A span of milliseconds.
        public static func milliseconds(_ count: Int) -> Self { Self(Int64(count), unit: 1_000_000) }

        /// A span of microseconds.
        public static func microseconds(_ count: Int) -> Self { Self(Int64(count), unit: 1_000) }

        /// A span of nanoseconds.
        public static func nanoseconds(_ count: Int) -> Self { Self(nanoseconds: Int64(count)) }

        /// Whether `lhs` is the shorter span.
        public static func < (lhs: Self, rhs: Self) -> Bool { lhs.nanoseconds < rhs.nanoseconds }

        /// The sum of two spans.
        public static func + (lhs: Self, rhs: Self) -> Self {
            Self(lhs.nanoseconds.addingReportingOverflow(rhs.nanoseconds), estimate: Double(rhs.nanoseconds))
        }

        /// The difference between two spans.
        public static func - (lhs: Self, rhs: Self) -> Self {
            Self(lhs.nanoseconds.subtractingReportingOverflow(rhs.nanoseconds), estimate: -Double(rhs.nanoseconds))
        }

        /// The product of two spans taken as seconds, so that `span * 2` is twice as long.
        public static func * (lhs: Self, rhs: Self) -> Self {
            let (whole, fraction) = rhs.nanoseconds.quotientAndRemainder(dividingBy: 1_000_000_000)
            return Self(lhs.nanoseconds, unit: whole) + .seconds(Double(lhs.nanoseconds) * Double(fraction) / 1e18)
        }

        /// Multiplies `lhs` by `rhs`, taken as seconds.
        public static func *= (lhs: inout Self, rhs: Self) { lhs = lhs * rhs }
    }
}
