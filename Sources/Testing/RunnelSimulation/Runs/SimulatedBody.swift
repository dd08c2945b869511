#if os(Linux)
import CRunnelSeam
import Foundation

/// An `async` body, and the simulation that runs it.
final class SimulatedBody<Value: Sendable>: @unchecked Sendable {
    typealias Body = @MainActor (Simulation) async throws -> Value

    let run: SimulationRun
    private var task: Task<Void, Never>?
    private var outcome: Result<Value, any Error>?

    private init(_ settings: SimulationRun.Settings) {
        run = SimulationRun(settings)
    }

    /// Call this once the simulation has closed.
    func result() throws -> Value {
        if let failure = run.failure { throw failure }
        return try outcome!.get()
    }

    /// Runs a simulation to its end. It throws only if there can be none.
    @MainActor
    static func complete(_ settings: SimulationRun.Settings, _ body: @escaping Body) async throws -> SimulatedBody {
        if let date = settings.date, !VirtualClock.startDates.contains(date) {
            throw SimulationFailure(.unsupported, "A simulation must start between 1970 and 2100, and not at \(date).")
        }
        if let failure = Probe.failure { throw failure }
        let simulated = SimulatedBody(settings)
        if seam_current() != nil {
            await simulated.runInsideCurrent(body)
        } else if let outer = Simulation.waitingForCaller, await outer.join() {
            // The outer simulation is waiting for this caller and keeps its turn meanwhile, so waiting for a turn would
            // deadlock.
            await simulated.runInsideCurrent(body)
            await leaveSimulation()
        } else {
            await MainActorTurns.take {
                simulated.begin(body)
                var supervisor = Supervisor(simulated.run)
                await withTaskCancellationHandler {
                    await supervisor.runSharingMainActor()
                } onCancel: {
                    simulated.cancel()
                }
            }
        }
        return simulated
    }

    /// The same, blocking a caller that has the permit and is in no simulation.
    static func completeBlocking(_ settings: SimulationRun.Settings, _ body: @escaping Body) -> SimulatedBody {
        let simulated = SimulatedBody(settings)
        simulated.begin(body)
        var supervisor = Supervisor(simulated.run)
        supervisor.run()
        return simulated
    }

    private func begin(_ body: @escaping Body) {
        simulator.lock.takeForMainThread()
        simulator.runs.open(run)
        simulator.queues.main.letJobsThrough()
        // The caller's task is marked as outside, which would keep the seam off. So it is marked as this run's while it
        // starts the body.
        let caller = system_current_task()
        let callersMark = caller.map(seam_task_mark)
        if let caller { seam_mark_task(caller, run.number) }
        startTask(body, on: SimulatedThread(owner: run))
        if let caller, let callersMark { seam_mark_task(caller, callersMark) }
    }

    @MainActor
    private func runInsideCurrent(_ body: @escaping Body) async {
        while SimulatedThread.withCurrent({ _ in simulator.runs.isOwnerCovered }) == true {
            await Self.pause(simulator.runs.whenOwnerIsOnTop)
        }
        await withTaskCancellationHandler {
            await Self.pause { resume in
                let outer = simulator.owner
                simulator.runs.open(run, didClose: resume)
                startTask(body, on: simulator.permit.borrower!)
                if Task.isCancelled { cancel() }
                simulator.owner = outer
            }
        } onCancel: {
            cancel()
        }
    }

    /// Suspends until the model calls the function that `arrange` is given.
    @MainActor
    private static func pause(_ arrange: (_ resume: @escaping () -> Void) -> Void) async {
        await withUnsafeContinuation { continuation in
            SimulatedThread.withCurrent { _ in arrange(Job.resuming(continuation)) }
        }
    }

    /// The task is made on the caller's thread, so that it inherits the caller's task-local values.
    private func startTask(_ body: @escaping Body, on thread: SimulatedThread) {
        let simulation = run.simulation
        _ = thread.asUser {
            task = Task { @MainActor [self] in
                guard run.ifCurrent(adoptCurrentTask) != false else { return }
                let result: Result<Value, any Error>
                do { result = .success(try await body(simulation)) } catch { result = .failure(error) }
                run.perform {
                    self.outcome = result
                    self.run.end()
                }
            }
        }
    }

    /// Returns `false` if the simulation has failed already.
    private func adoptCurrentTask() -> Bool {
        run.bodyTask = system_current_task().map { Unmanaged<AnyObject>.fromOpaque($0).takeUnretainedValue() }
        return run.failure == nil
    }

    /// Cancels the body, from inside the simulation, where its cancellation handlers belong.
    private func cancel() {
        simulator.inbox.post(to: run.number) { [self] in Job(.simulation, .closure { self.task?.cancel() }).submit() }
    }
}

// A task moves into or out of a simulation only when it is enqueued. `Task.yield()` does not promise that: if another
// thread resumes the task before it has suspended, it goes straight on where it is.

extension SimulationRun {
    /// Moves the calling task, which is outside, into this simulation. Returns `false` if that has closed.
    @MainActor
    fileprivate func join() async -> Bool {
        // The way back to the main actor always leads through its queue.
        await markCurrentTask()
        return seam_current() != nil
    }

    @concurrent
    private func markCurrentTask() async {
        system_current_task().map { seam_mark_task($0, number) }
    }
}

/// Moves the calling task outside. A job of the simulation resumes it, since that runs only once it has suspended.
@MainActor
private func leaveSimulation() async {
    guard let task = system_current_task() else { return }
    await withUnsafeContinuation { continuation in
        let leave = {
            seam_mark_task(task, seam_outside)
            outside { continuation.resume() }
        }
        if SimulatedThread.withCurrent({ _ in Job(.simulation, .closure(leave)).submit() }) == nil { leave() }
    }
}
#endif
