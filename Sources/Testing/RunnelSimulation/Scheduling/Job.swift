#if os(Linux)
import CRunnelSeam
import RunnelTesting

/// One step of a simulation: a piece of the user's code to start, or a waiting thread to resume.
final class Job {
    enum Work {
        case function(seam_function, context: Pointer?)
        case block(Block)
        case closure(() -> Void)
        case resume(SimulatedThread)

        func perform() {
            switch self {
            case .function(let function, let context): function(context)
            case .block(let block): block()
            case .closure(let closure): closure()
            case .resume: break
            }
        }
    }

    /// What asked for the job.
    enum Origin: Hashable {
        case task, actor, yield
        case taskSleep(Span)
        case async
        case asyncAfter(Span)
        case sync, notify
        case source(interval: Span?)
        case timer(interval: Span?)
        case runLoopBlock, runLoopSource
        case thread
        /// The rest of a job that an exploration has let other work overtake.
        case preempted
        case wait(Wait)
        case simulation
    }

    let origin: Origin
    let owner: SimulationRun
    /// The queue is `nil` for a thread that resumes on the queues that it already has.
    let queue: SimulatedQueue?
    let isBarrier: Bool
    /// Taken when the job runs, so that what it captured is released inside the simulation.
    @exclusivity(unchecked) var work: Work?
    /// What the model does once the job has run.
    @exclusivity(unchecked) var completion: (() -> Void)?
    /// A ``Chooser`` fills these in: the chain that the job is part of, and the code that asked for it.
    @exclusivity(unchecked) var chain: ChainID?
    var birthplace: SourcePlace?
    @exclusivity(unchecked) var cause: SimulationTrace.EventID?

    init(
        _ origin: Origin, on queue: SimulatedQueue? = nil, isBarrier: Bool = false,
        owner: SimulationRun = simulator.owner, _ work: Work
    ) {
        self.origin = origin
        self.owner = owner
        self.queue = queue
        self.isBarrier = isBarrier
        self.work = work
    }

    convenience init(_ origin: Origin, running block: Pointer, on queue: Pointer, isBarrier: Bool = false) {
        let isBarrier = isBarrier || seam_is_barrier_item(block)
        self.init(origin, on: simulator.queues[queue], isBarrier: isBarrier, .block(Block(copying: block)))
    }

    /// A thread whose own simulation has closed joins the simulation that wakes it.
    convenience init(
        _ origin: Origin, on queue: SimulatedQueue? = nil, isBarrier: Bool = false, resuming thread: SimulatedThread
    ) {
        let owner: SimulationRun = thread.owner.isOpen ? thread.owner : simulator.owner
        self.init(origin, on: queue, isBarrier: isBarrier, owner: owner, .resume(thread))
    }

    /// A function for the model to call, which resumes `continuation` as the running simulation's work.
    static func resuming(_ continuation: UnsafeContinuation<Void, Never>) -> () -> Void {
        Job(.simulation, .closure { continuation.resume() }).submit
    }

    var thread: SimulatedThread? {
        if case .resume(let thread) = work { thread } else { nil }
    }

    /// The task that the job starts or resumes.
    var task: Pointer? {
        if case .task = origin, case .function(_, let task) = work { task } else { nil }
    }

    /// Whether the job would go on with something that a failed simulation has left behind.
    var isAbandoned: Bool {
        if let thread { return thread.isWithdrawn }
        return owner.failure != nil && task.map(seam_task_mark) == seam_abandoned
    }

    /// Whether the job is a run loop's own work, and not a queue's.
    var isForRunLoop: Bool {
        switch origin {
        case .timer, .runLoopBlock, .runLoopSource, .wait: true
        default: false
        }
    }

    func submit() {
        if owner === simulator.runs.active {
            owner.settings.chooser?.meet(self)
        } else if simulator.leftovers.postpone(self) {
            return
        }
        cause = cause ?? owner.observations.cause
        enqueue()
    }

    /// Returns the alarm, unless the deadline has come: libdispatch then submits at once.
    func submit(at deadline: Span?) -> Alarm? {
        guard deadline != simulator.clock.now else {
            owner.polling.countYield()
            submit()
            return nil
        }
        owner.chooser?.meet(self)
        return Alarm.set(.timer, for: deadline, submit)
    }

    func enqueue() {
        if let queue { queue.enqueue(self) } else { simulator.scheduler.makeReady(self) }
    }

    func perform() {
        work.take()?.perform()
    }
}

/// Why a thread is blocked.
enum Wait: Hashable {
    case sleep, semaphore, group, lock, condition, runLoop, expectations, asyncTest, iterations
    case queue(Pointer)
}
#endif
