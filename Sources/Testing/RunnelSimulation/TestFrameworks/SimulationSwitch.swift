#if os(Linux)
import CRunnelSeam
import Foundation

/// The environment variables that simulate, explore or replay every test that has not opted out.
///
/// They are read before the process has its seed of hashing, so reading them makes no set and no dictionary.
struct SimulationSwitch: Sendable {
    /// This process's variables. All are off if one cannot be read.
    static let current: Self = (try? reading.get()) ?? Self()

    private static let reading: Result<Self, SimulationFailure> = Result { () throws(SimulationFailure) in
        try Self(reading: environmentVariable)
    }

    /// Why a variable cannot be read. Each test fails with this.
    static var failure: SimulationFailure? {
        if case .failure(let failure) = reading { failure } else { nil }
    }

    let isOn: Bool
    let schedules: Int?
    let lag: Duration
    let replay: ScheduleToken?

    private init() {
        (isOn, schedules, lag, replay) = (false, nil, .zero, nil)
    }

    init(reading variable: (String) -> String?) throws(SimulationFailure) {
        func value<Value>(of name: String, mustBe wanted: String, _ read: (String) -> Value?)
            throws(SimulationFailure) -> Value?
        {
            let text = variable(name) ?? ""
            let words = text.split(whereSeparator: \.isWhitespace).joined(separator: " ").lowercased()
            if ["", "0", "false", "no", "off"].contains(words) { return nil }
            guard let value = read(words) else {
                throw SimulationFailure(.unsupported, "\(name) must be \(wanted), and is “\(text)”.")
            }
            return value
        }
        let simulates = try value(of: "RUNNEL_SIMULATE", mustBe: "1 or 0") {
            ["1", "true", "yes", "on"].contains($0) ? true : nil
        }
        schedules = try value(of: "RUNNEL_EXPLORE", mustBe: "a number of schedules, such as 200") {
            Int($0).flatMap { $0 > 0 ? $0 : nil }
        }
        lag =
            try value(of: "RUNNEL_LAG", mustBe: "a number of seconds up to 3600, such as 0.2") {
                Double($0).flatMap { (0...ExplorationOptions.longestLag / .seconds(1)).contains($0) ? $0 : nil }
            }.map { .microseconds(Int(($0 * 1e6).rounded())) } ?? .zero
        do {
            let text = variable("RUNNEL_REPLAY") ?? ""
            replay = text.allSatisfy(\.isWhitespace) ? nil : try ScheduleToken(text)
        } catch {
            throw SimulationFailure(error.reason, "RUNNEL_REPLAY: \(error)")
        }
        isOn = simulates != nil || schedules != nil || replay != nil
    }

    /// How to explore a test whose trait asks for `own`, or `nil` not to. If the variables ask too, the larger count
    /// and the larger lag win.
    func options(joining own: ExplorationOptions?) -> ExplorationOptions? {
        guard replay == nil, let options = own ?? schedules.map({ ExplorationOptions(schedules: $0) }) else {
            return nil
        }
        return ExplorationOptions(
            schedules: max(options.schedules, schedules ?? .min), seed: options.seed,
            lag: lag > .zero ? max(options.lag, lag) : options.lag)
    }
}

func environmentVariable(_ name: String) -> String? {
    getenv(name).map { String(cString: $0) }
}

/// What gives each `Set` and `Dictionary` its order in a schedule. It cannot change once the process has made one.
enum HashSeed {
    /// A process that explores for another gets that one's seed here.
    static let variable: String = "RUNNEL_HASH_SEED"

    /// The seed is 0 unless a switch says otherwise, so that `simulate(replaying:)` can replay the token of another
    /// process.
    static let ofProcess: UInt32 = {
        let current = SimulationSwitch.current
        let isRandom = current.schedules != nil && environmentVariable("SWIFT_DETERMINISTIC_HASHING") == nil
        let chosen =
            current.replay?.hashSeed ?? environmentVariable(variable).flatMap { UInt32($0) }
            ?? (isRandom ? .random(in: 1..<1 << 14) : nil)
        unsetenv(variable)
        seam_seed_hashing(UInt64(chosen ?? 0), chosen != nil)
        return chosen ?? 0
    }()
}
#endif
