import Runnel

/// A simulation, as this module's waits see it. RunnelSimulation supplies it, so that this module need not link
/// RunnelSimulation.
package protocol SimulatedTime: Sendable {
    /// Returns whether `condition` came to hold before `timeout` of virtual time had passed.
    func holds(
        within timeout: Duration, isolation: isolated (any Actor)?, _ condition: () throws -> Bool
    ) async throws -> Bool

    #if os(Linux)
    /// Runs `body` on real time, while nothing in the simulation moves.
    func standingStill<Result>(_ body: () -> Result) -> Result

    /// The leak checks that are open in the simulation. It tells them of each task that starts.
    var leakSuspects: [LeakSuspects] { get nonmutating set }
    #endif
}

/// Finds the simulation that the caller is in.
package let findSimulatedTime: Locked<@Sendable () -> (any SimulatedTime)?> = Locked { nil }
