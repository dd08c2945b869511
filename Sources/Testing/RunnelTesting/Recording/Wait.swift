import Runnel

/// Waits until `condition` holds. Use it for state that a task or another thread will change.
///
///     try await waitUntil { model.weather.value != nil }
///
/// - Parameters:
///   - scheduler: While waiting, the work that is due on this scheduler is run. Its time does not move. Inside
///     `withVirtualTime`, the default is that timeline.
///   - timeout: How much real time to allow, or in a simulation, virtual time.
///   - isolation: The actor on which `condition` and the scheduler's work run: the caller's.
///   - condition: What to wait for. It must stay true once it is, or it may be missed.
/// - Throws: ``TestFailure`` on timeout, or whatever `condition` throws.
public func waitUntil(
    on scheduler: TestScheduler? = nil, timeout: Duration = .seconds(10), isolation: isolated (any Actor)? = #isolation,
    _ condition: () throws -> Bool
) async throws {
    try await Wait(timeout: timeout, scheduler: scheduler ?? .current).until(isolation: isolation, condition) {
        "the condition to hold."
    }
}

/// The one way that this module waits. It looks again after each short pause, since a condition may depend on anything.
/// A simulation knows when there is something new to see, so there the waiting is left to it.
struct Wait {
    private static let longestPause: Duration = .milliseconds(2)

    /// A pause that takes longer than this means that the machine or the actor was busy with other tests. The excess is
    /// not held against the code under test.
    private static let longestChargedPause: Duration = .milliseconds(20)

    let timeout: Duration
    let scheduler: TestScheduler?
    let simulation: (any SimulatedTime)? = findSimulatedTime.current()

    /// Returns whether `condition` came to hold in time.
    func holds(isolation: isolated (any Actor)?, _ condition: () throws -> Bool) async throws -> Bool {
        if let simulation {
            return try await simulation.holds(within: timeout, isolation: isolation) {
                if try condition() { return true }
                scheduler?.advance()
                return try condition()
            }
        }
        var waited = Duration.zero
        while try !condition() {
            scheduler?.advance()
            if try condition() { break }
            guard waited < timeout else { return false }
            let start = ContinuousClock.now
            try await Task.sleep(for: min(waited / 2 + .microseconds(20), Self.longestPause))
            waited += min(start.duration(to: .now), Self.longestChargedPause)
        }
        return true
    }

    func until(
        isolation: isolated (any Actor)?, _ condition: () throws -> Bool, describing goal: () -> String
    ) async throws {
        guard try await !holds(isolation: isolation, condition) else { return }
        let clock = simulation == nil ? "" : " of virtual time"
        var message = "Timed out after \(AnyScheduler.Stride(timeout))\(clock) waiting for \(goal())"
        if let scheduler, let next = scheduler.nextTime {
            message += " Virtual time stands at \(scheduler.now.sinceOrigin), and its next work is due at \(next)."
        }
        throw TestFailure(.timedOut, message)
    }
}
