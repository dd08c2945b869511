import Dispatch

extension DispatchQueue {
    /// A point in the system's uptime.
    public struct SchedulerTimeType: Strideable, Codable, Hashable, Sendable {
        /// The time as Dispatch counts it.
        public var dispatchTime: DispatchTime

        /// Wraps a Dispatch time.
        public init(_ time: DispatchTime) { dispatchTime = time }

        /// Decodes a number of nanoseconds of uptime.
        public init(from decoder: any Decoder) throws {
            self.init(DispatchTime(uptimeNanoseconds: try decoder.singleValueContainer().decode(UInt64.self)))
        }

        /// Encodes a number of nanoseconds of uptime.
        public func encode(to encoder: any Encoder) throws {
            var container = encoder.singleValueContainer()
            try container.encode(dispatchTime.uptimeNanoseconds)
        }

        /// The signed span from this time to `other`. A gap too wide to hold, in either direction, is the maximum.
        public func distance(to other: SchedulerTimeType) -> Stride {
            let (start, end) = (dispatchTime.uptimeNanoseconds, other.dispatchTime.uptimeNanoseconds)
            guard let gap = Int64(exactly: max(start, end) - min(start, end)) else { return Stride(nanoseconds: .max) }
            return Stride(nanoseconds: start <= end ? gap : -gap)
        }

        /// This time moved by `n`. The maximum span gives the distant future.
        public func advanced(by n: Stride) -> SchedulerTimeType {
            guard n.nanoseconds != .max, dispatchTime != .distantFuture else { return Self(.distantFuture) }
            let uptime = Int64(clamping: dispatchTime.uptimeNanoseconds).saturatingSum(n.nanoseconds)
            // An uptime of zero would mean "now" to Dispatch.
            return Self(uptime == .max ? .distantFuture : DispatchTime(uptimeNanoseconds: UInt64(max(uptime, 1))))
        }

        /// Whether two times are the same.
        public static func == (lhs: Self, rhs: Self) -> Bool { lhs.dispatchTime == rhs.dispatchTime }

        /// Whether `lhs` is the earlier time.
        public static func < (lhs: Self, rhs: Self) -> Bool { lhs.dispatchTime < rhs.dispatchTime }

        /// Hashes the uptime.
        public func hash(into hasher: inout Hasher) { hasher.combine(dispatchTime.uptimeNanoseconds) }
    }
}

extension DispatchQueue.SchedulerTimeType {
    /// A span of uptime, in nanoseconds. Literals mean seconds, and arithmetic stops at the ends of the range.
    public struct Stride: SchedulerTimeIntervalConvertible, Comparable, SignedNumeric, ExpressibleByFloatLiteral,
        Hashable, Codable, Sendable
    {
        private enum CodingKeys: String, CodingKey {
            case nanoseconds = "_nanoseconds"
        }

        private(set) var nanoseconds: Int64

        /// The span in nanoseconds.
        public var magnitude: Int {
            get { Int(clamping: nanoseconds) }
            set { nanoseconds = Int64(newValue) }
        }

        /// The span as Dispatch counts it, always in nanoseconds.
        public var timeInterval: DispatchTimeInterval { .nanoseconds(magnitude) }

        init(nanoseconds: Int64) { self.nanoseconds = nanoseconds }

        private init(_ count: Int, unit: Int64) { nanoseconds = Int64(count).saturatingProduct(unit) }

        /// Converts a Dispatch interval. `.never` gives the maximum.
        public init(_ timeInterval: DispatchTimeInterval) {
            switch timeInterval {
            case .seconds(let count): self = .seconds(count)
            case .milliseconds(let count): self = .milliseconds(count)
            case .microseconds(let count): self = .microseconds(count)
            case .nanoseconds(let count): self = .nanoseconds(count)
            default: self.init(nanoseconds: .max)
            }
        }

        /// A span of whole seconds.
        public init(integerLiteral value: Int) { self = .seconds(value) }

        /// A span of seconds.
        public init(floatLiteral value: Double) { self = .seconds(value) }

        /// A span of whole seconds, or nil if `source` does not fit an `Int`.
        public init?(exactly source: some BinaryInteger) {
            guard let seconds = Int(exactly: source) else { return nil }
            self = .seconds(seconds)
        }

        /// A span of whole seconds.
        public static func seconds(_ s: Int) -> Self { Self(s, unit: 1_000_000_000) }

        /// A span of seconds.
        public static func seconds(_ s: Double) -> Self { Self(nanoseconds: Int64(saturating: s * 1e9)) }

        /// A span of milliseconds.
        public static func milliseconds(_ ms: Int) -> Self { Self(ms, unit: 1_000_000) }

        /// A span of microseconds.
        public static func microseconds(_ us: Int) -> Self { Self(us, unit: 1_000) }

        /// A span of nanoseconds.
        public static func nanoseconds(_ ns: Int) -> Self { Self(ns, unit: 1) }

        /// Whether `lhs` is the shorter span.
        public static func < (lhs: Self, rhs: Self) -> Bool { lhs.nanoseconds < rhs.nanoseconds }

        /// The sum of two spans.
        public static func + (lhs: Self, rhs: Self) -> Self {
            Self(nanoseconds: lhs.nanoseconds.saturatingSum(rhs.nanoseconds))
        }

        /// The difference between two spans.
        public static func - (lhs: Self, rhs: Self) -> Self {
            Self(nanoseconds: lhs.nanoseconds.saturatingDifference(rhs.nanoseconds))
        }

        /// The product of two spans taken as seconds, so that `span * 2` is twice as long.
        public static func * (lhs: Self, rhs: Self) -> Self {
            Self(nanoseconds: Int64(clamping: Int128(lhs.nanoseconds) * Int128(rhs.nanoseconds) / 1_000_000_000))
        }

        /// Multiplies `lhs` by `rhs`, taken as seconds.
        public static func *= (lhs: inout Self, rhs: Self) { lhs = lhs * rhs }
    }
}
