#if os(Linux)
/// Why one run of a body failed, when another passed. Only the first cause is a race.
enum FailureCause: Int, Comparable, Codable {
    /// The order of its work, or a value that it asked to have chosen.
    case order
    /// The date, or random numbers.
    case inputs
    /// The schedule that passed now fails too, so some state outlives a run.
    case state
    /// The schedule does not fail again.
    case unknown
    case noneHasPassed

    static func < (lhs: Self, rhs: Self) -> Bool { lhs.rawValue < rhs.rawValue }
}

struct Diagnosis {
    let cause: FailureCause
    /// An explorer with the date and the random numbers with which the failure happens again.
    let explorer: Explorer
    /// Whether the schedule that passes takes the same steps each time. It does not if each run leaves an observer behind.
    var isSteady: Bool = false
}

extension Explorer {
    /// How many runs in a row must pass, and how many runs a failure has in which to happen twice. Left-over state that
    /// fails every nth run cannot meet both, whatever n is, so it is not taken for a race.
    private static let runsInARow: Int = 6

    /// Runs both schedules again, until it is clear what tells them apart.
    func diagnose(_ failed: Trial, against passed: Trial) async throws -> Diagnosis {
        let (asFailed, asPassed, passing) = (withInputs(of: failed), withInputs(of: passed), passed.chooser.schedule)
        guard failed.fault?.isWorthShrinking == true else {
            return Diagnosis(cause: .order, explorer: asFailed, isSteady: true)
        }
        if try await fingerprints(ifPassing: passing, times: 1) == nil,
            try await asPassed.fingerprints(ifPassing: passing, times: 1) == nil
        {
            return Diagnosis(cause: .state, explorer: asFailed)
        }
        // With the same random numbers, a test may meet a file that an earlier run named after them. So new numbers are
        // tried too.
        for (explorer, hasItsInputs) in [(asFailed, true), (self, false)] {
            guard try await explorer.failsTwice(as: failed) else { continue }
            if let fingerprints = try await explorer.fingerprints(ifPassing: passing) {
                return Diagnosis(cause: .order, explorer: explorer, isSteady: fingerprints.count == 1)
            }
            if hasItsInputs, try await asPassed.fingerprints(ifPassing: passing) != nil {
                return Diagnosis(cause: .inputs, explorer: explorer)
            }
        }
        return Diagnosis(cause: .unknown, explorer: asFailed)
    }

    private func fingerprints(ifPassing schedule: Schedule, times: Int = runsInARow) async throws -> Set<UInt64>? {
        var fingerprints: Set<UInt64> = []
        for _ in 0..<times {
            let trial = try await run(Chooser(Replay(schedule)), limits: limits)
            guard trial.fault == nil else { return nil }
            fingerprints.insert(trial.chooser.fingerprint)
        }
        return fingerprints
    }

    private func failsTwice(as failed: Trial) async throws -> Bool {
        guard let fault = failed.fault else { return false }
        var count = 0
        for _ in 0..<Self.runsInARow where count < 2 {
            let trial = try await run(Chooser(Replay(failed.chooser.schedule)), limits: limits.expecting(fault))
            if trial.fault?.kind == fault.kind { count += 1 }
        }
        return count == 2
    }
}
#endif
