import Foundation

/// A value that one thread at a time may reach. Any thread may use it.
///
/// Decide under the lock and act outside it: `body` must run no user code, and that includes a `deinit`.
package final class Locked<Value>: @unchecked Sendable {
    private let lock: NSLock = NSLock()
    private var value: Value

    package init(_ value: Value) {
        self.value = value
    }

    /// A copy of the value. Use it in place of `withLock { $0 }`, whose `inout` stores a closure back inside two more
    /// thunks at each read, until calling the closure overflows the stack.
    package var current: Value {
        lock.lock()
        defer { lock.unlock() }
        return value
    }

    /// Inlined, so that a generic caller need not look up the types of `Value` and `Result` at each call.
    @inline(__always)
    package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        lock.lock()
        defer { lock.unlock() }
        return try body(&value)
    }
}
