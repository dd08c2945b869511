#if os(Linux)
import Glibc

/// The time that a simulation's work has taken since all of it last waited.
///
/// Work usually takes none, or a timer could ring in the middle of it. But work that goes on and on is probably polling
/// for something that needs time, so it is charged about what it would take for real. Steps are counted and not timed,
/// so that every run is the same. Only a thread that spins with no call at all has to be timed.
struct Polling {
    private static let freeYields: Int = 2_000
    private static let costOfYield: Span = 10_000
    private static let freeSteps: Int = 100_000
    private static let costOfStep: Span = 5_000
    /// Once this much has been charged, the charge doubles with each further tenth of a second, so that polling can
    /// outlast a long sleep.
    private static let timeAtRealPace: Span = .second
    private static let longestTime: Span = 30 * 86_400 * .second
    /// `settle` and `advance` wait this much longer, since they promise that all else has run.
    private static let extraWaitOfSettle: Span = 5 * .second
    /// After one of the simulation's own alarms rings, the work that it sets off gets this many steps before the next
    /// alarm.
    private static let stepsBetweenAlarms: Int = 100
    private static let readsOfAWatchedClock: Int = 1_000

    private var steps: Int = 0
    private(set) var yields: Int = 0
    private var clockReads: Int = 0
    private var realTime: Span = 0
    private var spent: Span = 0
    private var stepOfNextAlarm: Int = 0
    private(set) var hasTakenTime: Bool = false

    mutating func countStep() {
        steps += 1
        if steps > Self.freeSteps { hasTakenTime = true }
    }

    /// A task has yielded, or some work has waited for no time.
    mutating func countYield() {
        yields += 1
        if yields > Self.freeYields { hasTakenTime = true }
    }

    mutating func add(realTime span: Span) {
        (realTime, stepOfNextAlarm, hasTakenTime) = (realTime + span, 0, true)
    }

    /// Returns whether the work has taken long enough for an alarm that is `distance` away.
    mutating func spend(_ distance: Span, toReach kind: Alarm.Kind, isOwn: Bool) -> Bool {
        guard steps >= stepOfNextAlarm, spent + distance <= timeTaken(toReach: kind) else { return false }
        (spent, stepOfNextAlarm) = (spent + distance, steps + (isOwn ? Self.stepsBetweenAlarms : 0))
        return true
    }

    /// How far the clock moves when it is read. That is zero until the work has read it many times.
    mutating func spendOnReading(upTo limit: Span) -> Span {
        clockReads += 1
        guard clockReads > Self.readsOfAWatchedClock else { return 0 }
        let distance = max(min(timeTaken(toReach: .timer) - spent, limit), 0)
        spent += distance
        return distance
    }

    private func timeTaken(toReach kind: Alarm.Kind) -> Span {
        let yielding = Span(max(yields - Self.freeYields, 0)) * Self.costOfYield
        let working = max(yielding, Span(max(steps - Self.freeSteps, 0)) * Self.costOfStep)
        switch kind {
        case .timer: return realTime + Self.spedUp(working)
        // Long work that would beat its timeout for real must do so here.
        case .timeout: return realTime + working
        case .last: return realTime + Self.spedUp(yielding) - Self.extraWaitOfSettle
        }
    }

    private static func spedUp(_ time: Span) -> Span {
        guard time > timeAtRealPace else { return time }
        let factor = exp2(10 * Double(time - timeAtRealPace) / Double(timeAtRealPace))
        return Span(min(Double(timeAtRealPace) * factor, Double(longestTime)))
    }
}
#endif
