#if os(Linux)
import Dispatch

/// Lets one simulation at a time queue for the real main actor.
///
/// A simulation blocks the main actor while it runs. If a suite's worth of them queued there together, each step of a
/// real-time test would wait for them all.
@MainActor
enum MainActorTurns {
    private static var isTaken: Bool = false
    private static var waiting: ArraySlice<UnsafeContinuation<Void, Never>> = []

    static func take<Result>(for work: () -> Result) async -> Result {
        if exchange(&isTaken, with: true) { await withUnsafeContinuation { waiting.append($0) } }
        // All that has queued meanwhile goes before the next turn.
        defer {
            DispatchQueue.main.async { if let next = waiting.popFirst() { next.resume() } else { isTaken = false } }
        }
        return work()
    }
}
#endif
