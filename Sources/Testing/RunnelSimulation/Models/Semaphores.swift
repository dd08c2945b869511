#if os(Linux)
import CRunnelSeam

/// Semaphores and groups are the real ones, so any thread can signal them. Only the waiting is simulated. A work item's
/// `wait` and `notify` come here too, because libdispatch gives each item a group.
extension SimulatedThread {
    func wait(forSemaphore semaphore: Pointer, until when: UInt64) -> Bool {
        let isMet = wait(.semaphore, for: semaphore, untilDispatchTime: when) {
            system_dispatch_semaphore_wait(semaphore, 0) == 0
        }
        if !isDismissed, seam_is_taken(semaphore), simulator.takenSemaphores.insert(semaphore).inserted {
            system_dispatch_retain(semaphore)
        }
        return isMet
    }

    func wait(forGroup group: Pointer, until when: UInt64) -> Bool {
        wait(.group, for: group, untilDispatchTime: when) { system_dispatch_group_wait(group, 0) == 0 }
    }

    private func wait(
        _ wait: Wait, for subject: Pointer, untilDispatchTime when: UInt64, _ isMet: @escaping () -> Bool
    ) -> Bool {
        self.wait(wait, for: subject, until: simulator.clock.deadline(atDispatchTime: when), isMet)
    }
}

extension Simulator {
    func notify(_ block: Pointer, on queue: Pointer, after group: Pointer) {
        let (job, group) = (job(.notify, running: block, on: queue), Retained(group))
        watches.add(group.pointer, holdsUserCode: true) {
            system_dispatch_group_wait(group.pointer, 0) == 0
        } then: {
            job.queue?.submit(job)
        }
        watches.check(group.pointer)
    }

    /// Something was signalled, left or resumed.
    func didChange(_ object: Pointer) {
        watches.check(object)
        if takenSemaphores.contains(object), !seam_is_taken(object) {
            takenSemaphores.remove(object)
            system_dispatch_release(object)
        }
    }
}
#endif
