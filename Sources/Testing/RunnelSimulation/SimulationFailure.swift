import Foundation
import Runnel

/// Why a simulation gave up. XCTest and Swift Testing both show its description.
public struct SimulationFailure: LocalizedError, CustomStringConvertible {
    /// The kinds of failure. A later release may add more.
    public struct Reason: Hashable, Sendable {
        /// Everything was waiting, and nothing was left that could end a wait.
        public static let stuck: Reason = Reason(name: "stuck")
        /// It ran out of ``Simulation/Limits/steps``.
        public static let endless: Reason = Reason(name: "endless")
        /// It ran out of ``Simulation/Limits/realTime``.
        public static let timedOut: Reason = Reason(name: "timedOut")
        /// Its code trapped or crashed, in an exploration or a replay. In a plain simulation, that ends the process.
        public static let crashed: Reason = Reason(name: "crashed")
        /// It cannot work with this toolchain, this way of linking or this starting date, or a `RUNNEL_` variable cannot
        /// be read.
        public static let unsupported: Reason = Reason(name: "unsupported")
        /// A replay took other steps than the run that its schedule came from.
        public static let diverged: Reason = Reason(name: "diverged")
        /// A schedule's token cannot be read, or an exploration was asked for no schedules or an impossible lag.
        public static let invalidSchedule: Reason = Reason(name: "invalidSchedule")
        /// An exploration found two threads using one variable at once, in a module that lets it watch memory.
        public static let dataRace: Reason = Reason(name: "dataRace")
        /// It gave a warning, under ``Simulation/Limits/warningsAreFatal``.
        public static let warned: Reason = Reason(name: "warned")

        private let name: String
    }

    /// The kind of failure.
    public let reason: Reason

    private let describe: @Sendable () -> String

    /// What was waiting or running, where, and at what virtual time.
    public var description: String { describe() }

    /// The same as ``description``.
    public var errorDescription: String? { description }

    init(_ reason: Reason, _ description: String) {
        self.reason = reason
        describe = { description }
    }

    /// Calls `describe` only when the description is first read. Looking up lines is slow, and an exploration fails many
    /// times for each report that it shows.
    init(_ reason: Reason, describe: @escaping @Sendable () -> String) {
        self.reason = reason
        let words = Locked<String?>(nil)
        self.describe = {
            let description = words.current ?? describe()
            words.withLock { $0 = description }
            return description
        }
    }
}
