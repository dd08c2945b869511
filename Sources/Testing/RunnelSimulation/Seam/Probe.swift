#if os(Linux)
import CRunnelSeam
import Foundation
import FoundationNetworking
import Runnel
import RunnelTesting
import Synchronization
import XCTest

/// Sets the seam up at first use, and checks that it works with this toolchain and this way of linking.
enum Probe {
    /// One kind of call, tried in a simulation of its own. It must come out true, and take the virtual time given.
    struct Check: Sendable {
        let name: String
        var takes: Duration = .milliseconds(1)
        let body: @MainActor () async throws -> Bool
    }

    static let failure: SimulationFailure? = outside {
        if let name = seam_bypassed_function() {
            return .unsupported("calls to \(String(cString: name)) do not reach the seam")
        }
        // Foundation starts a thread for its first process, which has to be a real one. This starts no process.
        try? Process().run()
        Hooks.install()
        Diagnostics.numberTokens(with: RunInputs.numberForToken)
        Diagnostics.add(SubjectRecord.monitor)
        findSimulatedTime.withLock { $0 = { Simulation.current } }
        guard SimulatedURLProtocol.install() else { return .unsupported("URLSession's HTTP loader was not found") }
        guard TimerCallout.offset != nil else { return .unsupported("a run loop's timer has an unknown layout") }
        if let field = SimulatedURLProtocol.missingPrivateField() {
            return .unsupported("URLSession has no field \(field)")
        }
        // Each check moves the clocks on to a whole second. They are put back afterwards, so that the first test does
        // not find them ahead.
        defer {
            simulator.lock.takeForMainThread()
            simulator.clock.setToRealTime()
            simulator.lock.release()
        }
        return firstFailure(of: checks + layoutChecks)
    }

    static func firstFailure(of checks: [Check]) -> SimulationFailure? {
        checks.first { !passes($0) }.map { .unsupported("it does not see \($0.name)") }
    }

    private static func passes(_ check: Check) -> Bool {
        let body = SimulatedBody.completeBlocking(.init(limits: Simulation.Limits(steps: 1_000))) { simulation in
            try await check.body() && simulation.elapsed == check.takes
        }
        return (try? body.result()) == true
    }

    // MARK: The first task

    private static let hasLearnt: Atomic<Bool> = Atomic(false)

    static var awaitsFirstTask: Bool { !hasLearnt.load(ordering: .relaxed) }

    /// The first function that the seam is handed is the one that runs the first check's task.
    static func learn(from task: Pointer, runner: seam_function) {
        hasLearnt.store(true, ordering: .relaxed)
        if seam_is_task(task), seam_task_mark(task) == seam_unowned { seam_learn_tasks(task, runner) }
    }

    // MARK: The checks

    static let checks: [Check] = [
        Check(name: "tasks", takes: .zero) {
            await Task.detached { system_current_task().map(seam_task_mark) ?? seam_unowned > seam_outside }.value
        },
        Check(name: "Task.sleep, or the clocks") {
            let (date, continuous, suspending) = (Date(), ContinuousClock.now, SuspendingClock.now)
            try await Task.sleep(for: .milliseconds(1))
            return abs(date.timeIntervalSinceNow + 0.001) < 1e-6 && .now - continuous == .milliseconds(1)
                && .now - suspending == .milliseconds(1)
        },
        Check(name: "timer sources") {
            try await Task.sleep(for: .milliseconds(1), tolerance: .milliseconds(1))
            return true
        },
        Check(name: "the main queue", takes: .zero) {
            blocking { Thread.current.isMainThread && RunLoop.current === RunLoop.main }
        },
        Check(name: "which queue a job is on") {
            let (key, target) = (DispatchSpecificKey<Bool>(), DispatchQueue(label: ""))
            target.setSpecific(key: key, value: true)
            target.async { usleep(1_000) }
            return DispatchQueue(label: "", target: target).sync { DispatchQueue.getSpecific(key: key) == true }
        },
        Check(name: "barriers, work items, or suspended queues") {
            let queue = DispatchQueue(label: "", attributes: .concurrent)
            let item = DispatchWorkItem(flags: .barrier) { Thread.sleep(forTimeInterval: 0.0005) }
            queue.suspend()
            queue.async(execute: item)
            queue.async { usleep(250) }
            DispatchQueue.global().asyncAfter(deadline: .now() + .microseconds(250)) { queue.resume() }
            return blocking { item.wait(timeout: .now() + 1) == .success && queue.sync(flags: .barrier) { true } }
        },
        Check(name: "threads, locks, or conditions") {
            let (lock, condition) = (NSLock(), NSCondition())
            Thread.detachNewThread {
                lock.withLock { condition.withLock { _ = condition.wait(until: Date() + 0.001) } }
            }
            await Task.yield()
            return lock.withLock { true }
        },
        Check(name: "run loops") {
            let semaphore = DispatchSemaphore(value: 0)
            return blocking {
                _ = Timer.scheduledTimer(withTimeInterval: 0.0005, repeats: false) { _ in semaphore.signal() }
                RunLoop.main.run(until: Date() + 0.001)
                return semaphore.wait(timeout: .now()) == .success
            }
        },
        Check(name: "URLSession") {
            let network = Simulation.current?.network
            network?.stub("PUT", "/", latency: .milliseconds(1)) { .status(200, body: $0.httpBody ?? Data()) }
            var request = URLRequest(url: URL(string: "http://localhost:0")!)
            request.httpMethod = "PUT"
            return try await URLSession(configuration: .ephemeral).upload(for: request, from: Data([1])).0 == Data([1])
        },
        Check(name: "XCTest's expectations") {
            let expectation = XCTestExpectation()
            DispatchQueue.main.asyncAfter(deadline: .now() + 0.001) { expectation.fulfill() }
            return await XCTWaiter.fulfillment(of: [expectation], timeout: 1) == .completed
        },
    ]

    /// Swift refuses calls that block in `async` code, where a simulation does not mind them.
    static func blocking(_ body: () -> Bool) -> Bool { body() }
}
#endif
