import Foundation

/// A behaviour for which iOS promises neither of two ways, so that a test must not depend on one of them.
///
/// A test takes the first way. `runnel-port` then runs it once more for each choice that it met, taking the other.
package enum Choice: String, CaseIterable, Codable, Sendable {
    /// Unsorted models come oldest first, or newest first.
    case order
    /// A context saves by itself on the main queue's next turn, or not before the test ends.
    case autosave

    /// The environment variable that names the choice whose other way is taken.
    package static let variable: String = "RUNNEL_CHOICE"

    private static let other: Choice? = ProcessInfo.processInfo.environment[variable].flatMap(Choice.init)

    /// What a test depends on, if it passes in only one of the ways.
    package var subject: String {
        switch self {
        case .order: "the order of unsorted models"
        case .autosave: "the time of an autosave"
        }
    }

    /// Whether devices often take the other way, so that a test which passes only there has not failed.
    package var isOtherWayCommon: Bool { self == .autosave }

    /// Records that the test has met the choice, and says which way to go.
    package func takesOtherWay() -> Bool {
        TestLog.write(.init(.choice, rawValue))
        return self == Self.other
    }
}
