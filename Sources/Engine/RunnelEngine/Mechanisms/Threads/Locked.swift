/// State that closures share across threads.
@usableFromInline
final class Locked<State> {
    @usableFromInline let lock: Lock = Lock()
    @usableFromInline @exclusivity(unchecked) var state: State

    @inlinable
    init(_ state: State) {
        self.state = state
    }

    /// A copy of the state. Read a closure with this and not with `withLock { $0 }`, whose `inout` stores the closure
    /// back inside two more thunks at each read, until calling it overflows the stack.
    var current: State { lock.withLock { state } }

    @inlinable
    func withLock<Result>(_ body: (inout State) -> Result) -> Result {
        lock.withLock { body(&state) }
    }
}
