#if os(Linux)
import CRunnelSeam
import RunnelTesting
import Synchronization

/// What one simulation notes for its warnings, its trace and its leak checks.
final class Observations {
    /// A step may make this many subscribers and operators before it counts as a loop.
    private static let subjectsBeforeALoop: UInt64 = 64
    private static let watchingCount: Atomic<Int> = Atomic(0)

    /// Whether a running simulation needs every subject and value, for a trace or fatal warnings. Any thread may ask.
    static var doesAnyWatchEverything: Bool { watchingCount.load(ordering: .relaxed) > 0 }

    /// Whether to watch the subscriber or operator that is being made. Watching costs several times what subscribing
    /// does, and a warning is given only once for each place. So in a loop, only those from a new place are watched.
    static var isWorthWatchingSubject: Bool {
        doesAnyWatchEverything || !seam_is_looping(simulator.permit.currentTurn, subjectsBeforeALoop)
    }

    static var hasPassedOverSubject: Bool { seam_has_looped(simulator.permit.currentTurn) }

    let warnings: WarningLog = WarningLog()
    @exclusivity(unchecked) var trace: SimulationTrace?
    /// The event of the trace that led to what is running.
    @exclusivity(unchecked) var cause: SimulationTrace.EventID?
    @exclusivity(unchecked) var leakSuspects: [LeakSuspects] = []
    @exclusivity(unchecked) var tasks: TaskList = TaskList()
    /// The tasks that a trace or a leak check has met, by number.
    var watchedTasks: [UInt32: WatchedTask] = [:]
    /// Which subscriber was made last, and where.
    var newestSubscriber: (id: ObjectIdentifier, place: SourcePlace)?
    /// How many subscribers have cancelled an upstream that was still running.
    var cancelCount: Int = 0

    var watchesEverything: Bool = false {
        didSet {
            if watchesEverything != oldValue { Self.watchingCount.add(watchesEverything ? 1 : -1, ordering: .relaxed) }
        }
    }
}
#endif
