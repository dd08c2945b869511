import Foundation

/// A Foundation timer, without the two faults that it has outside Apple's platforms.
///
/// There a timer is never freed, so this one holds its action apart and lets go of it when done. And a timer made
/// without a date fires at once, so this one always has a date.
struct RunLoopTimer: Cancellable {
    private let action: Locked<(() -> Void)?>
    private let timer: Timer

    init(
        on runLoop: RunLoop, at date: Date, every period: TimeInterval? = nil, tolerance: TimeInterval = 0,
        in mode: RunLoop.Mode = .default, _ body: @escaping () -> Void
    ) {
        let action = Locked<(() -> Void)?>(body)
        let fire = handOver { (period == nil ? action.withLock { $0.take() } : action.current)?() }
        self.action = action
        timer = Timer(fire: date, interval: period ?? 0, repeats: period != nil) { _ in fire() }
        timer.tolerance = tolerance
        runLoop.add(timer, forMode: mode)
    }

    func cancel() {
        timer.invalidate()
        releaseHere(action.withLock { $0.take() })
    }
}
