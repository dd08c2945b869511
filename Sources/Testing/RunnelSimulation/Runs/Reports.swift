#if os(Linux)
import CRunnelSeam

/// The words of each failure.
extension SimulationFailure {
    static func stuck(_ run: SimulationRun) -> Self {
        Self(
            .stuck, run, "is stuck", "Nothing can run, and no timer is pending.", [run.waits],
            "If a real thread is meant to end the wait, run that work with `inRealTime`.")
    }

    static func endless(_ run: SimulationRun) -> Self {
        let names = run.steps.last.filter { $0.origin != .simulation }.map { step -> ReportLine in
            "\(step.origin.inWords)\(step.queue.map { ", on \($0.inWords)" } ?? "")"
        }
        return Self(
            .endless, run, "did not end", "It took \(run.steps.count - 1) steps. The last ones were:",
            [names, run.waits], "If it is only long, raise `steps` in its limits.")
    }

    static func waitedTooLong(_ run: SimulationRun) -> Self {
        let work = run.agenda.realWork.filter { $0.waitLeft == nil }.map { work -> ReportLine in
            "time waits for \(work.description)"
        }
        return Self(
            .timedOut, run, "timed out", "It waited \(run.limits.realTime) of real time.",
            [work, run.waits], "If it is only slow, raise `realTime` in its limits.")
    }

    static func ranTooLong(_ run: SimulationRun, on thread: SimulatedThread) -> Self {
        Self(
            .timedOut, run, "timed out", "One piece of work did not end.",
            [["\(thread.inWords) has run for \(run.limits.realTime.description) of real time without waiting"]],
            "If it is only slow, raise `realTime` in its limits.")
    }

    static func unsupported(_ fault: String) -> Self {
        Self(
            .unsupported,
            "Simulation cannot work here, because \(fault). It needs RunnelSimulation linked into the executable, with "
                + "its symbols exported, and the shared libraries of a Swift toolchain that it knows, such as 6.3.")
    }

    private init(
        _ reason: Reason, _ run: SimulationRun, _ verdict: String, _ cause: String, _ lists: [[ReportLine]],
        _ cure: String
    ) {
        let headline = "The simulation \(verdict) at \(run.time.inWords) of virtual time. \(cause)"
        self.init(reason) {
            let items = lists.flatMap { tally(ReportLine.words(of: $0)) }
            return ([headline] + items.map { "- \($0)" } + [cure]).joined(separator: "\n")
        }
    }
}

/// Each line once, the commonest first. Of very many, the rarest are kept too, since one of them is
/// often what all the rest wait for.
private func tally(_ lines: [String]) -> [String] {
    let all = Dictionary(lines.map { ($0, 1) }, uniquingKeysWith: +).sorted { ($1.value, $0.key) < ($0.value, $1.key) }
        .map { $0.value > 1 ? "\($0.key) (×\($0.value))" : $0.key }
    return all.count > 25 ? all.prefix(8) + ["… \(all.count - 24) more"] + all.suffix(16) : all
}

extension SimulatedThread {
    var inWords: String {
        role == .test ? "the test" : place.queues.last.map { "work on \($0.inWords)" } ?? "a thread"
    }
}

extension SimulatedQueue {
    var inWords: String { kind == .global ? "a global queue" : name(ofQueue: object.pointer) }
}

private func name(ofQueue queue: Pointer) -> String {
    guard queue != system_main_queue() else { return "the main queue" }
    let label = SimulatedQueue.label(of: queue)
    // An `OperationQueue` has a concurrent queue under it even if it runs one operation at a time.
    let isConcurrent = !seam_is_serial(queue) && !label.hasPrefix("NSOperationQueue ")
    return "the \(isConcurrent ? "concurrent " : "")queue “\(label)”"
}

extension Wait {
    var inWords: String {
        switch self {
        case .sleep: "in a thread's sleep"
        case .semaphore: "for a semaphore"
        case .group: "for a dispatch group or a work item"
        case .lock: "for a lock"
        case .condition: "for a condition or an operation"
        case .runLoop: "in its run loop"
        case .expectations: "for expectations"
        case .asyncTest: "at an `await`"
        case .iterations: "for `concurrentPerform`"
        case .queue(let queue): "in `sync` for \(name(ofQueue: queue))"
        }
    }
}

extension Job.Origin {
    var inWords: String {
        switch self {
        case .task, .yield: "a task that yielded or was resumed"
        case .actor: "an actor's turn"
        case .taskSleep(let delay): "a Task.sleep of \(delay.inWords)"
        case .async: "a block"
        case .asyncAfter(let delay): "an asyncAfter of \(delay.inWords)"
        case .sync: "a sync block"
        case .notify: "a group's notification"
        case .source(let interval): interval.map { "a timer source that repeats every \($0.inWords)" } ?? "a source"
        case .timer(let interval): interval.map { "a Timer that repeats every \($0.inWords)" } ?? "a Timer"
        case .runLoopBlock: "a run loop's block"
        case .runLoopSource: "a run loop's source"
        case .thread: "a thread"
        case .preempted: "work that was overtaken"
        case .wait(let wait): "the end of a wait \(wait.inWords)"
        case .simulation: "the simulation's own work"
        }
    }
}
#endif
