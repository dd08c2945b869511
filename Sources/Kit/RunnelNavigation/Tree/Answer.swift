/// The end of an `await` that a screen or an alert holds. Freeing it answers "dismissed", so no way of failing to open
/// can leave a task waiting.
@MainActor
final class Answer {
    /// The screen that is to give it, if it is not an alert.
    weak var scope: EntryScope?
    private(set) var isWithdrawn: Bool = false
    /// Only the first of these two to be called counts.
    let give: (Any) -> Void
    let dismissal: AnyCancellable

    private init<Value>(to waiter: Waiter<Value?>) {
        give = { value in
            guard let value = value as? Value else {
                preconditionFailure("A screen that was awaited for \(Value.self) closed with \(type(of: value)).")
            }
            waiter.settle(.success(value))
        }
        dismissal = .onMainActor { waiter.settle(.success(nil)) }
    }

    /// Waits for the answer that `open` hands to a screen or an alert. If the task is cancelled first, that is closed.
    static func wait<Value, Route>(through navigator: Navigator<Route>, open: (Answer) -> Void) async -> Value? {
        guard !Task.isCancelled else { return nil }
        let waiter = Waiter<Value?>()
        weak var pending: Answer?
        do {
            let answer = Answer(to: waiter)
            pending = answer
            open(answer)
        }
        return try? await waiter.value(onCancel: { [weak pending] in
            guard let pending else { return }
            pending.isWithdrawn = true
            navigator.router?.withdraw(pending)
        })
    }
}
