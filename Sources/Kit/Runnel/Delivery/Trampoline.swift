/// Runs pieces of work one after another, so that work asked for by other work waits its turn and the stack stays flat.
@MainActor
final class Trampoline {
    private var backlog: Backlog<() -> Void> = Backlog()
    private var isRunning: Bool = false

    func run(_ work: @escaping () -> Void) {
        enqueue(work)
        drain()
    }

    func enqueue(_ work: @escaping () -> Void) {
        backlog.append(work)
    }

    func drain() {
        guard !isRunning else { return }
        isRunning = true
        while let work = backlog.popFirst() { work() }
        isRunning = false
    }
}
