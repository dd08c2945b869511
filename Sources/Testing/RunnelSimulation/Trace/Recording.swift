#if os(Linux)
import CRunnelSeam
import Foundation
import FoundationNetworking
import RunnelTesting

/// One row of a trace. It appears with its first event.
final class TraceLane: Sendable {
    enum Kind: String, Encodable { case subscription, task, work, request, warning, failure }

    let kind: Kind
    /// Naming a type is slow, and most lanes are never shown.
    nonisolated(unsafe) private let makeName: () -> String
    let place: SourcePlace

    init(_ kind: Kind, _ name: @escaping @autoclosure () -> String, at place: SourcePlace = SourcePlace(addresses: []))
    {
        self.kind = kind
        makeName = name
        self.place = place
    }

    var name: String { makeName() }
}

struct TraceEvent {
    /// A `step` is one of a ``Story``, and is shown only on a failure's page, in place of the `run`s.
    enum Kind: String, Encodable { case start, run, step, value, finish, failure, cancel, warning }

    let time: Span
    let lane: TraceLane
    let kind: Kind
    var detail: String?
    let cause: SimulationTrace.EventID?
}

extension SimulationRun {
    /// Adds an event, if there is a trace with room for it and the body has not ended.
    @discardableResult
    func record(_ kind: TraceEvent.Kind, _ detail: String? = nil, in lane: TraceLane) -> SimulationTrace.EventID? {
        guard let trace = observations.trace, phase == .running else { return nil }
        return trace.add(TraceEvent(time: time, lane: lane, kind: kind, detail: detail, cause: observations.cause))
    }

    /// Makes `job` the cause of what follows. Returns its task, if it runs one that the trace shows.
    func traceStart(of job: Job) -> WatchedTask? {
        guard let trace = observations.trace else { return nil }
        observations.cause = job.cause
        guard job.origin == .task, case .function(_, let context?) = job.work else { return nil }
        guard let task = observations.watchedTasks[seam_task_number(context)] else {
            // The task began after the trace was full, and is only counted.
            if trace.isFull { record(.run, in: TraceLane(.task, "task")) }
            return nil
        }
        observations.cause = record(.run, in: task.lane)
        return task
    }

    func traceEnd(of task: WatchedTask) {
        guard task.isKnownToBeFinished else { return }
        observations.watchedTasks[task.number] = nil
        record(.finish, in: task.lane)
    }
}

/// A request's row, which its loader writes to from the user's side of the seam.
struct RequestLane {
    private let run: SimulationRun
    private let lane: TraceLane

    init(_ request: URLRequest, in run: SimulationRun) {
        self.run = run
        // The query is left out, since it may hold a key.
        let name = "\(request.httpMethod ?? "GET") \(request.url?.host ?? "")\(request.url?.path ?? "")"
        lane = TraceLane(.request, name)
        record(.start)
    }

    /// Adds an event, which becomes the cause of whatever else happens in this step.
    func record(_ kind: TraceEvent.Kind, _ detail: String? = nil) {
        run.ifCurrent { run.observations.cause = run.record(kind, detail, in: lane) }
    }
}
#endif
