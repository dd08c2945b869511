import Runnel

/// A simulation, as this module's waits see it. RunnelSimulation supplies it, so that this module need not link that.
package protocol SimulatedTime: Sendable {
    /// Returns whether `condition` came to hold before `timeout` of virtual time had passed.
    func holds(
        within timeout: Duration, isolation: isolated (any Actor)?, _ condition: () throws -> Bool
    ) async throws -> Bool
}

/// Finds the simulation that the caller is in.
package let findSimulatedTime: Locked<@Sendable () -> (any SimulatedTime)?> = Locked { nil }
