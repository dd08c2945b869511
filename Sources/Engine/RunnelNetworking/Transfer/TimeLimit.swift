import Foundation

/// The timer of one transfer. It fires when the whole has taken too long, or when the next bytes are overdue.
final class TimeLimit: @unchecked Sendable {
    private let timer: any DispatchSourceTimer = DispatchSource.makeTimerSource(queue: .global())
    private let deadline: DispatchTime

    init(total: TimeInterval) {
        deadline = .now() + total
        timer.activate()
    }

    deinit {
        stop()
    }

    func start(onExpiry: @escaping @Sendable () -> Void) {
        timer.setEventHandler(handler: onExpiry)
        timer.schedule(deadline: deadline)
    }

    /// Replaces the previous wait. With `nil`, only the limit on the whole applies.
    func expectBytes(within seconds: TimeInterval?) {
        timer.schedule(deadline: seconds.map { min(.now() + $0, deadline) } ?? deadline)
    }

    func stop() {
        timer.cancel()
    }
}

extension TimeInterval {
    /// As a timeout: `nil` unless it is above zero, and at most ten years, since FoundationNetworking traps on infinity.
    var asTimeout: TimeInterval? { self > 0 ? Swift.min(self, 315_360_000) : nil }
}
