#if os(Linux)
import CRunnelSeam

/// The calls that put work on a dispatch queue, and that ask which queue the caller is on.
extension SimulatedThread {
    func async(_ block: Pointer, on queue: Pointer, isBarrier: Bool, in group: Pointer?) {
        let job = simulator.job(.async, running: block, on: queue, isBarrier: isBarrier)
        if let group {
            // A group that has been entered keeps itself alive.
            system_dispatch_group_enter(group)
            job.completion = { [simulator] in
                system_dispatch_group_leave(group)
                simulator.watches.check(group)
            }
        }
        job.queue?.submit(job)
    }

    func after(_ when: UInt64, run block: Pointer, on queue: Pointer) {
        let deadline = simulator.clock.deadline(atDispatchTime: when)
        if beginExpectationWait(ifWatchdog: block, on: queue, at: deadline) { return }
        let delay = (deadline ?? .horizon) - simulator.clock.now
        simulator.submit(simulator.job(.asyncAfter(delay), running: block, on: queue), at: deadline)
    }

    /// Returns `false` if the thread was dismissed before the block could run.
    func sync(_ block: Pointer, on pointer: Pointer, isBarrier: Bool) -> Bool {
        offerTurn(before: .sync)
        if isDismissed { return false }
        let queue = simulator.queue(pointer)
        let job = Job(.sync, on: queue, isBarrier: isBarrier || seam_is_barrier_item(block), .resume(self))
        if !queue.enterAtOnce(job) {
            queue.submit(job)
            self.block(on: .queue(pointer))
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
        let queue = simulator.queue(system_dispatch_get_global_queue(0, 0))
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
            queue.submit(Job(.async, on: queue, .closure(help)))
        }

        iterate(on: self)
        if !isDismissed { _ = wait(.iterations, for: block, until: nil) { finished == count } }
    }

    func isOn(_ queue: Pointer) -> Bool {
        queues.contains { $0.leads(to: queue) }
    }
}

extension Simulator {
    func job(_ origin: Job.Origin, running block: Pointer, on queue: Pointer, isBarrier: Bool = false) -> Job {
        let isBarrier = isBarrier || seam_is_barrier_item(block)
        return Job(origin, on: self.queue(queue), isBarrier: isBarrier, .block(Block(copying: block)))
    }

    @discardableResult
    func submit(_ job: Job, at deadline: Span?) -> Alarm {
        chooser?.meet(job)
        return alarms.set(.timer, for: deadline) { job.queue?.submit(job) }
    }
}
#endif
