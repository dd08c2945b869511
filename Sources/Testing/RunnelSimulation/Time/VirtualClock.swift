#if os(Linux)
import CRunnelSeam
import Foundation

/// The time on the timeline, as each of the system's clocks tells it.
final class VirtualClock {
    /// The date at one uptime, in seconds since 2001.
    typealias Calendar = (uptime: Span, date: TimeInterval)

    private static let referenceDateSince1970: Int64 = 978_307_200
    /// Just more than the least difference that a `Date` can hold.
    private static let tick: Span = 250
    private static let shortestRealSleep: Span = 50_000

    /// libdispatch cannot name a date much outside these.
    static let startDates: ClosedRange<Date> =
        Date(timeIntervalSince1970: 0)...Date(timeIntervalSince1970: 4_102_444_800)

    @exclusivity(unchecked) private(set) var now: Span = 0
    /// Real clocks never read the same twice, and real timers are a little late. While this is on, each reading puts the
    /// clocks forward by a tick. That leaves ``now`` alone, so it changes no order.
    @exclusivity(unchecked) var imitatesRealTime: Bool = false
    @exclusivity(unchecked) private var uptimeAtZero: Span = 0
    @exclusivity(unchecked) private var latestDateReached: TimeInterval = -.infinity
    private var realUptimeAtClose: Span?

    @exclusivity(unchecked) var calendar: Calendar = (0, -.infinity) {
        didSet { latestDateReached = -.infinity }
    }

    var uptime: Span { uptimeAtZero + now }

    /// The date is rounded up, so that a wait of 0.1 s never measures 0.09999.
    var date: TimeInterval {
        let seconds = (uptime - calendar.uptime).inSeconds
        let date = calendar.date + seconds
        return max(date - calendar.date < seconds ? date.nextUp : date, latestDateReached)
    }

    var since1970: Span {
        let date = date
        let seconds = date.rounded(.down)
        return (Int64(seconds) + Self.referenceDateSince1970) * .second + Span(((date - seconds) * 1e9).rounded())
    }

    func move(to time: Span) {
        guard time > now else { return }
        now = time
        if let run = simulator.runs.active { run.elapsed.store(now - run.start, ordering: .relaxed) }
    }

    /// Notes that a wait until `date` is over. Rounding must not leave the clock short of it.
    func reach(_ date: TimeInterval) {
        if date - self.date < 1e-6 { latestDateReached = max(latestDateReached, date) }
    }

    // MARK: Reading

    func countReading() {
        if imitatesRealTime { uptimeAtZero += Self.tick }
    }

    /// Counts many readings at once, which the seam then answers without calling the model.
    func grantReadings(_ count: Span) -> seam_readings {
        let tick = imitatesRealTime ? Self.tick : 0
        uptimeAtZero += count * tick
        return seam_readings(count: count, tick: tick, last_uptime: uptime, last_wall: since1970)
    }

    // MARK: From one simulation to the next

    func noteRealTime() {
        realUptimeAtClose = Self.realUptime
    }

    /// Adds the real time since the last simulation. No clock is then behind the real one.
    func catchUpWithRealTime() {
        let real = Self.realUptime
        if let realUptimeAtClose {
            now += max(real - realUptimeAtClose, real - uptime)
        } else {
            uptimeAtZero = real - now
        }
        calendar = (uptime, max(date, Date.timeIntervalSinceReferenceDate))
    }

    /// Goes back to real time before the clocks can overflow, and returns by how much.
    func restartIfFarAhead() -> Span? {
        guard now > .horizon / 2 else { return nil }
        defer { setToRealTime() }
        return exchange(&now, with: 0)
    }

    func setToRealTime() {
        uptimeAtZero = Self.realUptime - now
        calendar = (uptime, Date.timeIntervalSinceReferenceDate)
    }

    /// Exact clocks start on whole seconds, so that every run rounds alike.
    func begin(at start: Date?, imitatingRealTime: Bool) {
        imitatesRealTime = imitatingRealTime
        guard !imitatingRealTime else { return }
        let date = start?.timeIntervalSinceReferenceDate ?? date.rounded(.up)
        uptimeAtZero += (.second - uptime % .second) % .second
        calendar = (uptime, date)
    }

    /// The uptime that includes a machine's sleep, which is never behind the uptime that leaves it out.
    private static var realUptime: Span {
        var time = timespec()
        clock_gettime(CLOCK_BOOTTIME, &time)
        return Span(time)
    }

    // MARK: Deadlines

    func deadline(after delay: Span?) -> Span? {
        guard let delay, delay < .horizon - (simulator.runs.top?.time ?? 0) else { return nil }
        guard imitatesRealTime else { return now + max(delay, 0).snappedToRoundDelay() }
        return delay > 0 ? now + max(delay.snappedToRoundDelay(shortBy: 20 * Self.tick), Self.shortestRealSleep) : now
    }

    func deadline(atDate date: TimeInterval) -> Span? {
        deadline(after: Span(seconds: date - self.date))
    }

    func deadline(atDispatchTime when: UInt64) -> Span? {
        deadline(after: Self.delay(until: when, uptime: uptime, since1970: since1970))
    }

    /// A `timespec` does not say which clock it is on, so it is taken to be on the nearer one.
    func deadline(at time: timespec) -> Span? {
        guard time.tv_sec < Span.max / .second else { return nil }
        let moment = max(Span(time), 0)
        return deadline(after: moment - (abs(moment - uptime) < abs(moment - since1970) ? uptime : since1970))
    }

    /// The real `dispatch_time_t` that is as far away as a virtual one.
    func realDispatchTime(for when: UInt64) -> UInt64 {
        let delay = Self.delay(until: when, uptime: uptime, since1970: since1970)
        return delay.map { (DispatchTime.now() + .nanoseconds(Int($0))).rawValue } ?? when
    }

    /// How far away a real `dispatch_time_t` is. Call it outside.
    static func realDelay(until when: UInt64) -> Span? {
        delay(
            until: when, uptime: Span(DispatchTime.now().uptimeNanoseconds),
            since1970: Span(Date().timeIntervalSince1970 * 1e9))
    }

    /// A `dispatch_time_t` is an uptime, a continuous time with the top bit set, or a negated wall time.
    private static func delay(until when: UInt64, uptime: Span, since1970: @autoclosure () -> Span) -> Span? {
        switch when {
        case .max: nil
        case 0, 1 << 63, .max - 1: 0
        case (3 << 62)...: -Int64(bitPattern: when) - since1970()
        default: Span(when & ~(1 << 63)) - uptime
        }
    }
}
#endif
