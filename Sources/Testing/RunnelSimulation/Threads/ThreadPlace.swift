#if os(Linux)
import CRunnelSeam

/// The queues that a thread is on.
struct ThreadPlace {
    /// Innermost last.
    fileprivate(set) var queues: [SimulatedQueue] = []
    /// Whether the thread stands in for the main thread.
    fileprivate(set) var isMain: Bool = false
    /// Whether the thread is there for a job of the main queue, and not for the main run loop's own work.
    var isInMainQueueJob: Bool = false
    /// Whether the thread is running the main run loop, which lets other work have the main thread.
    private var hasLentMainThread: Bool = false

    /// Puts the real main thread on the main queue, although no job brought it there.
    mutating func takeMainThread() {
        simulator.queues.main.enterWithoutWaiting()
        (queues, isMain) = ([simulator.queues.main], true)
        publish()
    }

    mutating func lendMainThread() {
        hasLentMainThread = true
        seam_set_place(nil, false)
        simulator.queues.main.leave()
    }

    mutating func didGetMainThreadBack() {
        hasLentMainThread = false
        publish()
    }

    /// Leaves every queue, part-way through its job. Any thread that has the permit may call it.
    mutating func giveUp() {
        if exchange(&hasLentMainThread, with: false) { simulator.queues.main.enterWithoutWaiting() }
        for queue in exchange(&queues, with: []).reversed() {
            queue.base?.releaseClaim()
            queue.leave()
        }
    }

    fileprivate func publish() {
        seam_set_place(queues.last?.object.pointer, isMain)
    }
}

extension SimulatedThread {
    /// Runs `body` as the user's code on `queue`, which has let `job` through, and then leaves the queue.
    ///
    /// Returns `false` if the thread was dismissed.
    func occupy(_ queue: SimulatedQueue?, for job: Job, _ body: () -> Void) -> Bool {
        guard let queue else { return asUser(body) }
        let (base, wasMain, wasInMainQueueJob) = (queue.base, place.isMain, place.isInMainQueueJob)
        let isServedByMain = queue.isServedByMain
        place.queues.append(queue)
        if isServedByMain { (place.isMain, place.isInMainQueueJob) = (true, !job.isForRunLoop) }
        if let base, !base.claim(on: self) { return false }
        place.publish()
        guard asUser(body) else { return false }

        place.queues.removeLast()
        (place.isMain, place.isInMainQueueJob) = (wasMain, wasInMainQueueJob)
        place.publish()
        base?.releaseClaim()
        queue.leave()
        if isServedByMain, !job.isForRunLoop { simulator.runLoops.mainQueueDidRunJob() }
        return true
    }
}
#endif
