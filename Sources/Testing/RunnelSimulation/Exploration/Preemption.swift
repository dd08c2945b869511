#if os(Linux)
import CRunnelSeam
import RunnelTesting

/// A point inside a job at which an exploration may let other work in, as another core would.
///
/// A real thread can be overtaken anywhere, so every such order is a possible one. The overtaken thread keeps its
/// queues, its actor and its locks, and whoever wants one of those waits in the model.
///
/// The points are the app's calls that are listed in `seam_point_kind`. The locks inside Foundation, the test
/// frameworks and Runnel are not points. Nor is a local variable that `concurrentPerform` captures, or the gap between
/// two calls to one actor that the compiler has made one visit. A wait in `sem_wait`, or a spin on an atomic that the
/// compiler does not report, is found only on real time, and so makes a schedule slow.
struct PreemptionPoint {
    private let point: seam_point
    /// The chain that has reached it.
    let chain: ChainID
    /// Names the point by its function, and by its count among that function's points. Unlike a step's number, the name
    /// stays put when other code takes more steps or fewer, or is rebuilt.
    var name: Schedule.Departure

    init(_ point: seam_point, in chain: ChainID) {
        self.point = point
        self.chain = chain
        name = Schedule.Departure(position: Int(point.function) << 4 | Int(point.kind.rawValue), pick: 1)
    }

    var kind: seam_point_kind { point.kind }
    /// The lock, queue, semaphore, actor or variable. It is zero if there is none.
    var subject: UInt { point.subject }
    var place: SourcePlace { point.place }
    var inWords: String { point.kind.inWords }

    /// How many times less likely the search is to preempt here than at a place's first visit. Later visits are less
    /// likely, so that a loop cannot crowd out other places.
    var rarity: Int {
        // Preempting just before an unlock differs from just after it only if the lock is tried or shared by readers,
        // so it is picked less often.
        Int(min(point.visit, seam_visits_in_full)) * (kind == .unlock ? 3 : 1)
    }
}

extension SimulatedThread {
    func reach(_ point: seam_point) {
        // From any other queue, a hop to an actor is a job of its own.
        if point.kind == .actor, place.queues.last?.kind != .global { return }
        // The caller of `simulate` acts as a worker with no chain while it starts the body, and must not be preempted.
        guard let chooser = owner.chooser, owner === simulator.runs.active, chain != nil || role != .worker else {
            return
        }
        simulator.watches.checkLocks()
        guard simulator.scheduler.hasRival(in: owner) else { return }
        guard point.gives_way || chooser.preempts(at: point, on: self, time: owner.time) else { return }

        let (job, observations) = (Job(.preempted, resuming: self), owner.observations)
        let cause = observations.cause
        chooser.didPreempt(job)
        if point.kind == .actor { job.birthplace = point.place }
        simulator.scheduler.holdBack(job)
        block(on: nil)
        if !isDismissed { observations.cause = cause }
    }

    func didFindDataRace(between first: seam_point, and second: seam_point) {
        if owner === simulator.runs.active { owner.end(with: .dataRace(between: first, and: second)) }
    }
}

extension SimulationFailure {
    fileprivate static func dataRace(between first: seam_point, and second: seam_point) -> Self {
        let uses = zip(["one", "the other"], [first, second]).map { thread, point -> ReportLine in
            "- \(thread) \(point.kind == .read ? "reads" : "changes") it\(at: point.place)"
        }
        return Self(.dataRace) {
            (["There is a data race. Two threads use one variable at the same moment:"] + ReportLine.words(of: uses)
                + ["Guard the variable with one lock, queue or actor."]).joined(separator: "\n")
        }
    }
}

extension seam_point {
    fileprivate var place: SourcePlace {
        SourcePlace(addresses: [frames.0, frames.1, frames.2, frames.3].filter { $0 != 0 })
    }
}

extension seam_point_kind {
    fileprivate var inWords: String {
        switch self {
        case .lock: "is about to take a lock"
        case .unlock: "holds a lock"
        case .unlocked: "has released a lock"
        case .sync: "is about to call `sync`"
        case .synced: "has returned from `sync`"
        case .wait: "is about to wait for a semaphore or a group"
        case .yield: "yields"
        case .actor: "is about to enter an actor"
        case .atomic: "is about to use a Mutex or an atomic"
        case .read: "is about to read a variable"
        case .write, .change: "is about to change a variable"
        case .signal: "has signalled"
        case .dispatch: "has dispatched work"
        case .resume: "has started, resumed or cancelled a task"
        case .send: "is about to send"
        }
    }
}
#endif
