#if os(Linux)
import CRunnelSeam
import RunnelTesting

/// What one run did, step by step. A ``Chooser`` tells it of each, and a ``Narrator`` puts it into words.
final class Story {
    /// A value that the test was given.
    struct Choice {
        let key: StoryKey
        let pick: Int
        let count: Int
    }

    private static let mostSteps: Int = 10_000
    private static let mostSharedUses: Int = 20

    /// The run's fingerprint after each step.
    private(set) var fingerprints: [UInt64] = []
    private(set) var steps: [Step] = []
    private(set) var choices: [Choice] = []
    /// The index of the step at which each preemption was taken.
    private(set) var preemptions: [Schedule.Departure: Int] = [:]
    /// The jobs among which the next step is being chosen.
    private(set) var offered: [StoryKey] = []
    /// How many steps there had been when the test first failed.
    private(set) var stepsBeforeFailure: Int?

    private var indices: [StoryKey: Int] = [:]
    /// The maker of work that no step asked for, such as a timer's tick.
    private let system: Worker = Worker(.work(.simulation), key: 0)
    private var running: (worker: Worker, step: Int)?
    private var tasks: [UInt32: Worker] = [:]
    /// The step that each submitted job will become. For a job that resumes a thread, the step is made later, from
    /// where the thread stopped.
    private var pending: [ObjectIdentifier: Step] = [:]
    private var stops: [ObjectIdentifier: (worker: Worker, place: SourcePlace, site: [UInt])] = [:]
    private var parentsOfStops: [ObjectIdentifier: Int] = [:]
    /// The lock or the variable at which each overtaken worker is held back.
    private var heldSubjects: [StoryKey: UInt] = [:]

    var hasRoom: Bool { steps.count < Self.mostSteps }

    /// The keys of its jobs, in the order in which they ran.
    var order: [StoryKey] { steps.filter(\.isJob).map(\.key) }

    /// The key that the next choice will have.
    var keyOfNextChoice: StoryKey {
        let worker = running?.worker ?? system
        return [worker.key, worker.choiceCount].hashValue
    }

    func index(of key: StoryKey) -> Int? { indices[key] }

    // MARK: Work that is asked for

    /// Prepares the step for `job`. Call this while the code that asked for the job is still on the stack.
    func meet(_ job: Job) {
        guard hasRoom else { return }
        pending[ObjectIdentifier(job)] = nil
        if let thread = job.thread, job.origin != .thread || stops[ObjectIdentifier(thread)] != nil {
            parentsOfStops[ObjectIdentifier(job)] = running?.step
            return
        }
        var step = job.task.map { makeStep(resuming: $0) } ?? makeStep(for: job)
        step.parent = running?.step
        pending[ObjectIdentifier(job)] = step
    }

    /// Notes where `thread`, which must be the calling thread, stops.
    func willBlock(_ thread: SimulatedThread) {
        guard hasRoom, let running else { return }
        let stack = ThreadStack()
        stops[ObjectIdentifier(thread)] = (running.worker, stack.place, stack.addresses)
    }

    func jobDidStop() {
        running = nil
    }

    private func makeStep(resuming task: Pointer) -> Step {
        let (number, place) = (seam_task_number(task), SourcePlace(whereTaskResumes: task))
        if tasks[number] == nil {
            let kind: Worker.Kind = seam_task_is_child(task) ? .childTask : .task
            if tasks.isEmpty, steps.isEmpty {
                tasks[number] = Worker(.test, key: 1)
                return Step(key: 1, worker: tasks[number], action: .starts)
            } else if seam_task_frame(task).flatMap(seam_frame_caller) == nil {
                let step = start(kind)
                tasks[number] = step.worker
                return step
            }
            // The task began on an actor, where the seam did not see it. Its outermost frame is the closure that it was
            // made with.
            let birthplace = SourcePlace(addresses: place.addresses.reversed())
            tasks[number] = Worker(kind, key: system.makeKey(at: birthplace), at: birthplace)
        }
        return Step(key: tasks[number]!.makeKey(at: place), worker: tasks[number], action: .resumes, place: place)
    }

    private func makeStep(for job: Job) -> Step {
        guard let worker = running?.worker, let task = system_current_task() else { return start(kind(of: job)) }
        switch job.origin {
        case .taskSleep(let delay):
            return Step(key: worker.makeKey(at: ThreadStack().addresses), worker: worker, action: .wakes(after: delay))
        case .yield:
            let stack = ThreadStack()
            return Step(key: worker.makeKey(at: stack.addresses), worker: worker, action: .resumes, place: stack.place)
        case .actor where SourcePlace.current().isInMakingOfTask:
            return start(.task)
        case .actor:
            let place = SourcePlace(whereTaskResumes: task)
            return Step(key: worker.makeKey(at: place), worker: worker, action: .resumes, place: place)
        default:
            return start(kind(of: job))
        }
    }

    private func kind(of job: Job) -> Worker.Kind { job.origin == .thread ? .thread : .work(job.origin) }

