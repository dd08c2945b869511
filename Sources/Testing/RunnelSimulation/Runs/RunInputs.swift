#if os(Linux)
import CRunnelSeam
import Foundation
import RunnelSeeded

/// What one schedule is given besides its order: a date, and random numbers. Given the same inputs, a schedule runs the
/// same way again.
///
/// It is part of the model, so whoever has the permit owns it. The seed of hashing is the process's, and not a run's.
final class RunInputs: @unchecked Sendable {
    /// When the run began.
    var date: Date?
    /// The seed is `nil` until the run has asked for a random number, and is never 0.
    private(set) var randomSeed: UInt32?
    private var generator: SeededGenerator?
    private var tokenCount: UInt32 = 0

    /// Without a seed the run takes a new one, so that a test which names a file after a `UUID` gets a new file.
    init(randomSeed: UInt32? = nil) {
        self.randomSeed = randomSeed
        Crashes.startCatching()
    }

    /// For the `AnyCancellable` that is being made, or 0 outside a schedule.
    @Sendable static func numberForToken() -> UInt32 {
        withCurrent { inputs in
            inputs.tokenCount &+= 1
            return inputs.tokenCount
        } ?? 0
    }

    fileprivate static func withCurrent<Result>(_ body: (RunInputs) -> Result) -> Result? {
        guard seam_is_repeating() else { return nil }
        return SimulatedThread.withCurrent { _ in simulator.owner.settings.inputs.map(body) } ?? nil
    }

    fileprivate func fill(_ bytes: UnsafeMutableRawBufferPointer) {
        randomSeed = randomSeed ?? .random(in: 1...UInt32.max)
        var random = generator ?? SeededGenerator(seed: UInt64(randomSeed!))
        for start in stride(from: 0, to: bytes.count, by: 8) {
            withUnsafeBytes(of: random.next()) { word in
                (bytes.baseAddress! + start).copyMemory(from: word.baseAddress!, byteCount: min(bytes.count - start, 8))
            }
        }
        generator = random
    }
}

/// The seam calls this for the system's random numbers.
@_cdecl("runnel_fill_randomly")
func fillRandomly(_ bytes: UnsafeMutableRawPointer?, count: Int) -> Bool {
    RunInputs.withCurrent { $0.fill(UnsafeMutableRawBufferPointer(start: bytes, count: count)) } != nil
}
#endif
