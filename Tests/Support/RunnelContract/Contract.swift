import Foundation
import Runnel

/// The rules that every operator keeps, and a check that tries to make one break them.
///
///     try Contract.check { rig in rig.source().zip(rig.source()) }
///
/// The check builds the pipeline afresh for each of many seeded scripts. A script sends, requests, completes and
/// cancels, both from outside and from inside the subscriber's callbacks and the values' `deinit`s.
package enum Contract {
    /// Whether this platform's Combine can be checked. Apple's operators break several clauses, and some of them abort
    /// the process when a callback or a `deinit` calls back in, so a test that does that is enabled only if this holds.
    #if canImport(Darwin)
    package static let isCheckable: Bool = false
    #else
    package static let isCheckable: Bool = true
    #endif

    /// One rule of the contract.
    package enum Clause: Sendable {
        /// No more values arrive than were demanded.
        case demand
        /// One subscription comes first, and nothing follows a completion.
        case grammar
        /// No value follows a cancel, and once the stream has ended no upstream is still subscribed to.
        case cancellation
        /// Once the stream has ended, the subscriber, the closures and the values are freed.
        case release
        /// Calling back into the pipeline does not deadlock. This clause cannot be waived.
        case liveness
    }

    /// A broken rule, with the script that broke it.
    package struct Violation: Error, CustomStringConvertible {
        package let clause: Clause
        let detail: String
        let script: Script

        package var description: String { "Broke the \(clause) clause: \(detail).\n\(script)" }
    }

    /// The error with which sources fail.
    package struct Fault: Error, Hashable {
        package init() {}
    }

    /// Throws the first `Violation` of a clause that is not `waived`.
    ///
    /// - Parameters:
    ///   - waived: The clauses that this pipeline is documented to break.
    ///   - scripts: How many scripts to run.
    ///   - patience: The seconds after which a script that has not returned counts as deadlocked.
    ///   - build: Makes the pipeline from the rig's parts. It runs on a thread of its own.
    package static func check(
        except waived: Set<Clause> = [],
        scripts: Int = 200,
        patience: TimeInterval = 30,
        _ build: @escaping @Sendable (Rig) -> any Publisher
    ) throws {
        let progress = Locked<(seed: Int?, violation: Violation?)>((nil, nil))
        let done = DispatchSemaphore(value: 0)
        // A deadlocked thread cannot be interrupted, so the scripts get one that can be abandoned.
        Thread.detachNewThread {
            defer { done.signal() }
            for seed in 0..<scripts {
                progress.withLock { $0 = (seed, nil) }
                let violations = Trial(Script(seed: seed)).run(build)
                if let violation = violations.first(where: { !waived.contains($0.clause) }) {
                    progress.withLock { $0 = (seed, violation) }
                    return
                }
            }
        }
        var lastSeed: Int?
        while done.wait(timeout: .now() + patience) == .timedOut {
            let seed = progress.withLock { $0.seed }
            if let seed, seed == lastSeed {
                throw Violation(clause: .liveness, detail: "the script never returned", script: Script(seed: seed))
            }
            lastSeed = seed
        }
        if let violation = progress.withLock({ $0.violation }) { throw violation }
    }
}
