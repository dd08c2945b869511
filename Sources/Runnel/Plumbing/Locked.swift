import Foundation

/// State that any thread may use, one at a time.
///
/// The lock is not recursive, so decide under it and act outside it. Releasing a user's value counts as acting, since
/// its `deinit` may call back: return it from the closure.
package final class Locked<State>: @unchecked Sendable {
    private let lock: NSLock = NSLock()
    private var state: State

    package init(_ state: State) {
        self.state = state
    }

    package func withLock<Result>(_ body: (inout State) throws -> Result) rethrows -> Result {
        lock.lock()
        defer { lock.unlock() }
        return try body(&state)
    }
}
