#if os(Linux)
import RunnelTesting

/// Lets RunnelTesting's waits look again only when something has happened, so they end at the very moment.
extension Simulation: SimulatedTime {
    package func holds(
        within timeout: Duration, isolation: isolated (any Actor)?, _ condition: () throws -> Bool
    ) async throws -> Bool {
        let run = run
        // The deadline counts from the simulation's start, which moves while a nested simulation runs.
        var deadline: Span??
        var (seenEpoch, isLate) = (-1, false)
        // What the caller does next may be what another wait is waiting for.
        defer { run.perform { run.agenda.epoch += 1 } }

        while try !condition() {
            try Task.checkCancellation()
            if isLate { return false }
            await withTaskCancellationHandler {
                let isOpen = await pause(isolation: isolation) { resume in
                    let end = deadline ?? Span(timeout).map { run.time + $0 }
                    deadline = end
                    let alarm = Alarm.set(.last, for: end.map { run.start + $0 }) {
                        (seenEpoch, isLate) = (run.agenda.epoch, run.time >= end ?? .max)
                        resume()
                    }
                    if run.phase == .running { run.agenda.settleWaits.append((seenEpoch, alarm)) }
                }
                isLate = isLate || !isOpen
            } onCancel: {
                run.perform { run.agenda.epoch += 1 }
            }
        }
        return true
    }

    /// Runs `body` in the model, where the supervisor does not take a real wait for a job that has blocked.
    package func standingStill<Result>(_ body: () -> Result) -> Result {
        SimulatedThread.withCurrent { _ in body() } ?? body()
    }

    package var leakSuspects: [LeakSuspects] {
        get { run.ifCurrent { run.observations.leakSuspects } ?? [] }
        set { run.perform { [run] in run.observations.leakSuspects = newValue } }
    }
}
#endif
