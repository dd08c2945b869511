#if os(Linux)
import CRunnelSeam
import RunnelTesting

/// A task that a trace or a leak check has met. It does not keep the task alive, and only the model uses it.
final class WatchedTask: LeakSuspects.SuspectTask {
    let number: UInt32
    let lane: TraceLane
    /// The task, or `nil` for a child task, which may live in its parent's memory and so cannot be referred to weakly.
    private weak var object: AnyObject?
    private let isChild: Bool

    fileprivate init(_ task: Pointer, at place: SourcePlace) {
        number = seam_task_number(task)
        isChild = seam_task_is_child(task)
        let name = isChild ? "child task" : "task"
        lane = TraceLane(.task, name, at: place)
        if !isChild { object = Unmanaged<AnyObject>.fromOpaque(task).takeUnretainedValue() }
    }

    var isKnownToBeFinished: Bool { !isChild && whileUnfinished { _ in } == nil }

    /// Where the task was started, or if that was not seen, where it waits.
    var place: SourcePlace {
        let waits = whileUnfinished(SourcePlace.init(whereTaskResumes:))
        return SourcePlace(addresses: lane.place.addresses + (waits?.addresses ?? []))
    }

    var address: UInt? { whileUnfinished(UInt.init(bitPattern:)) }

    private func whileUnfinished<Result>(_ body: (Pointer) -> Result) -> Result? {
        guard let object else { return nil }
        let task = Unmanaged.passUnretained(object).toOpaque()
        return withExtendedLifetime(object) { seam_task_is_finished(task) ? nil : body(task) }
    }
}

extension SimulationRun {
    /// Notes a task that passes the seam, for reports, the trace and leak checks. The first call for a task is usually
    /// made while it is being created, so the stack tells where.
    func watch(_ task: Pointer, isRunning: Bool = false) {
        let isNew = seam_task_mark(task) != number
        if isNew { observations.tasks.add(task) }
        guard observations.trace?.isFull == false || !observations.leakSuspects.isEmpty,
            observations.watchedTasks[seam_task_number(task)] == nil
        else {
            return
        }
        // An older task is being resumed, by code that says nothing about it.
        let stack =
            isNew ? SourcePlace.current().addresses : isRunning ? [] : SourcePlace(whereTaskResumes: task).addresses
        let watched = WatchedTask(task, at: SourcePlace(addresses: stack))
        observations.watchedTasks[watched.number] = watched
        guard isNew else { return }
        for suspects in observations.leakSuspects { suspects.add(watched) }
        record(.start, in: watched.lane)
    }
}
#endif
