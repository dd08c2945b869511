#if os(Linux)
import Foundation

/// The time in a simulation, as each of the system's clocks tells it.
struct VirtualClock {
    private static let referenceDateSince1970: Int64 = 978_307_200

    /// libdispatch cannot name a date much outside these.
    static let startDates: ClosedRange<Date> =
        Date(timeIntervalSince1970: 0)...Date(timeIntervalSince1970: 4_102_444_800)

    var now: Span = 0

    /// Both start on a whole second just ahead of the real clocks, so a moment noted earlier is in the recent past.
    private let startUptime: Span = (Span(DispatchTime.now().uptimeNanoseconds) / .second + 1) * .second
    private let startDate: TimeInterval
    private var latestDateReached: TimeInterval = -.infinity

    init(startingAt date: Date?) {
        startDate = date?.timeIntervalSinceReferenceDate ?? Date.timeIntervalSinceReferenceDate.rounded(.up)
    }

    var uptime: Span { startUptime + now }

    /// Seconds since 2001. It rounds up, so that a wait of 0.1 s never measures 0.09999.
    var date: TimeInterval {
        let date = startDate + now.inSeconds
        return max(date - startDate < now.inSeconds ? date.nextUp : date, latestDateReached)
    }

    private var since1970: Span {
        let (date, seconds) = (date, date.rounded(.down))
        return (Int64(seconds) + Self.referenceDateSince1970) * .second + Span(((date - seconds) * 1e9).rounded())
    }

    func read(isWall: Bool) -> timespec {
        let (seconds, nanoseconds) = (isWall ? since1970 : uptime).quotientAndRemainder(dividingBy: .second)
        return timespec(tv_sec: Int(seconds), tv_nsec: Int(nanoseconds))
    }

    /// Notes that a wait until `date` is over. Rounding must not leave the clock short of it.
    mutating func reach(_ date: TimeInterval) {
        if date - self.date < 1e-6 { latestDateReached = max(latestDateReached, date) }
    }

    // MARK: Deadlines

    func deadline(after delay: Span?) -> Span? {
        guard let delay, delay < .horizon - now else { return nil }
        return now + max(delay, 0).unrounded
    }

    func deadline(atDate date: TimeInterval) -> Span? {
        deadline(after: Span(seconds: date - self.date))
    }

    /// A `dispatch_time_t` is an uptime, a continuous time with the top bit set, or a negated wall time.
    func deadline(atDispatchTime when: UInt64) -> Span? {
        switch when {
        case .max: nil
        case 0, 1 << 63, .max - 1: now
        case (3 << 62)...: deadline(after: -Int64(bitPattern: when) - since1970)
        default: deadline(after: Span(when & ~(1 << 63)) - uptime)
        }
    }

    /// A `timespec` does not say which clock it is on, so it is taken to be on the nearer one.
    func deadline(at time: timespec) -> Span? {
        guard time.tv_sec < Span.max / .second else { return nil }
        let moment = Span(max(time.tv_sec, 0)) * .second + Span(time.tv_nsec)
        return deadline(after: moment - (abs(moment - uptime) < abs(moment - since1970) ? uptime : since1970))
    }
}
#endif
