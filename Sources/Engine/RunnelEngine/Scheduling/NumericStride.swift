/// The arithmetic that the schedulers' strides share, for a stride that is one number.
///
/// The protocol is internal, so the public surface stays Apple's. Its members are public because they witness public
/// conformances, and clients reach them through those; `@usableFromInline` exports the symbols that this takes.
@usableFromInline
protocol NumericStride: Comparable, SignedNumeric {
    var magnitude: Magnitude { get }

    init(magnitude: Magnitude)
}

extension NumericStride {
    /// Whether `lhs` is the shorter span.
    public static func < (lhs: Self, rhs: Self) -> Bool { lhs.magnitude < rhs.magnitude }

    /// The sum of two spans.
    public static func + (lhs: Self, rhs: Self) -> Self { Self(magnitude: lhs.magnitude + rhs.magnitude) }

    /// The difference between two spans.
    public static func - (lhs: Self, rhs: Self) -> Self { Self(magnitude: lhs.magnitude - rhs.magnitude) }

    /// The product of two spans.
    public static func * (lhs: Self, rhs: Self) -> Self { Self(magnitude: lhs.magnitude * rhs.magnitude) }

    /// Multiplies `lhs` by `rhs`.
    public static func *= (lhs: inout Self, rhs: Self) { lhs = lhs * rhs }
}

/// A stride that counts seconds, as those of `RunLoop` and `OperationQueue` do.
@usableFromInline
protocol SecondsStride: NumericStride where Magnitude == Double {
    init(_ timeInterval: Double)
}

extension SecondsStride {
    @usableFromInline
    init(magnitude: Double) { self.init(magnitude) }

    /// A span of whole seconds.
    public init(integerLiteral value: Double) { self.init(value) }

    /// A span of seconds.
    public init(floatLiteral value: Double) { self.init(value) }

    /// A span of whole seconds, or nil if a `Double` cannot hold `source` exactly.
    public init?(exactly source: some BinaryInteger) {
        guard let seconds = Double(exactly: source) else { return nil }
        self.init(seconds)
    }

    /// A span of whole seconds.
    public static func seconds(_ s: Int) -> Self { Self(Double(s)) }

    /// A span of seconds.
    public static func seconds(_ s: Double) -> Self { Self(s) }

    /// A span of milliseconds.
    public static func milliseconds(_ ms: Int) -> Self { Self(Double(ms) / 1e3) }

    /// A span of microseconds.
    public static func microseconds(_ us: Int) -> Self { Self(Double(us) / 1e6) }

    /// A span of nanoseconds.
    public static func nanoseconds(_ ns: Int) -> Self { Self(Double(ns) / 1e9) }
}
