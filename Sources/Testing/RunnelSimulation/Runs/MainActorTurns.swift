#if os(Linux)
import Dispatch

/// Lets one simulation at a time have the real main actor, and the timeline.
///
/// A simulation blocks the main actor while it runs. If a suite's worth of them queued there together, each step of a
/// real-time test would wait for them all.
@MainActor
enum MainActorTurns {
    /// Simulations that are quicker than this follow each other without giving the main actor up.
    nonisolated static let length: Duration = .milliseconds(2)

    private static var latestBreak: ContinuousClock.Instant = .now
    private static var isTaken: Bool = false
    private static var waiting: ArraySlice<UnsafeContinuation<Void, Never>> = []

    static func take(for work: () async -> Void) async {
        if exchange(&isTaken, with: true) {
            await withUnsafeContinuation { waiting.append($0) }
            latestBreak = .now
        } else if latestBreak.duration(to: .now) > length {
            await withUnsafeContinuation { continuation in DispatchQueue.main.async { continuation.resume() } }
            latestBreak = .now
        }
        await work()
        if let next = waiting.popFirst() { next.resume() } else { isTaken = false }
    }
}
#endif
