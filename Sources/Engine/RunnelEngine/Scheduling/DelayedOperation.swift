import Foundation

/// An operation that waits in its queue until a date.
///
/// Without key-value observing an operation cannot announce that it has become ready, so this one depends on a second,
/// empty operation, which a timer runs.
final class DelayedOperation: Operation, @unchecked Sendable {
    private let date: Date
    private let action: () -> Void
    private let lock: Lock = Lock()
    private var alarm: (timer: AnyCancellable, operation: Operation)?

    init(until date: Date, _ action: @escaping () -> Void) {
        self.date = date
        self.action = action
    }

    func add(to queue: OperationQueue) {
        let signal = Operation()
        addDependency(signal)
        lock.withLock {
            alarm = (
                DispatchQueue.global().startTimer(at: .init(when: date), every: .init(.never), stopWaiting), signal
            )
        }
        queue.addOperation(self)
        if isCancelled { stopWaiting() }
    }

    override func main() {
        action()
    }

    override func cancel() {
        super.cancel()
        stopWaiting()
    }

    private func stopWaiting() {
        let alarm = lock.withLock { self.alarm.take() }
        alarm?.timer.cancel()
        alarm?.operation.start()
    }
}

/// Repeats an action on an operation queue. Each run adds the next, so runs never overlap.
final class OperationSeries: Cancellable {
    private let queue: OperationQueue
    private let period: TimeInterval
    private let action: () -> Void
    private let lock: Lock = Lock()
    private var isCancelled: Bool = false
    private weak var latest: DelayedOperation?

    init(on queue: OperationQueue, every period: TimeInterval, _ action: @escaping () -> Void) {
        self.queue = queue
        self.period = period
        self.action = action
    }

    func addOperation(for date: Date) {
        let operation = DelayedOperation(until: date) { [self] in
            action()
            // Like the other timers, it does not make up for the runs that a busy queue missed.
            addOperation(for: max(date + period, Date()))
        }
        let isLive = lock.withLock {
            latest = operation
            return !isCancelled
        }
        if isLive { operation.add(to: queue) }
    }

    func cancel() {
        let operation = lock.withLock {
            isCancelled = true
            return latest
        }
        operation?.cancel()
    }
}
