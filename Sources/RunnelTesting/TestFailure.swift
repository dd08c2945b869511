import Foundation
@_exported import Runnel

/// What RunnelTesting throws when a check does not hold. XCTest and Swift Testing both show its description.
public struct TestFailure: LocalizedError, CustomStringConvertible {
    /// The kinds of failure.
    public enum Reason: Hashable, Sendable {
        /// A wait ran out of real time.
        case timedOut
        /// A stream finished, or was cancelled, before what was awaited.
        case streamEnded
        /// A scheduler kept finding more work.
        case neverIdle
        /// An object outlived its leak check.
        case leaked
        /// Events differ from a marble diagram.
        case mismatch
        /// A marble diagram is wrong at the character with this offset, counted from zero.
        case malformedDiagram(offset: Int)
    }

    /// The kind of failure.
    public let reason: Reason

    /// What was expected and what happened.
    public let description: String

    /// The same as ``description``.
    public var errorDescription: String? { description }

    init(_ reason: Reason, _ description: String) {
        self.reason = reason
        self.description = description
    }
}
