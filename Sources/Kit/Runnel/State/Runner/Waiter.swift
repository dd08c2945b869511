/// Hands the outcome of some work to the one task that awaits it. A machine keeps it, and settles it through an event.
///
/// - States: open, or settled. The first outcome stands, and it may come before the wait begins.
/// - Owner: the call that awaits it.
/// - Threads: the main actor, though any thread may cancel the task.
@MainActor
package final class Waiter<Value> {
    private var outcome: Result<Value, any Error>?
    private var continuation: CheckedContinuation<Void, Never>?

    package init() {}

    package func settle(_ outcome: Result<Value, any Error>) {
        guard self.outcome == nil else { return }
        self.outcome = outcome
        continuation.take()?.resume()
    }

    /// Waits for the outcome. If the task is cancelled first, it throws `CancellationError`, and calls `onCancel` ahead
    /// of any task that is started in its place.
    package func value(onCancel: @escaping @MainActor () -> Void = {}) async throws -> Value {
        if outcome == nil {
            await withTaskCancellationHandler {
                await withCheckedContinuation { continuation = $0 }
            } onCancel: {
                // Not at once: the runtime holds the task's lock here.
                MainActor.runLater {
                    guard self.outcome == nil else { return }
                    self.settle(.failure(CancellationError()))
                    onCancel()
                }
            }
        }
        guard let outcome else { preconditionFailure("A waiter was resumed before it was settled.") }
        return try outcome.get()
    }
}
