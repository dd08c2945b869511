#if os(Linux)
/// Who has the model between simulations: nobody, the real main thread, or the ``RealTimeDriver``'s thread.
final class TimelineLock {
    private let isFree: Signal = Signal()
    /// Only the real main thread, and a simulation that it has opened, touch this.
    private(set) var isMainThreads: Bool = false

    init() {
        isFree.signal()
    }

    func takeForMainThread() {
        guard !isMainThreads else { return }
        isFree.wait()
        isMainThreads = true
        simulator.queues.main.isAvailable = true
    }

    /// Returns whether the lock was free. The main queue's jobs do not run under it, since the real main thread may be
    /// busy with a test.
    func takeForOtherThread() -> Bool {
        isFree.wait(for: .zero)
    }

    func release() {
        if exchange(&simulator.queues.main.isAvailable, with: false) { isMainThreads = false }
        isFree.signal()
    }
}
#endif
