#if os(Linux)
import Foundation
import Runnel

/// What happened in a simulation: its subscriptions, tasks and requests on virtual time, and what led to each event.
///
///     let trace = simulation.startTrace()
///     // …
///     try trace.save(to: URL(filePath: "search.html"))
///
/// It holds text only, so it keeps nothing alive. Any thread may read it, during the simulation or afterwards.
public final class SimulationTrace: Sendable {
    /// An event's place in the trace.
    typealias EventID = Int

    private struct State {
        var includesValues: Bool = false
        var limit: Int = 0
        var events: [TraceEvent] = []
        var droppedCount: Int = 0
        var moment: TraceFailure.Moment?
        var failure: TraceFailure?
    }

    private static let longestDetail: Int = 200

    private let state: Locked<State> = Locked(State())

    /// How many events came after the limit was reached.
    public var droppedEventCount: Int { state.withLock { $0.droppedCount } }

    /// Writes a page that shows the trace as a timeline, and needs no other file and no network.
    ///
    /// A file whose name ends in `.json` gets Chrome's trace event format instead.
    public func save(to file: URL) throws {
        try Data((file.pathExtension.lowercased() == "json" ? chromeJSON : html).utf8).write(to: file)
    }

    package var html: String { document.html }
    package var chromeJSON: String { document.chromeJSON }

    var includesValues: Bool { state.withLock { $0.includesValues } }
    var isFull: Bool { state.withLock { $0.events.count >= $0.limit } }

    private var document: TraceDocument {
        let state = state.current
        return TraceDocument(state.events, droppedCount: state.droppedCount, failure: state.failure)
    }

    fileprivate func configure(includingValues: Bool, limit: Int) {
        state.withLock { ($0.includesValues, $0.limit) = (includingValues, limit) }
    }

    func markFailure(at time: Span, after cause: EventID?) {
        state.withLock {
            $0.moment = $0.moment ?? TraceFailure.Moment(time: time, eventCount: $0.events.count, cause: cause)
        }
    }

    /// Makes the trace's page open on this failure.
    func explain(_ message: String, with explanation: Explanation) {
        let moment = state.withLock { state in
            let cause = state.events.indices.last
            return state.moment
                ?? TraceFailure.Moment(time: state.events.last?.time ?? 0, eventCount: state.events.count, cause: cause)
        }
        let failure = TraceFailure(message, at: moment, toldBy: explanation.narrator)
        state.withLock { $0.failure = failure }
    }

    /// Returns `nil` if the event is dropped.
    func add(_ event: TraceEvent) -> EventID? {
        var event = event
        if let scalars = event.detail?.unicodeScalars, !scalars.dropFirst(Self.longestDetail).isEmpty {
            event.detail = String(scalars.prefix(Self.longestDetail)) + "…"
        }
        return state.withLock { state in
            // A task that only hops between executors has not done anything new.
            if event.kind == .run, let cause = event.cause, state.events[cause].kind == .run,
                state.events[cause].lane === event.lane, state.events[cause].time == event.time
            {
                return cause
            }
            guard state.events.count < state.limit else {
                state.droppedCount += 1
                return nil
            }
            state.events.append(event)
            return state.events.count - 1
        }
    }
}

extension Simulation {
    /// Records what happens from now on. A second call changes the settings, and returns the same trace.
    ///
    /// - Parameters:
    ///   - includingValues: Whether to record what values and errors print as. They may hold secrets, so by default
    ///     only their types are recorded. A request's query, headers and body never are.
    ///   - limit: How many events to keep. Later ones are only counted.
    /// - Returns: The trace, which grows as the simulation runs.
    public func startTrace(includingValues: Bool = false, limit: Int = 100_000) -> SimulationTrace {
        let trace = run.ifCurrent { run.observations.trace } ?? SimulationTrace()
        trace.configure(includingValues: includingValues, limit: limit)
        run.perform { [run] in
            (run.observations.trace, run.observations.watchesEverything) = (trace, run.phase == .running)
        }
        return trace
    }
}
#endif
