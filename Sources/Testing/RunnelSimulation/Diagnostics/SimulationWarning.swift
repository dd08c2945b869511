#if os(Linux)
import Foundation
import Runnel
import RunnelTesting

/// Code that passed in a simulation, and is likely to misbehave in an app.
///
/// Most warnings mark a place where the engine repaired a fault that Apple's Combine has.
public struct SimulationWarning: Hashable, Sendable, CustomStringConvertible {
    /// Where it happened, such as `Search.swift:12`. A build with no debug information gives the function instead.
    public let place: String

    /// What happened, and what it does to an app.
    public let cause: String

    /// How to mend it.
    public let cure: String

    /// The place, the cause and the cure, on one line.
    public var description: String { "\(place): warning: \(cause) \(cure)" }

    fileprivate static let repairObserver: Locked<(@Sendable (SimulationWarning) -> Void)?> = Locked(nil)

    /// Sends `observer` the warnings about repairs, as each simulation closes. The other warnings are about code that
    /// does the same on a device.
    package static func observeRepairs(_ observer: @escaping @Sendable (SimulationWarning) -> Void) {
        repairObserver.withLock { $0 = observer }
    }
}

extension Simulation {
    /// The warnings so far, oldest first. Each cause is listed once for each place.
    public var warnings: [SimulationWarning] { WarningLog.describe(run.observations.warnings.entries) }
}

/// The warnings of one simulation, as stacks that are put into words only if someone reads them. Any thread may read.
final class WarningLog: Sendable {
    struct Entry: Hashable {
        let hazard: Hazard
        let place: SourcePlace
    }

    private let state: Locked<(log: [(entry: Entry, epoch: Int)], seen: Set<Entry>)> = Locked(([], []))

    var entries: [Entry] { state.withLock { $0.log.map(\.entry) } }

    /// Returns whether it is new.
    func add(_ entry: Entry, in epoch: Int) -> Bool {
        state.withLock { state in
            guard state.seen.insert(entry).inserted else { return false }
            state.log.append((entry, epoch))
            return true
        }
    }

    /// A test's own tokens are freed as it ends, which is no fault.
    func ignoreDroppedTokens(freedIn lastEpoch: Int) {
        state.withLock { $0.log.removeAll { $0.entry.hazard == .droppedToken && $0.epoch == lastEpoch } }
    }

    static func describe(_ entries: [Entry]) -> [SimulationWarning] {
        SourcePlace.lookUp(entries.map(\.place))
        var seen: Set<SimulationWarning> = []
        return entries.map { SimulationWarning(place: "\($0.place)", cause: $0.hazard.cause, cure: $0.hazard.cure) }
            .filter { seen.insert($0).inserted }
    }
}

extension SimulationRun {
    /// A process prints each warning once, however many tests or schedules meet it.
    private static let printedWarnings: Locked<Set<SimulationWarning>> = Locked([])

    func warn(of hazard: Hazard, at place: SourcePlace) {
        guard phase == .running,
            observations.warnings.add(WarningLog.Entry(hazard: hazard, place: place), in: agenda.epoch)
        else {
            return
        }
        if observations.trace != nil { record(.warning, hazard.cause, in: TraceLane(.warning, "Warning", at: place)) }
    }

    /// Fails the simulation or prints its warnings, as it closes.
    func reportWarnings() {
        let entries = observations.warnings.entries
        guard !entries.isEmpty else { return }
        let found = WarningLog.describe(entries)
        if let observer = SimulationWarning.repairObserver.current {
            let repairs = entries.filter { if case .repair = $0.hazard { true } else { false } }
            WarningLog.describe(repairs).forEach(observer)
        }
        if limits.warningsAreFatal, failure == nil {
            let lines = ["The simulation gave warnings, and its limits make them fatal."] + found.map { "- \($0)" }
            failure = SimulationFailure(.warned, lines.joined(separator: "\n"))
            return
        }
        for warning in found where Self.printedWarnings.withLock({ $0.insert(warning).inserted }) {
            try? FileHandle.standardError.write(contentsOf: Data("\(warning)\n".utf8))
        }
    }
}
#endif
