// Combine asks for nothing to be `Sendable`: moving a closure or a value to another thread is the caller's own choice.

/// `action`, in the form that queues and timers take.
func handOver(_ action: @escaping () -> Void) -> @Sendable () -> Void {
    nonisolated(unsafe) let action = action
    return { action() }
}

extension UnsafeContinuation where E == Never {
    func resume(handingOver value: T) {
        nonisolated(unsafe) let value = value
        resume(returning: value)
    }
}
