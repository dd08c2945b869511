#if os(Linux)
import CRunnelSeam
import Foundation
import RunnelTesting

/// Makes a crash or an `exit` in a schedule that schedule's failure. The thread is left behind, as one that is stuck is.
enum Crashes {
    private static let handlers: Void = seam_catch_crashes { Crashes.didCrash(of: $0, at: $1) }

    static func startCatching() { handlers }

    /// This may run as a signal's handler, and returns only if the crash is no schedule's. The stack may be small, so
    /// the supervisor does the work.
    private static func didCrash(of cause: UnsafePointer<CChar>, at code: UInt) {
        _ = SimulatedThread.withCurrent { thread in
            guard let top = simulator.runs.top, top.settings.inputs != nil else { return }
            let (owner, message) = (simulator.owner!, takeMessage() ?? String(cString: cause))
            // The stack has the handler's own frames first, and then one for `code` that is a byte early.
            let place = SourcePlace(addresses: [code] + SourcePlace.current().addresses.filter { $0 != code - 1 })
            simulator.inbox.post(to: nil) {
                let run = owner.isOpen ? owner : top
                thread.hasCrashed = true
                run.end(
                    with: .crashed(run, message, at: place, isLeftover: owner.windingDown.hasGivenAlarmsToLeftovers))
                simulator.threads.add(thread)
                simulator.threads.withdraw { $0 === thread }
            }
            simulator.permit.pass(for: nil)
            while true { pause() }
        }
    }

    /// What the runtime printed, such as "Fatal error: Index out of range".
    private static func takeMessage() -> String? {
        guard let message = seam_take_fatal_message() else { return nil }
        defer { free(message) }
        return String(cString: message).trimmingCharacters(in: .whitespacesAndNewlines)
    }
}

extension SimulationFailure {
    fileprivate static func crashed(_ run: SimulationRun, _ message: String, at place: SourcePlace, isLeftover: Bool)
        -> Self
    {
        let subject = isLeftover ? "Work that outlived its test" : "The simulation"
        let line = place.inUsersCode.map { ", at \($0)" } ?? ""
        return Self(.crashed, "\(subject) crashed at \(run.time.inWords) of virtual time\(line): \(message)")
    }
}
#endif
