#if os(Linux)
import Glibc

/// Nanoseconds of virtual time. As a moment, it counts from the start of the timeline. Where one is optional, `nil` means
/// never.
typealias Span = Int64

extension Span {
    static let second: Span = 1_000_000_000

    /// A wait that would end after this, such as one until `Date.distantFuture`, never ends.
    static let horizon: Span = 100 * 365 * 86_400 * second

    init?(seconds: Double) {
        guard seconds * 1e9 < Double(Self.horizon) else { return nil }
        self = Span((Swift.max(seconds, 0) * 1e9).rounded())
    }

    init?(_ duration: Duration) {
        guard duration < .nanoseconds(Self.horizon) else { return nil }
        let (seconds, attoseconds) = Swift.max(duration, .zero).components
        self = seconds * Self.second + attoseconds / 1_000_000_000
    }

    init(_ time: timespec) {
        self = Span(time.tv_sec) &* Self.second &+ Span(time.tv_nsec)
    }

    /// The delay that was meant. One that has been through a `Date` or a `Double` is off by up to a microsecond, so a
    /// delay that close to a round tenth of a millisecond is taken as round.
    func snappedToRoundDelay(shortBy shortfall: Span = 1_000) -> Span {
        let round = (self + 50_000) / 100_000 * 100_000
        return round > 0 && self - round < 1_000 && round - self < shortfall ? round : self
    }

    var inSeconds: Double { Double(self) / 1e9 }

    var inWords: String { self % Self.second == 0 ? "\(self / Self.second) s" : "\(inSeconds) s" }
}

extension timespec {
    init(_ span: Span) {
        self.init(tv_sec: Int(span / .second), tv_nsec: Int(span % .second))
    }
}
#endif