    /// The first step of a new worker.
    private func start(_ kind: Worker.Kind) -> Step {
        // A source's job gets no place, since the running code may only have cancelled the source, and not made it.
        let isPlaced = if case .work(.source) = kind { false } else { running != nil }
        let stack = isPlaced ? ThreadStack() : nil
        let place = stack?.place ?? SourcePlace(addresses: [])
        var key = running?.worker.makeKey(at: stack?.addresses)
        if case .work(let origin) = kind { key = key ?? system.makeKey(at: origin) }
        let worker = Worker(
            kind, key: key ?? system.makeKey(at: place), at: place, by: running?.worker)
        return Step(key: worker.key, worker: worker, action: .starts, place: place)
    }

    private func upcomingStep(of job: Job) -> Step {
        if let step = pending[ObjectIdentifier(job)] { return step }
        let (worker, stack, site) =
            job.thread.flatMap { stops.removeValue(forKey: ObjectIdentifier($0)) }
            ?? (Worker(.thread, key: system.makeKey(at: job.origin)), SourcePlace(addresses: []), [])
        let place = SourcePlace(addresses: (job.birthplace?.addresses ?? []) + stack.addresses)
        let parent = parentsOfStops.removeValue(forKey: ObjectIdentifier(job))
        let step = Step(key: worker.makeKey(at: site), worker: worker, action: .goesOn, place: place, parent: parent)
        pending[ObjectIdentifier(job)] = step
        return step
    }

    // MARK: Steps

    func offer(_ jobs: [Job]) {
        offered = hasRoom ? jobs.map { upcomingStep(of: $0).key } : []
    }

    /// `job` is `nil` for an alarm that rings while other work is ready.
    func addStep(_ job: Job?, at time: Span, isDeparture: Bool, fingerprint: UInt64) {
        fingerprints.append(fingerprint)
        guard hasRoom else { return }
        guard let job else { return add(Step(key: 0, worker: nil, action: .alarm), at: time, isDeparture: isDeparture) }
        var step = upcomingStep(of: job)
        pending[ObjectIdentifier(job)] = nil
        (step.queue, step.isOnGlobalQueue) = (job.queue?.inWords, job.queue?.kind == .global)
        let (worker, observations) = (step.worker!, job.owner.observations)
        if let watched = job.task.flatMap({ observations.watchedTasks[seam_task_number($0)] }) {
            worker.lane = watched.lane
        }
        (running, heldSubjects[worker.key], observations.cause) = ((worker, steps.count), nil, job.cause)
        add(step, at: time, isDeparture: isDeparture)
        job.cause = observations.cause
    }

    func addChoice(_ words: String, picking pick: Int, among count: Int, at time: Span, fingerprint: UInt64) {
        fingerprints.append(fingerprint)
        guard hasRoom else { return }
        choices.append(Choice(key: keyOfNextChoice, pick: pick, count: count))
        let step = Step(
            key: keyOfNextChoice, worker: running?.worker, action: .choice(words), place: ThreadStack().place,
            parent: running?.step)
        (running?.worker ?? system).choiceCount += 1
        add(step, at: time, isDeparture: pick > 0)
    }

    /// The running thread has come to `point`, and other work is ready.
    func reach(_ point: PreemptionPoint) {
        guard hasRoom, point.subject != 0, let words = point.kind.sharedUseInWords,
            let index = running?.step, steps[index].sharedUses.count < Self.mostSharedUses,
            heldSubjects.values.contains(point.subject)
        else { return }
        steps[index].sharedUses.append(Step.SharedUse(words: words, place: place(of: point)))
    }

    func addPreemption(at point: PreemptionPoint, time: Span, fingerprint: UInt64) {
        fingerprints.append(fingerprint)
        guard hasRoom else { return }
        preemptions[point.name] = steps.count
        if let running { heldSubjects[running.worker.key] = point.subject }
        let step = Step(
            key: 0, worker: running?.worker, action: .overtaken(point.inWords), place: place(of: point),
            parent: running?.step)
        add(step, at: time, isDeparture: true)
    }

    /// A hop to an actor is a jump, which leaves nothing of its caller on the stack.
    private func place(of point: PreemptionPoint) -> SourcePlace {
        SourcePlace(addresses: (point.kind == .actor ? point.place.addresses : []) + ThreadStack().place.addresses)
    }

    private func add(_ step: Step, at time: Span, isDeparture: Bool) {
        var step = step
        (step.time, step.isDeparture) = (time, isDeparture)
        if let run = simulator.runs.active, let worker = step.worker {
            step.event = run.record(.step, in: worker.lane)
            run.observations.cause = step.event ?? run.observations.cause
        }
        if step.isJob { indices[step.key] = steps.count }
        steps.append(step)
    }

    func markFailure() {
        stepsBeforeFailure = stepsBeforeFailure ?? steps.count
    }
}

extension seam_point_kind {
    fileprivate var sharedUseInWords: String? {
        switch self {
        case .lock: "takes the same lock"
        case .sync, .dispatch: "uses the same queue"
        case .wait, .signal: "uses the same semaphore or group"
        case .actor: "enters the same actor"
        case .atomic: "uses the same Mutex or atomic"
        case .read: "reads the same variable"
        case .write, .change: "changes the same variable"
        case .unlock, .unlocked, .synced, .yield, .resume, .send: nil
        }
    }
}

extension SourcePlace {
    fileprivate var isInMakingOfTask: Bool {
        addresses.prefix(32).compactMap(Pointer.init).contains { address in
            Library(holding: address) == .swiftRuntime
                && system_symbol_name(address).map { String(cString: $0).hasPrefix("swift_task_create") } == true
        }
    }
}
#endif
