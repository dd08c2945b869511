/// The inputs of a command's executions. An array of them would be copied at each change, which makes a long queue
/// quadratic, so one is made only for whoever reads it.
///
/// - Owner: a ``Command``, which writes what its machine reports. A write waits for ``showWrites()``.
/// - Threads: the main actor.
@MainActor
final class RunningInputs<Input> {
    private var writes: [(id: Int, input: Input?)] = []
    private var shown: [Int: Input] = [:]
    /// Oldest first. Up to half of them may have ended.
    private var ids: [Int] = []
    private var list: [Input]?

    /// Oldest first.
    var all: [Input] {
        let all = list ?? ids.compactMap { shown[$0] }
        list = all
        return all
    }

    /// `nil` removes the execution's input.
    func write(_ input: Input?, for id: Int) {
        writes.append((id, input))
    }

    /// Applies the writes, and returns the removed inputs for the caller to free afterwards, since their `deinit`s may
    /// use the command.
    func showWrites() -> Any {
        let replaced = writes.map { exchange(&shown[$0.id], with: $0.input) }
        ids += writes.filter { $0.input != nil }.map { $0.id }
        if ids.count > 2 * shown.count { ids.removeAll { shown[$0] == nil } }
        return (replaced, exchange(&writes, with: []), list.take())
    }
}
