#if os(Linux)
import CRunnelSeam

/// The calls that put work on a dispatch queue, and that ask which queue the caller is on.
extension SimulatedThread {
    func async(_ block: Pointer, on queue: Pointer, isBarrier: Bool, in group: Pointer?) {
        let job = Job(.async, running: block, on: queue, isBarrier: isBarrier)
        if let group {
            // A group that has been entered keeps itself alive.
            system_dispatch_group_enter(group)
            var work = job.work
            job.work = .closure {
                work.take()?.perform()
                system_dispatch_group_leave(group)
            }
        }
        job.submit()
    }

    func after(_ when: UInt64, run block: Pointer, on queue: Pointer) {
        let deadline = simulator.clock.deadline(atDispatchTime: when)
        // XCTest sets its watchdog from inside a `sync` on its own queue, so other callers need not have their queue's
        // label read.
        if place.queues.last?.kind == .custom, expectations.begin(ifWatchdog: block, on: queue, at: deadline) { return }
        let delay = deadline.map { $0 - simulator.clock.now } ?? .horizon
        _ = Job(.asyncAfter(delay), running: block, on: queue).submit(at: deadline)
    }

    func didCancel(_ block: Pointer) {
        if expectations.end(ifWatchdog: block), role == .test { XCTestBridge.shared.asyncPartDidEnd() }
    }

    /// Returns `false` if the thread was dismissed before the block could run.
    func sync(_ block: Pointer, on pointer: Pointer, isBarrier: Bool) -> Bool {
        let queue = simulator.queues[pointer]
        let job = Job(.sync, on: queue, isBarrier: isBarrier || seam_is_barrier_item(block), resuming: self)
        if !queue.enterAtOnce(job) {
            job.submit()
            self.block(on: CurrentWait(reason: .queue(pointer)))
        }
        var hasRun = false
        _ =
            !isDismissed
            && occupy(queue, for: job) {
                hasRun = true
                seam_call(block, 0)
            }
        return hasRun
    }

    /// The caller makes the iterations in order. If one blocks, another thread goes on with the rest.
    func apply(_ block: Pointer, count: Int, on pointer: Pointer?) {
        let queue = simulator.queues.defaultGlobal
        var (started, finished, hasHelper) = (0, 0, false)

        func iterate(on thread: SimulatedThread) {
            while started < count {
                let index = started
                started += 1
                if started < count, pointer.map(seam_is_serial) != true, !exchange(&hasHelper, with: true) {
                    addHelper()
                }
                guard thread.asUser({ seam_call(block, index) }) else { return }
                finished += 1
            }
            simulator.watches.check(block)
        }

        func addHelper() {
            let help = {
                _ = SimulatedThread.withCurrent { helper in
                    hasHelper = false
                    iterate(on: helper)
                }
            }
            Job(.async, on: queue, .closure(help)).submit()
        }

        iterate(on: self)
        if !isDismissed { _ = wait(.iterations, for: block, until: nil) { finished == count } }
    }

    func isOn(_ queue: Pointer) -> Bool {
        place.queues.contains { $0.leads(to: queue) }
    }
}
#endif
